"""The evening's subjects, as the table's votes have changed them."""

import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from voicehost.errors import UserError
from voicehost.storage.learned import Learned, Vote
from voicehost.wordplay.learning import as_voted, outcome_for, votes_under
from voicehost.wordplay.rules.answers import Answer, verdicts
from voicehost.words.rude import is_rude
from voicehost.words.spelling import capitalised, initial, key
from voicehost.words.wordlist import GROWN_UP, Wordlist, WordlistError

_RARE_LETTERS = 9
_KEPT = 10  # subjects: one for each player, and the last round's
_LETTERS_TO_GO_BY = 6  # playable ones, before a list that was only voted in decides the letter


class Subjects:
    def __init__(
        self,
        lists: Mapping[str, Wordlist],
        learned: Learned | None = None,
        decoys: Callable[[str | None], Iterable[str]] = lambda letter: (),
        warn: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.decoys, self.warn = decoys, warn
        self.grown_up = False  # that pack is in play, so no word is too rude
        self._lists = lists
        self._amended: dict[str, tuple[object, Wordlist]] = {}
        self._learned = learned or Learned()
        self.begin_game()

    def __getitem__(self, title: str) -> Wordlist:
        """A subject with no list, or with one that cannot be read, is left to the table."""
        subject = Wordlist(title, ())
        try:
            subject = self._lists.get(title, subject)
        except WordlistError as error:
            self.warn(str(error))
        # An amended list is kept while nothing changes, or each use would read all that it includes again.
        grounds = (subject, subject.sources, subject.own, self.grown_up, outcome_for(subject, self._learned))
        earlier, amended = self._amended.pop(title, (None, subject))
        if earlier != grounds:
            allowed = replace(subject, packs=(*subject.packs, GROWN_UP)) if self.grown_up else subject
            amended = as_voted(allowed, self._learned)
        self._amended = dict([*self._amended.items(), (title, (grounds, amended))][-_KEPT:])
        return amended

    def examples(self, subject: Wordlist, letter: str | None, without: Iterable[str] = ()) -> list[str]:
        """Its everyday answers with the commonest first, going by how many subjects list them."""
        listings, said = Counter(self.decoys(letter)), {subject.answer_of.get(word) for word in without}
        forms = {subject.answer_of[form]: form for form in reversed(subject.everyday(letter))}
        fresh = [form for answer, form in forms.items() if answer not in said and not is_rude(form)]
        return sorted(fresh, key=lambda form: (-listings[form], len(form), form))

    def is_rare(self, word: str) -> bool:
        listings = Counter(self.decoys(initial(word)))
        return len(word) >= _RARE_LETTERS and listings[word] == 1

    def title_for(self, said: str) -> str:
        """The title of a subject that a player names, which may be one that we have."""
        known = (title for title in (*self._lists, *self._learned.subjects) if key(title) == key(said))
        return next(known, capitalised(said))

    def letters(self, subject: Wordlist) -> tuple[tuple[str, int], ...]:
        """The counts to deal a letter by. A list that starts from nothing must not get stuck on its first word's."""
        if self._is_only_voted_in(subject) and len(subject.playable_letters()) < _LETTERS_TO_GO_BY:
            return ()
        return tuple(sorted(subject.answers_per_letter().items()))

    def spent(self, subject: Wordlist, letter: str | None, winners: Iterable[str]) -> tuple[str, ...]:
        """Those of a game's winning words that do not count again. Once every answer has won, they all do."""
        wins = Counter(subject.answer_of.get(word, word) for word in winners)
        answers = () if self._is_only_voted_in(subject) else subject.everyday(letter)
        fewest = min((wins[subject.answer_of[form]] for form in answers), default=0) if wins else 0
        return tuple(word for word, count in wins.items() if count > fewest)

    def keep(self, subject: Wordlist) -> None:
        """A subject with no list joins the deck of later games."""
        if not subject.all_answers and subject.title not in self._lists:
            self._save(lambda: self._learned.add_subject(subject.title))

    def begin_game(self, resumed: str | None = None) -> None:
        self.game = resumed or uuid.uuid4().hex

    def note_votes(self, subject: Wordlist, number: int, calls: Sequence[Answer]) -> None:
        """Keeps what is remembered of a round in step with its calls, through any correction or undo."""
        name, own = votes_under(subject), bool(subject.own)
        votes = [
            Vote(name, subject.answer_of.get(call.word, call.word), bool(call.ruling), self.game, number, own)
            for call, verdict in zip(calls, verdicts(calls), strict=True)
            if _is_about_the_word(call, verdict)
        ]
        if votes != self._learned.round(self.game, number):
            self._save(lambda: self._learned.set_round(self.game, number, votes))

    def _is_only_voted_in(self, subject: Wordlist) -> bool:
        return len(subject.answers) <= len(self._learned.outcome(votes_under(subject)).added)

    def _save(self, change: Callable[[], None]) -> None:
        try:
            change()
        except UserError as error:
            self.warn(f"{error} Play goes on, unsaved.")
            earlier, self._learned = self._learned, Learned()
            self._learned.votes, self._learned.subjects = earlier.votes, earlier.subjects
            change()


def _is_about_the_word(call: Answer, verdict: str) -> bool:
    """A vote on whether a word was in time, or was said at all, teaches nothing about the list."""
    if not call.voted or call.unclear or not call.on_letter:
        return False
    return not call.listed if call.ruling else verdict == "valid" and not (call.close or call.tied)
