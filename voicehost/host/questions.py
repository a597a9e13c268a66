"""Questions to the table: yes or no, who, and votes.

In a vote by voice one person reports the majority. Where there are phones, each player has a ballot.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from voicehost.host import sentences as say
from voicehost.host.conversation import ANSWER_SECONDS, Conversation, Dialogue, Ear
from voicehost.host.intents import Intent, Said
from voicehost.host.moments import Moment
from voicehost.host.party import TABLE
from voicehost.host.view import Poll

_BALLOTS = (say.YES, say.NO)


def ask(
    talk: Conversation,
    moment: Moment,
    lines: tuple[str, ...],
    intents: Sequence[Intent],
    ear: Ear | None = None,
    accepts: Callable[[Said], object] = bool,
) -> Dialogue[Said | None]:
    """The second line asks again. None means that both went unanswered, and the caller takes its default."""
    for line in lines:
        if (said := (yield from talk.offer(moment, [line], intents, ANSWER_SECONDS, ear))) and accepts(said):
            return said
    return None


def yes_or_no(talk: Conversation, question: str, ear: Ear | None = None) -> Dialogue[Said | None]:
    """The first answer decides."""
    return ask(talk, Moment.VOTE, (question, f"Yes or no: {question}"), _BALLOTS, ear)


def confirm(talk: Conversation, question: str, default: bool, after_silence: str = "") -> Dialogue[bool]:
    said = yield from yes_or_no(talk, question)
    talk.say("" if said else after_silence)
    return said.intent is say.YES if said else default


def who(talk: Conversation, lines: tuple[str, ...], among: Collection[str] | None = None) -> Dialogue[str | None]:
    """With `among`, any other answer but "nobody" is asked for again."""

    def accepts(said: Said) -> bool:
        return among is None or said.intent is say.NOBODY or named_in(said) in among

    return named_in((yield from ask(talk, Moment.WHO, lines, (say.PLAYER, say.ME, say.NOBODY), accepts=accepts)))


def named_in(said: Said | None) -> str | None:
    return None if said is None else said.speaker if said.intent is say.ME else said.value


def majority(talk: Conversation, question: str, default: bool, barred: str | None = None) -> Dialogue[bool]:
    said = yield from vote(talk, question, f"Yes or no: {question}", barred)
    return default if said is None else said.intent is say.YES


def carried(talk: Conversation, question: str, proposer: str | None, wanted: bool = True) -> Dialogue[bool]:
    """Whether the table gives the answer that is `wanted`. The proposer has voted for it, which alone is not enough."""
    cast = {proposer: wanted} if proposer and len(talk.party.people) > 1 else {}
    said = yield from vote(talk, question, f"Yes or no: {question}", None, cast=cast)
    return said is not None and (said.intent is say.YES) == wanted


def vote(
    talk: Conversation,
    question: str,
    again: str,
    barred: str | None,
    also: Sequence[Intent] = (),
    cast: Mapping[str, bool] | None = None,
) -> Dialogue[Said | None]:
    """Returns yes, no or one of `also`, and None for a tie or silence. `barred` may not speak for the table."""
    if not talk.party.phones:
        return (yield from _report(talk, [question, again], barred, (*_BALLOTS, *also)))
    try:
        return (yield from _poll(talk, [question, again], barred, (*_BALLOTS, *also), cast or {}))
    finally:
        talk.poll = None


def _report(
    talk: Conversation, lines: list[str], barred: str | None, commands: Sequence[Intent]
) -> Dialogue[Said | None]:
    for refusals_left in (2, 1, 0):
        said = None
        while lines and not said:
            said = yield from talk.offer(Moment.VOTE, [lines.pop(0)], commands, ANSWER_SECONDS)
        if not (said and barred and said.speaker == barred and said.intent in _BALLOTS):
            return said
        lines = [f"It's your word, {barred}. Somebody else, please: yes or no?"] * bool(refusals_left)
    return None


def _poll(
    talk: Conversation, lines: list[str], barred: str | None, commands: Sequence[Intent], cast: Mapping[str, bool]
) -> Dialogue[Said | None]:
    party, question = talk.party, lines[0]
    ballots = dict(cast)
    report = None  # a vote by an unknown voice decides, unless a phone has voted
    asking = [lines.pop(0)]
    answers_left = len(party.people) + 2 * min(len(party.people), TABLE)  # changing one's mind cannot go on for ever
    while answers_left:
        waiting = tuple(name for name in party.people if name not in ballots)
        if not waiting or abs(2 * sum(ballots.values()) - len(ballots)) > len(waiting):
            break
        talk.poll = Poll(question, tuple(ballots), waiting)
        said = yield from talk.offer(Moment.VOTE, asking, commands, ANSWER_SECONDS, hush=False)
        asking, answers_left = [], answers_left - 1
        if said is None:
            if ballots != cast or report or not lines:
                break
            asking = [lines.pop()]
        elif said.intent not in _BALLOTS or said.source == "keyboard":
            return said
        elif party.is_class and not said.speaker:
            report = said
            if 2 * len(party.phones) <= len(party.people):  # it speaks for most of the class
                return report
        elif voter := said.speaker or next((name for name in waiting if name not in party.phones), None):
            ballots[voter] = said.intent is say.YES
        else:
            report = said
    if ballots == cast or (list(ballots) == [barred] and report):
        return report
    yes, no = sum(ballots.values()), len(ballots) - sum(ballots.values())
    talk.say(f"A tie, {yes} all." if yes == no else f"{yes} for, {no} against.")
    return None if yes == no else Said.of(say.YES if yes > no else say.NO)
