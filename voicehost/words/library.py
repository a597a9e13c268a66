"""The subjects that we ship, and the user's own."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from rapidfuzz import fuzz, process

from voicehost.words.files.draft import Draft, title_from
from voicehost.words.files.reading import SUFFIXES, read_wordlists
from voicehost.words.including import Included, included_by
from voicehost.words.spelling import key, printable, words_in
from voicehost.words.wordlist import GROWN_UP, Wordlist, WordlistError

KIDS, SILLY, EXPERT, OWN = "kids", "silly", "expert", "own"
_UNREADABLE = (".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf", ".pages")  # worth a message
_KEPT = 16  # lists in memory. With its matcher each takes 160 kB or more, and a long evening plays hundreds
_SLIP = 85  # a name this like a title was meant to be it
_ALIKE = 75  # and one this like it is worth a suggestion


@dataclass(eq=False)
class Entry:
    """A subject whose shipped list is read only when it is wanted."""

    title: str
    packs: tuple[str, ...] = ()
    shipped: Path | None = None
    own: list[Wordlist] = field(default_factory=list)
    votes_under: str = ""
    shipped_includes: tuple[str, ...] = ()

    @property
    def includes(self) -> list[str]:
        return [
            *(self.shipped_includes if self.shipped else ()),
            *(name for each in self.own for name in each.includes),
        ]

    @property
    def wordlist(self) -> Wordlist:
        """Without the subjects that it includes."""
        first, *rest = [*(read_wordlists(self.shipped) if self.shipped else []), *self.own] or [Wordlist("", ())]
        for other in rest:
            first = first.extended(other)
        return replace(first, title=self.title, packs=self.packs, own=tuple(self.own), votes_under=self.votes_under)

    @property
    def grown_up(self) -> bool:
        return GROWN_UP in self.packs


class Library(Mapping[str, Wordlist]):
    """Each subject by its title, however that is typed."""

    def __init__(self, folder: Path) -> None:
        self.problems: list[str] = []  # one for each file that was left out
        self._entries: dict[str, Entry] = {}
        self._by_file: dict[str, str] = {}
        self._played_alone: dict[str, Entry | None] = {}  # each with the subject whose place it took
        self._displaced: dict[str, str] = {}  # grown-up titles that the user's lists took, and what they are now
        self._read: Callable[[Entry, Included[Entry]], Wordlist] = lru_cache(_KEPT)(_whole)
        texts = []
        for file in sorted(folder.glob("*.txt")):
            try:
                text = file.read_text("utf-8-sig", errors="replace")
                entry = _heading_of(file, text)
            except (OSError, WordlistError) as error:
                self.problems.append(str(error))
                continue
            self._entries[key(entry.title)] = entry
            self._by_file[key(file.stem)] = self._by_file[key(file.name)] = entry.title
            texts += [] if entry.grown_up else [text]
        self._by_shipped_file = dict(self._by_file)
        self._family_text = "\n".join(texts)

    def __getitem__(self, title: str) -> Wordlist:
        entry = self._entries[key(title)]
        return self._read(entry, self.included_by(entry))

    def __contains__(self, title: object) -> bool:
        return isinstance(title, str) and key(title) in self._entries

    def __iter__(self) -> Iterator[str]:
        return (entry.title for entry in self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def entries(self) -> list[Entry]:
        return list(self._entries.values())

    @property
    def subjects(self) -> list[Wordlist]:
        """Reads every list, which takes most of a second."""
        return list(self.values())

    def add(self, subject: Wordlist, superseding: bool = False) -> str:
        """A user's list extends the subject of its title, unless it says that it replaces it. Returns that title."""
        # The name of one of the user's files is no title: it may hold any subject.
        known = self.entry(subject.title)
        title = known.title if known else self._by_shipped_file.get(key(subject.title), subject.title)
        title = self._displaced.get(key(title), title) if subject.extends else title
        earlier = self._entries.get(key(title))
        means_to_join = subject.extends or title in self._displaced.values()
        if earlier and earlier.shipped and earlier.grown_up and not means_to_join:
            self._displace(earlier)
            earlier = None
        earlier = earlier or Entry(title, votes_under=f"{title} ({OWN})" * (key(title) in self._displaced))
        packs = tuple(dict.fromkeys([*earlier.packs, *subject.packs, OWN]))
        # Among the user's own files none comes first, so a file replaces only the shipped list.
        shipped = None if subject.replaces else earlier.shipped
        own = [subject] if superseding else [*earlier.own, subject]
        self._entries[key(title)] = replace(earlier, packs=packs, shipped=shipped, own=own)
        return title

    def add_alone(self, subject: Wordlist) -> str:
        """Takes the place of every list of its title that was not also added this way."""
        name = key(subject.title)
        if name not in self._played_alone:
            self._played_alone[name] = self._entries.get(name)
            self._entries[name] = self._alone(subject)
        elif subject not in self._entries[name].own:
            self.add(subject)
        return self._entries[name].title

    def add_for_tonight(self, subject: Wordlist) -> str:
        """If it sets a shipped list aside, votes on it are not votes on that."""
        votes_under = self._alone(subject).votes_under
        entry = self._entries[key(self.add(subject))]
        entry.votes_under = votes_under if subject.replaces else entry.votes_under
        return entry.title

    def entry(self, title: str) -> Entry | None:
        return self._entries.get(key(title))

    def included_by(self, entry: Entry) -> Included[Entry]:
        return included_by(entry, self._to_include, lambda name: self._nearest(name, fuzz.WRatio, _ALIKE))

    def add_title(self, title: str) -> None:
        """A subject that may have no list."""
        self._entries.setdefault(key(title), Entry(title, (OWN,)))

    def add_files(self, place: Path, add: Callable[[Wordlist], str] | None = None) -> list[str]:
        """Adds a file, or those in a folder, and returns the titles. A broken one goes to `problems`."""
        titles = []
        for file in self._files_in(place):
            try:
                added = [*map(add or self.add, read_wordlists(file))]
            except WordlistError as error:
                self.problems.append(str(error))
                continue
            titles += added
            if len(added) == 1:
                self._by_file.setdefault(key(file.stem), added[0])
        return titles

    def title_of(self, name: str) -> str | None:
        entry = self._entries.get(key(name))
        return entry.title if entry else self._by_file.get(key(name))

    def read(self, file: Path) -> list[Wordlist]:
        """Its lists, with the subjects that they include. They do not join the library."""
        return [_whole(entry, self.included_by(entry)) for entry in map(self._alone, read_wordlists(file))]

    def find_all(self, name_or_file: str) -> list[Wordlist]:
        """The subject with this title or file name, or the lists in this file."""
        if is_file(name_or_file):
            return self.read(Path(name_or_file))
        if title := self.title_of(name_or_file):
            return [self[title]]
        nearest = self._nearest(name_or_file, fuzz.WRatio, 0)
        guess = f' Did you mean "{nearest}"?' if nearest else ""
        raise WordlistError(
            f'There is no subject or file called "{printable(name_or_file)}".{guess} '
            "`voicehost wordlists list` shows them all."
        )

    def find(self, name_or_file: str) -> Wordlist:
        first, *others = self.find_all(name_or_file)
        if others:
            titles = ", ".join(subject.title for subject in [first, *others][:5])
            raise WordlistError(
                f"{name_or_file} holds {len(others) + 1} subjects ({titles}). "
                "Name one of them, and give the file with --wordlists or to `voicehost wordlists add`."
            )
        return first

    def is_slip(self, name: str) -> bool:
        """Whether a name that is no subject's was meant for one, or for a file."""
        return bool(re.search(r"[/\\]|\.\w{2,4}$", name) or self._nearest(name, fuzz.ratio, _SLIP))

    def in_packs(self, packs: Iterable[str]) -> list[Entry]:
        """With no packs named, every subject that suits a family."""
        wanted = {key(pack): pack for pack in packs}
        known = sorted({pack for entry in self.entries for pack in entry.packs})
        if unknown := sorted(wanted.keys() - map(key, known)):
            raise WordlistError(f'There is no pack called "{wanted[unknown[0]]}". Choose from: {", ".join(known)}.')
        chosen = {pack for pack in known if key(pack) in wanted}

        def allowed(entry: Entry) -> bool:
            extended_on_purpose = OWN in chosen and entry.shipped and any(each.extends for each in entry.own)
            return not entry.grown_up or GROWN_UP in chosen or bool(extended_on_purpose)

        return [entry for entry in filter(allowed, self.entries) if not chosen or chosen & set(entry.packs)]

    def single_words(self, letter: str | None) -> list[str]:
        """The shipped one-word answers for a letter, found without reading any list."""
        return re.findall(rf"\n({re.escape(letter) if letter else '[A-Z]'}[a-z]+)(?=\n| \|)", self._family_text)

    def _to_include(self, name: str, by: Entry) -> Entry | None:
        """A file that is played alone changes no other list, and may include the subject of its own title."""
        title = self.title_of(name) or ""
        if by.shipped and by.grown_up:
            title = self._displaced.get(key(title), title)
        return self._played_alone.get(key(title)) or self.entry(title)

    def _alone(self, subject: Wordlist) -> Entry:
        """Its votes are kept apart from those on any other list of its title."""
        earlier = self._entries.get(key(subject.title))
        others = earlier and (earlier.shipped or any(each.file != subject.file for each in earlier.own))
        votes_under = f"{subject.title} ({subject.file.name})" if others and subject.file else ""
        return Entry(subject.title, subject.packs, None, [subject], votes_under)

    def _displace(self, entry: Entry) -> None:
        """Gives a grown-up subject another title. Its votes stay with it."""
        title = f"{entry.title} ({GROWN_UP})"
        del self._entries[key(entry.title)]
        namesake = self.entry(title)  # the user's lists of that title, if they were read first
        self._entries[key(title)] = replace(entry, title=title, votes_under=entry.title)
        self._displaced[key(entry.title)] = title
        for subject in namesake.own if namesake else ():
            self.add(subject)

    def _nearest(self, name: str, scorer: Callable[..., float], least: float) -> str | None:
        found = process.extractOne(
            name, list(self), scorer=scorer, processor=lambda text: " ".join(words_in(text)), score_cutoff=least
        )
        return found[0] if found else None

    def _files_in(self, place: Path) -> list[Path]:
        try:
            if not place.is_dir():
                return [place]
            # Hidden files and Office's lock files are nobody's lists.
            files = (file for file in sorted(place.iterdir()) if not file.name.startswith((".", "~$")))
            return [file for file in files if file.suffix.lower() in SUFFIXES + _UNREADABLE and file.is_file()]
        except OSError as error:
            self.problems.append(f"Cannot read {place}: {error.strerror}. Check its name and permissions.")
            return []


def is_file(name: str) -> bool:
    try:
        return Path(name).is_file()
    except (OSError, ValueError):  # a name that no file could have
        return False


def _whole(entry: Entry, included: Included[Entry]) -> Wordlist:
    subject = entry.wordlist
    return replace(subject, sources=included.subjects, doubts=included.problems + subject.doubts)


def _heading_of(file: Path, text: str) -> Entry:
    draft = Draft(file, title_from(file))
    for number, line in enumerate(text.split("\n", 10)[:10], start=1):
        draft.comment(line, number)
    return Entry(draft.title, draft.packs, file, shipped_includes=draft.includes)
