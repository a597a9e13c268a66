"""The warm-up: a player shouts something easy for a few seconds, and the host learns their voice from it."""

from voicehost.audio.clock import samples
from voicehost.audio.effects import POINT
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.host import sentences as say
from voicehost.host.conversation import Conversation, Dialogue
from voicehost.host.grammar import Grammar
from voicehost.host.intents import Intent
from voicehost.host.messages import AudioGap, Enrol, Listen, PlayEffect, Pressed, StopSound, Tick, Typed, Waited
from voicehost.host.moments import Moment

_WORDS = 5
_ENOUGH = samples(1.8)  # of speech
_TOO_LITTLE = samples(1.2)
# The pause that ends a turn: after all its words, after enough speech, and before either.
_FINISHED, _THINKING, _STUCK = samples(0.5), samples(2), samples(5)
_LONGEST_TURN = samples(13)
# Small rounds, so that the voice is the one that its player plays in, with likely words. Any others do as well.
# Each asks for a number of words, or the last of them would be taken for the next player's name.
DRILLS = (
    ("animals", "elephant tiger monkey giraffe rabbit lion zebra horse dog cat"),
    ("colours", "purple yellow orange silver green blue red pink black white"),
    ("foods", "pizza banana chocolate pasta burger apple cheese chips cake bread"),
    ("days of the week", "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
    ("things to wear", "jacket trousers jumper pyjamas trainers shirt socks hat dress shoes"),
    ("months", "January February March April May June July August September October November December"),
)


def warm_up(
    talk: Conversation, name: str, seat: int, *also: Intent, just_named: bool = False
) -> Dialogue[Intent | None]:
    """Returns the command that cut it short, if one did: skip, or one of `also`."""
    subject, words = DRILLS[seat % len(DRILLS)]
    heard: list[Utterance] = []
    order = "Shout" if just_named else f"{name}, shout"
    for line in (f"{order} five {subject}!", f"More, {name}!"):
        talk.say(line)
        while command := (yield from _listen(talk, words, heard, (say.SKIP_WARM_UP, *also, say.PAUSE, say.QUIT))):
            if command is say.REPEAT:
                talk.say(line)
                continue
            talk.do(StopSound())
            if command is say.PAUSE:
                yield from talk.pause()
            elif command is say.QUIT:
                yield from talk.confirm_quit()
            else:
                return command
            talk.say(line)
        if not heard or _speech(heard) >= _ENOUGH:
            break
    if _speech(heard) < _TOO_LITTLE:
        talk.say(f"I'll learn {name}'s voice as we play.")
    else:
        talk.do(Enrol(name, tuple(heard)))
        talk.do(PlayEffect(POINT))
    return None


def _listen(
    talk: Conversation, likely: str, heard: list[Utterance], commands: tuple[Intent, ...]
) -> Dialogue[Intent | None]:
    """Adds to `heard` until the player has finished."""
    grammar = Grammar(commands, {})
    talk.enter(Moment.WARM_UP, commands)
    talk.do(Listen(Expectation((*likely.split(), *grammar.expectation.phrases), shouted=True)))
    began = last_sound = talk.now
    while True:
        said = None
        match (yield from talk.next_event()):
            case Tick(now, host_busy=True):
                began = last_sound = now
            case Tick(now, _, table_busy):
                last_sound = now if table_busy else last_sound
                words = sum(len(each.heard.split()) for each in heard)
                pause = _STUCK if _speech(heard) < _ENOUGH else _FINISHED if words >= _WORDS else _THINKING
                if now >= min(last_sound + pause, began + _LONGEST_TURN):
                    return None
            case Utterance() as utterance:
                said = grammar.heard(utterance) if utterance.sure or not heard else None
                # What is said over the host is mixed with its voice, and may be anybody's.
                if said is None and utterance.start >= began:
                    heard[:] = [*(each for each in heard if each.start < utterance.start), utterance]
                    last_sound = talk.now
            case AudioGap(paused=True):
                return say.REPEAT
            case Waited() | Typed("", None):
                return say.SKIP_WARM_UP
            case Pressed(meant) if meant.intent in commands:
                said = meant
            case Typed(text) as typed:
                said = talk.signed(grammar.typed(text), typed)
        if said:
            return said.intent


def _speech(heard: list[Utterance]) -> int:
    return sum(each.end - each.start for each in heard)
