"""Puts the library together from the shipped lists, the user's folder, --wordlists and what tables have taught."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from voicehost import paths
from voicehost.console import note
from voicehost.errors import UserError
from voicehost.options import Option
from voicehost.storage.files import changed_at
from voicehost.storage.learned import Learned, saved_learning
from voicehost.wordplay.learning import as_voted
from voicehost.words.files.reading import read_wordlists
from voicehost.words.library import Library
from voicehost.words.spelling import key, printable
from voicehost.words.wordlist import Wordlist

WORDLISTS = Option("wordlists", "more lists of your own; may be repeated", None, Path, "FILE_OR_DIR", repeated=True)


def own_folder() -> Path:
    return paths.home() / "wordlists"


def own_files() -> set[tuple[Path, float]]:
    """With when each was changed."""
    try:
        return {(file, changed_at(file)) for file in own_folder().iterdir()}
    except OSError:
        return set()


def library() -> Library:
    """The shipped subjects alone."""
    return Library(paths.shipped("wordlists"))


class Shelf:
    def __init__(self, places: Sequence[Path] | None = None) -> None:
        """A list that cannot be read is reported and left out, so that it never stops a game."""
        self.library, places = library(), places or ()
        self._files = own_files()
        self.own = self.library.add_files(own_folder()) if _exists(own_folder()) else []
        if missing := next((place for place in places if not _exists(place)), None):
            raise UserError(f"--wordlists: there is no file or folder called {missing}. Check its name.")
        add = self.library.add_for_tonight
        self.pointed_at = [title for place in places for title in self.library.add_files(place, add)]
        self.problems = self.library.problems
        try:
            self.learned = saved_learning()
        except UserError as error:
            self.problems.append(str(error))
            self.learned = Learned()
        for title in map(printable, self.learned.subjects):
            if key(title):
                self.library.add_title(title)

    @property
    def is_stale(self) -> bool:
        """Whether the user's folder has changed since it was read."""
        return own_files() != self._files

    def reopen(self, files: Iterable[tuple[str, str]]) -> list[str]:
        """Takes an earlier evening's files, and returns the problems with them."""
        known, library = len(self.problems), self.library
        for option, name in files:
            library.add_files(Path(name), library.add_alone if option == "subject" else library.add_for_tonight)
        return self.problems[known:]

    def joining(self, title: str) -> str:
        """Says so if the user's lists of this title are part of a shipped one, with the counts."""
        entry = self.library.entry(title)
        if not (entry and entry.shipped and entry.own):
            return ""
        shipped, total = len(read_wordlists(entry.shipped)[0].answers), len(self.library[title].answers)
        in_play = len(as_voted(self.library[title], self.learned).answers)
        line = f"Your list joins the shipped {title}, and adds {total - shipped} to its {shipped} answers"
        return line + (f". With the tables' votes it has {in_play}." if in_play != total else f": {total} in all.")

    def report_problems(self) -> None:
        for problem in self.problems:
            note(f"Left out: {problem}")

    def find(self, name_or_file: str) -> Wordlist:
        try:
            return as_voted(self.library.find(name_or_file), self.learned)
        finally:
            self.report_problems()


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # a name too long to be a file's, or a folder that is closed to us
        return False
