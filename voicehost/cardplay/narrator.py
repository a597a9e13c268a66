"""How a card game's host speaks: in short lines that vary."""

from collections import Counter, deque

from voicehost.audio.effects import Effect
from voicehost.host import Conversation, PlayEffect
from voicehost.words.spelling import capitalised

_RECALLED = 4  # lines


class Narrator:
    def __init__(self, talk: Conversation) -> None:
        self.muted = False
        self.headline = ""  # the first thing told since this was cleared
        self.lately: deque[str] = deque(maxlen=_RECALLED)
        self._talk = talk
        self._used: Counter[tuple[str, ...]] = Counter()

    def tell(self, *sentences: str, sound: Effect | None = None) -> None:
        """News of the game, as one line."""
        news = [capitalised(sentence) for sentence in sentences if sentence]
        line = " ".join(news)
        self.headline = self.headline or next(iter(news), "")
        if not self.muted:
            if sound:
                self._talk.do(PlayEffect(sound))
            self._talk.say(line)
            self.lately.extend(filter(None, [line]))

    def vary(self, *wordings: str, args: tuple[object, ...] = ()) -> str:
        """Each wording in turn."""
        self._used[wordings] += 1
        return capitalised(wordings[(self._used[wordings] - 1) % len(wordings)].format(*args))


def counted(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'s' * (number != 1)}"
