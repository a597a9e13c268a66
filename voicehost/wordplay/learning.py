"""What the tables' votes do to a list. A list of the user's own overrules the votes that came before it."""

from collections.abc import Callable

from voicehost.storage.files import changed_at
from voicehost.storage.learned import Learned, Outcome, Vote
from voicehost.words.spelling import key, printable
from voicehost.words.wordlist import Wordlist


def votes_under(subject: Wordlist) -> str:
    return subject.votes_under or subject.title


def as_voted(subject: Wordlist, learned: Learned) -> Wordlist:
    outcome = outcome_for(subject, learned)
    return subject.amended((printable(word) for word in outcome.added if not subject.bars(word)), outcome.removed)


def outcome_for(subject: Wordlist, learned: Learned) -> Outcome:
    return learned.outcome(votes_under(subject), _overruled_by(subject))


def is_against(vote: Vote, part: Wordlist, subject: Wordlist) -> bool:
    """Whether it would take out an answer of `subject` that this part of it lists, in any form."""
    if vote.counts:
        return False
    forms = next((forms for forms in subject.all_answers if key(forms[0]) == key(vote.word)), ())
    return not set(map(key, forms)).isdisjoint(map(key, part.answer_of))


def _overruled_by(subject: Wordlist) -> Callable[[Vote], bool]:
    def overruled(vote: Vote) -> bool:
        if vote.counts:  # it was added to the shipped list, which has been set aside
            return not vote.on_own_list and any(part.replaces for part in subject.own)
        newer = (part for part in subject.own if not vote.on_own_list or changed_at(part.file) > vote.at)
        return any(is_against(vote, part, subject) for part in newer)

    return overruled
