"""Keeps subjects in the user's folder, as plain text. What a change takes away is first kept as a version."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

from voicehost import paths
from voicehost.errors import UserError
from voicehost.storage import versions
from voicehost.storage.files import write_whole
from voicehost.storage.learned import Learned, Vote
from voicehost.storage.trouble import cannot_save, locked
from voicehost.storage.versions import Version
from voicehost.wordplay.learning import is_against, votes_under
from voicehost.wordplay.shelf import library as shipped_library
from voicehost.wordplay.shelf import own_folder
from voicehost.words.files.source import MOST_ANSWERS, too_many
from voicehost.words.files.writing import as_text, file_stem
from voicehost.words.library import Library
from voicehost.words.spelling import key
from voicehost.words.wordlist import Wordlist

_PATIENCE_SECONDS = 30  # for another voicehost that is adding a long list


@dataclass(frozen=True)
class Saved:
    title: str  # of the subject that it is now part of
    file: Path
    remarks: tuple[str, ...]  # what else changed, and how to get it back
    removed: tuple[Path, ...]
    overruled: tuple[Vote, ...]


def save(subjects: Sequence[Wordlist], learned: Learned, edited: bool = False) -> list[Saved]:
    """Adds each to the user's lists of its subject or, if it is `edited` or `replaces` them, puts it in their place."""
    results: list[Saved] = []
    overruled: list[Vote] = []
    try:
        with _locked():
            library, changed = _own_lists(), set[str]()  # the titles that it is out of date on
            for subject in map(_to_be_saved, subjects):
                title = library.add(subject)
                # Reading the folder again for every subject would make a table of hundreds slow.
                if changed & {key(title), key(subject.title)} or (results and results[-1].removed):
                    library, changed = _own_lists(), set()
                    title = library.add(subject)
                votes = [vote for vote in learned.votes if vote not in overruled]
                saved = _save(subject, title, library, votes, edited or subject.replaces)
                changed.add(key(title))
                overruled += saved.overruled
                results.append(saved)
    finally:
        if overruled:  # only now, as the votes take the same lock
            learned.drop(overruled)
    return results


def edit(title: str, subject: Wordlist, learned: Learned) -> None:
    """Puts `subject` in place of the user's lists of this title. Under another title, it joins any lists of that."""
    if key(_own_lists().add(subject)) == key(title):
        save([subject], learned, edited=True)
    else:
        save([replace(subject, replaces=False)], learned)
        remove(title)


def remove(title: str) -> list[str]:
    """Takes the user's lists of a subject out of the folder, once they are kept as a version. Returns remarks."""
    with _locked():
        if not (files := _files_of(_own_lists(), title)):
            raise UserError(f'You have no list of "{title}". `voicehost wordlists list --packs own` names yours.')
        return _keep_version(title, files) + _remove(list(files), files)


def restore(title: str, version: Version) -> list[str]:
    """Puts an earlier version in place of the subject's lists, which are kept in their turn. Returns remarks."""
    with _locked():
        files = _files_of(_own_lists(), title)
        wanted = {own_folder() / file.name: file.read_bytes() for file in version.files}
        if taken := next((path for path in wanted if path.exists() and path not in files), None):
            raise UserError(f"{taken} now holds another subject. Rename it, and try again.")
        remarks = _keep_version(title, files)
        remarks += _save_others({path: files[path] for path in wanted if path in files})
        for path, content in wanted.items():
            write_whole(path, content)
        return remarks + _remove([file for file in files if file not in wanted], files)


@dataclass(frozen=True)
class _Held:
    """The lists in one of the user's files."""

    subject: Wordlist
    others: tuple[Wordlist, ...]


@contextmanager
def _locked() -> Iterator[None]:
    """No other voicehost can change the lists meanwhile."""
    try:
        with locked(paths.home(), _PATIENCE_SECONDS):
            yield
    except OSError as error:
        raise cannot_save(paths.home(), error) from error


def _own_lists() -> Library:
    library = shipped_library()
    if own_folder().is_dir():
        library.add_files(own_folder())
    return library


def _to_be_saved(subject: Wordlist) -> Wordlist:
    """Without the file that it came from, which is not one of those that it joins or replaces."""
    if len(subject.answers) > MOST_ANSWERS:
        raise too_many(subject.file or own_folder())
    return replace(subject, file=None, extends=subject.extends and not subject.replaces)


def _save(subject: Wordlist, title: str, library: Library, votes: Sequence[Vote], in_their_place: bool) -> Saved:
    """`library` already has it, under `title`."""
    files = _files_of(library, title)
    overruled = _overruled_votes(votes, library[title], subject)
    voted_in = list(dict.fromkeys(vote.word for vote in overruled if vote.counts))
    target, text = _replacement(subject, files) if in_their_place else _extension(subject, files)
    gone = [file for file in files if in_their_place and file != target]
    remarks = []
    if text is not None and (gone or voted_in or not (target.exists() and _holds(target, text))):
        remarks += _keep_version(title, files, voted_in)
        write_whole(target.resolve(), text)
        remarks += _remove(gone, files)
    if overruled:
        words = ", ".join(dict.fromkeys(vote.word for vote in overruled))
        remarks.append(f"Your list overrules the earlier votes on {words}.")
    return Saved(title, target, tuple(remarks), tuple(gone), tuple(overruled))


def _files_of(library: Library, title: str) -> dict[Path, _Held]:
    entry = library.entry(title)
    others = [part for each in library.entries if each is not entry for part in each.own]
    return {
        part.file: _Held(part, tuple(each for each in others if each.file == part.file))
        for part in (entry.own if entry else ())
        if part.file
    }


def _replacement(subject: Wordlist, files: Mapping[Path, _Held]) -> tuple[Path, str]:
    texts = (file for file, held in files.items() if file.suffix == ".txt" and not held.others)
    return next(texts, None) or _unused_name(subject.title), as_text(subject)


def _extension(subject: Wordlist, files: Mapping[Path, _Held]) -> tuple[Path, str | None]:
    """The file that is to hold it, and that file's new text if it needs one.

    Only a file that is just as we would write it is rewritten. Any other would lose its layout, so it gets a neighbour.
    """
    for file, held in files.items():
        if held.subject.extended(subject) == held.subject:
            return file, None
    for file, held in files.items():
        if _holds(file, as_text(held.subject)):
            whole = held.subject.extended(subject)
            if len(whole.answers) > MOST_ANSWERS:
                raise too_many(file)
            return file, as_text(whole)
    return _unused_name(subject.title), as_text(subject)


def _holds(file: Path, text: str) -> bool:
    return file.read_text("utf-8", errors="replace") == text


def _unused_name(title: str) -> Path:
    stems = chain([file_stem(title)], (f"{file_stem(title)}-{number}" for number in count(2)))
    taken = {file.name.casefold() for file in own_folder().glob("*")}
    return own_folder() / next(f"{stem}.txt" for stem in stems if f"{stem}.txt" not in taken)


def _keep_version(title: str, files: Mapping[Path, _Held], voted_in: Sequence[str] = ()) -> list[str]:
    contents = {file.name: file.read_bytes() for file in files}
    if voted_in:
        words = Wordlist(title, tuple((word,) for word in voted_in))
        contents[_unused_name(f"{title} voted in").name] = as_text(words).encode()
    if not contents:
        return []
    number = versions.keep(file_stem(title), contents).number
    return [f'The earlier list is kept. `voicehost wordlists restore "{title}" {number}` brings it back.']


def _remove(gone: Sequence[Path], files: Mapping[Path, _Held]) -> list[str]:
    remarks = _save_others({file: files[file] for file in gone})
    for file in gone:
        file.unlink()
    return [f"{file.name} is no longer in your folder." for file in gone] + remarks


def _save_others(files: Mapping[Path, _Held]) -> list[str]:
    """A table's other subjects stay in play when the table goes."""
    remarks = []
    for file, held in files.items():
        for subject in held.others:
            write_whole(path := _unused_name(subject.title), as_text(subject))
            remarks.append(f"{subject.title}, from {file.name}, is now in {path.name}.")
    return remarks


def _overruled_votes(votes: Sequence[Vote], whole: Wordlist, added: Wordlist) -> list[Vote]:
    votes = [vote for vote in votes if vote.subject.casefold() == votes_under(whole).casefold()]
    return [vote for vote in votes if (added.replaces and vote.counts) or is_against(vote, added, whole)]
