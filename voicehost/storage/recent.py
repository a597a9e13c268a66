"""The subjects of recent games, which go to the bottom of the deck."""

from voicehost import paths
from voicehost.storage.files import changed_at
from voicehost.storage.plain import as_type
from voicehost.storage.store import Store, json_store

FORMAT = 1


def recent_subjects() -> list[str]:
    """Oldest first."""
    return _store().read()


def remembered_at() -> float:
    return changed_at(_store().path)


def remember_subjects(titles: list[str], most: int) -> None:
    if titles:
        _store().change(lambda earlier: [*(title for title in earlier if title not in titles), *titles][-most:])


def _store() -> Store[list[str]]:
    return json_store(
        paths.home() / "recent-subjects.json",
        FORMAT,
        lambda stored: as_type(stored["subjects"], list[str]),
        lambda subjects: {"subjects": subjects},
        list,
    )
