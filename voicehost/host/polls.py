"""Votes. By voice one person reports the majority, and where there are phones each player has a ballot."""

from collections.abc import Mapping, Sequence

from voicehost.host import commands as say
from voicehost.host.commands import Command, Said
from voicehost.host.conversation import ANSWER_SECONDS, Conversation, Dialogue
from voicehost.host.view import Poll

_BALLOTS = (say.YES, say.NO)


def majority(talk: Conversation, question: str, default: bool, barred: str | None = None) -> Dialogue[bool]:
    said = yield from vote(talk, question, f"Yes or no: {question}", barred)
    return default if said is None else said.command is say.YES


def carried(talk: Conversation, question: str, proposer: str | None, wanted: bool = True) -> Dialogue[bool]:
    """Whether the table gives the answer that is `wanted`. The proposer has voted for it, which alone is not enough."""
    cast = {proposer: wanted} if proposer and len(talk.party.people) > 1 else {}
    said = yield from vote(talk, question, f"Yes or no: {question}", None, cast=cast)
    return said is not None and (said.command is say.YES) == wanted


def undo_agreed(talk: Conversation, by: str | None, what: str) -> Dialogue[bool]:
    if not (agreed := (yield from carried(talk, f"{by or 'Somebody'} wants to take back: {what} Agreed?", by))):
        talk.say("It stands.")
    return agreed


def vote(
    talk: Conversation,
    question: str,
    again: str,
    barred: str | None,
    also: Sequence[Command] = (),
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
    talk: Conversation, lines: list[str], barred: str | None, commands: Sequence[Command]
) -> Dialogue[Said | None]:
    for refusals_left in (2, 1, 0):
        said = None
        while lines and not said:
            said = yield from talk.offer("vote", [lines.pop(0)], commands, ANSWER_SECONDS)
        if not (said and barred and said.speaker == barred and said.command in _BALLOTS):
            return said
        lines = [f"It's your word, {barred}. Somebody else, please: yes or no?"] * bool(refusals_left)
    return None


def _poll(
    talk: Conversation, lines: list[str], barred: str | None, commands: Sequence[Command], cast: Mapping[str, bool]
) -> Dialogue[Said | None]:
    party, question = talk.party, lines[0]
    ballots = dict(cast)
    report = None  # a vote by an unknown voice decides, unless a phone has voted
    asking, answers_left = [lines.pop(0)], 3 * len(party.people)  # changing one's mind cannot go on for ever
    while answers_left:
        waiting = tuple(name for name in party.people if name not in ballots)
        if not waiting or abs(2 * sum(ballots.values()) - len(ballots)) > len(waiting):
            break
        talk.poll = Poll(question, tuple(ballots), waiting)
        said = yield from talk.offer("vote", asking, commands, ANSWER_SECONDS, hush=False)
        asking, answers_left = [], answers_left - 1
        if said is None:
            if ballots != cast or report or not lines:
                break
            asking = [lines.pop()]
        elif said.command not in _BALLOTS or said.source == "keyboard":
            return said
        elif voter := said.speaker or next((name for name in waiting if name not in party.phones), None):
            ballots[voter] = said.command is say.YES
        else:
            report = said
    if ballots == cast or (list(ballots) == [barred] and report):
        return report
    yes, no = sum(ballots.values()), len(ballots) - sum(ballots.values())
    talk.say(f"A tie, {yes} all." if yes == no else f"{yes} for, {no} against.")
    return None if yes == no else Said(say.YES if yes > no else say.NO)
