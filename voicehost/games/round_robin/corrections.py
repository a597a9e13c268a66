"""What the table may put right once a turn is over."""

from voicehost.games.round_robin.game import RingGame
from voicehost.games.round_robin.judging import judge_text
from voicehost.games.round_robin.rules import apply, moves
from voicehost.games.round_robin.turns import Turns
from voicehost.host import Dialogue, Moment, Said, ask, vote
from voicehost.host import sentences as say
from voicehost.wordplay.sentences import ANY_WORD

_OBJECTION_SECONDS = 1.5


def challenge(game: RingGame, turns: Turns) -> Dialogue[None]:
    talk = game.talk
    if not game.state.before_the_word:
        talk.say("There's no word to challenge.")
        return
    word = game.state.ring.good[-1].word
    said = yield from vote(talk, f"{word} is challenged. Does it count?", f"Yes or no: does {word} count?", None)
    falls = said is not None and said.intent is say.NO
    talk.say(f"{word} {'is out' if falls else 'stands'}.")
    if falls:
        game.play_undoably(moves.Strike(), "the challenge")
        if not game.state.clues:
            turns.resume_the_last()


def may_claim(game: RingGame) -> bool:
    """Whether the last thing that happened is that somebody's time ran out."""
    before = game.steps[-1].state if game.steps else None
    return bool(before and before.turn and game.state == apply(before, moves.TimeUp())[0])


def claim(game: RingGame, turns: Turns, said: Said) -> Dialogue[None]:
    """ "I said Mango", from somebody who was put out unheard."""
    reply = said if said.value else (yield from ask(game.talk, Moment.WORD, ("Which word?",), [ANY_WORD]))
    before = game.steps[-1].state
    attempt = judge_text(reply.value, game.subject, before) if reply else None
    if attempt and (yield from turns.was_said(attempt, before)):
        game.take_back()
        turns.accept(attempt)


def undo(game: RingGame, turns: Turns, said: Said) -> Dialogue[None]:
    if (yield from game.undo(said.speaker)):
        turns.forget()
        if (yield from game.talk.offer(Moment.CHALLENGE, [], [say.OBJECTION], _OBJECTION_SECONDS)):
            yield from game.object_to("Should I undo it?")
