"""The night's best moments, over all its games."""

from collections.abc import Iterator

from voicehost.games.last_word.board import Highlight
from voicehost.games.last_word.photo_finish import spoken_time
from voicehost.games.last_word.rules.state import Round
from voicehost.host.teams import TEAM_NAMES
from voicehost.wordplay.rules.answers import labels

_MOST = 3
_CLOSE_SECONDS, _MANY_WORDS, _LONG_WORD = 1.0, 4, 8


class Highlights:
    def __init__(self) -> None:
        self._rounds: dict[int, list[tuple[float, Highlight]]] = {}

    def note(self, number: int, played: Round, margin: float | None) -> None:
        """Replaces what was noted of that round, which corrections may have changed."""
        self._rounds[number] = list(_moments_in(played, margin))

    def best(self) -> tuple[Highlight, ...]:
        moments = sorted((each for moments in self._rounds.values() for each in moments), key=lambda each: each[0])
        best = {moment.title: moment for _, moment in moments}
        return tuple(best[title] for title in _TITLES if title in best)[:_MOST]


_TITLES = _CLOSEST, _BOLDEST, _WILDEST, _TAUGHT, _LONGEST = (
    "Closest finish",
    "Boldest Jump Start",
    "Wildest round",
    "New to me",
    "Biggest mouthful",
)


def _moments_in(played: Round, margin: float | None) -> Iterator[tuple[float, Highlight]]:
    """Each after its merit among those of its title."""
    good = sum(label in ("valid", "voted_in") for label in labels(played.calls))
    if played.subject and good >= _MANY_WORDS:
        yield good, Highlight(_WILDEST, f"{good} good words for {played.subject}.")
    if played.scorer and played.best is None:
        yield 1, Highlight(_BOLDEST, f"{played.scorer} stumped the table with {played.letter}.")
    elif played.scorer and played.best is not None:
        call = played.calls[played.best]
        whose = f"{call.word}, from {'the ' * (played.scorer in TEAM_NAMES)}{played.scorer}"
        if margin is not None and margin < _CLOSE_SECONDS:
            yield -margin, Highlight(_CLOSEST, f"{whose}, by {spoken_time(margin)}.")
        if call.voted and not call.listed and not call.unclear:
            yield len(call.word), Highlight(_TAUGHT, f"{whose}.")
        elif len(call.word) >= _LONG_WORD:
            yield len(call.word), Highlight(_LONGEST, f"{whose}.")
