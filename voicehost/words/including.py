"""Follows a list's `# includes:` lines, and theirs, without reading any answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from voicehost.words.wordlist import GROWN_UP


class Heading(Protocol):
    title: str

    @property
    def includes(self) -> list[str]: ...

    @property
    def grown_up(self) -> bool: ...


H = TypeVar("H", bound=Heading)


@dataclass(frozen=True)
class Included(Generic[H]):
    subjects: tuple[H, ...]  # nearest first, each once
    problems: tuple[str, ...]  # one for each title that was passed over


def included_by(first: H, find: Callable[[str, H], H | None], nearest: Callable[[str], str | None]) -> Included[H]:
    """`find` takes a title and the subject that names it. No family list leads on to a grown-up one."""
    found, problems = [first], []
    for subject in found:
        for name in _names_in(subject, find):
            other, line = find(name, subject), f'{subject.title} includes "{name}"'
            if other is None:
                cure = (
                    f'Did you mean "{title}"?' if (title := nearest(name)) else "`voicehost wordlists list` has them."
                )
                problems.append(f"{line}, but there is no such subject. {cure}")
            elif other.grown_up and not subject.grown_up:
                problems.append(f"{line}, which is {GROWN_UP} and so left out. To allow it, add `# pack: {GROWN_UP}`.")
            elif other not in found:
                found.append(other)
    return Included(tuple(found[1:]), tuple(problems))


def _names_in(subject: H, find: Callable[[str, H], H | None]) -> list[str]:
    """Commas part titles too, unless they are part of one."""
    parts = ([name] if find(name, subject) else name.split(",") for name in subject.includes)
    return list(dict.fromkeys(name.strip() for names in parts for name in names if name.strip()))
