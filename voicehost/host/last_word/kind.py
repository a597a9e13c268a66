"""Sets up each game of Last Word in an evening, from the house rules and the lobby's choices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from voicehost.games.last_word import GAME
from voicehost.games.last_word.deck import Card, Difficulty, card_at
from voicehost.games.last_word.moves import Join
from voicehost.games.last_word.state import FEWEST_PLAYERS, MOST_PLAYERS, Mode, State
from voicehost.games.last_word.teams import teams_for
from voicehost.games.last_word.timer import TIMERS, timer_from
from voicehost.host.conversation import Conversation
from voicehost.host.game import Choices, GameKind
from voicehost.host.last_word.highlights import Highlights
from voicehost.host.last_word.host import LastWordHost
from voicehost.host.last_word.subjects import Subjects
from voicehost.host.seating import Seating
from voicehost.host.view import Choice, Option
from voicehost.words.spelling import person
from voicehost.words.wordlist import Wordlist

NAME = GAME.name
_MODES = {"shared": "One for everybody", "open": "One each, read aloud", "hidden": "One each, secret on phones"}
_TEAMS = {"0": "No teams", "2": "2 teams", "3": "3 teams", "4": "4 teams"}


@dataclass
class LastWord:
    subjects: Subjects
    deck: Callable[[str], tuple[Card, ...]]  # of the packs in a comma-separated list
    seed: int
    mode: Mode = "shared"
    teams: str = "0"
    track: int = 7
    timer: str = "medium"
    difficulty: Difficulty = "normal"
    head_starts: Mapping[str, int] = field(default_factory=dict)  # by `person`
    packs: str = ""
    all_packs: Sequence[str] = ()

    def __post_init__(self) -> None:
        self._highlights = Highlights()
        self._game: LastWordHost | None = None
        self._earlier: list[str] = []  # the subjects dealt from earlier decks
        self.pasted: list[str] = []  # in the lobby, for the next game

    @classmethod
    def of(cls, lists: Sequence[Wordlist], seed: int, subjects: Subjects | None = None) -> "LastWord":
        cards = tuple(Card(each.title) for each in lists)
        return cls(subjects or Subjects.of(lists), lambda packs: cards, seed)

    def kind(self) -> GameKind:
        choices = [
            _choice("subjects", "Subjects", _MODES, self.mode),
            replace(_choice("teams", "Teams", _TEAMS, self.teams), free=True),
            _choice("timer", "Timer", {name: name.capitalize() for name in TIMERS}, self.timer),
            _choice("track", "Spaces to the finish", {str(n): str(n) for n in (3, 5, 7, 10)}, str(self.track)),
        ]
        if self.all_packs:
            packs = tuple(Option(pack, pack.capitalize()) for pack in self.all_packs)
            choices.append(Choice("packs", "Packs", packs, self.packs, many=True))
        seats = FEWEST_PLAYERS, MOST_PLAYERS
        kind = GameKind(NAME, GAME.title, *seats, self._start, tuple(choices), lambda c: c["subjects"] == "hidden")
        return replace(kind, teams=lambda names, chosen: teams_for(names, chosen["teams"]), state=State)

    def dealt(self) -> list[str]:
        """Tonight's subjects, in order."""
        states = [self._game.state] if self._game else []
        return [
            *self._earlier,
            *(card_at(s.cards, s.seed, number).subject for s in states for number in range(s.dealt)),
        ]

    def _start(self, talk: Conversation, seating: Seating, choices: Choices, state: State | None) -> LastWordHost:
        state = state or self._new_state(talk.party.people, choices)
        if self._game and (self._game.state.cards, self._game.state.seed) != (state.cards, state.seed):
            self._earlier = self.dealt()
        self.subjects.begin_game()
        self._game = LastWordHost(state, talk, seating, self.subjects, self._highlights)
        return self._game

    def _new_state(self, names: Sequence[str], choices: Choices) -> State:
        cards, timer = self.deck(choices.get("packs", "")), timer_from(choices["timer"])
        state = State(self.seed, cards, int(choices["track"]), timer, self.difficulty, cast(Mode, choices["subjects"]))
        teams = teams_for(names, choices["teams"])
        for name in names:
            head_start = min(self.head_starts.get(person(name), 0), state.track - 1)
            state, _ = GAME.apply(state, Join(name, head_start, teams.get(name)))
        pasted, self.pasted = self.pasted, []
        last, seen = self._game.state if self._game else None, set(self.dealt())
        # The letters and the deck go on from the last game. In another deck, tonight's subjects go to the bottom.
        if last and not pasted and [card.subject for card in last.cards] == [card.subject for card in cards]:
            return replace(state, seed=last.seed, letters=last.letters, cards=last.cards, dealt=last.dealt)

        def placed(card: Card) -> Card:
            if card.subject in pasted:
                return Card(card.subject, first=True)
            if card.subject in seen:
                return Card(card.subject, recent=True)
            return replace(card, recent=True) if pasted and card.first else card  # behind what was just pasted

        state = replace(state, cards=tuple(map(placed, cards)))
        # With another seed, or secret subjects would come in an order that players have seen.
        return replace(state, seed=last.seed + 1, letters=last.letters) if last else state


def _choice(name: str, label: str, options: Mapping[str, str], value: str) -> Choice:
    """A value that came from a flag is one more option."""
    labels = {**options, value: options.get(value, value)}
    return Choice(name, label, tuple(Option(*each) for each in labels.items()), value)
