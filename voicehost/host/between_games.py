"""What is said before and after any game: its rules, the cheer for its winner, and what to play next."""

from typing import Any

from voicehost.audio.effects import FANFARE
from voicehost.host import sentences as say
from voicehost.host.arrivals import Arrivals
from voicehost.host.conversation import Conversation, Dialogue
from voicehost.host.game import GameHost
from voicehost.host.intents import Intent, Said
from voicehost.host.lobby import NextGame
from voicehost.host.messages import PlayEffect, Show
from voicehost.host.moments import Moment
from voicehost.host.party import listed
from voicehost.host.questions import ask

_REMATCH_SECONDS = 20.0
_FINDING_SECONDS = 25.0
_WORTH_SKIPPING = 25  # words


class BetweenGames:
    def __init__(
        self, talk: Conversation, next_game: NextGame, arrivals: Arrivals, patient: bool, one_game: bool
    ) -> None:
        self.undecided = False  # the table is being asked what comes next
        self.other_games: tuple[Intent, ...] = (say.PLAY_GAME,) if len(next_game.on_offer) > 1 else ()
        self.patient = patient  # there is a screen, so nobody is hurried between games
        self._talk, self._next, self._arrivals, self._one_game = talk, next_game, arrivals, one_game
        self._explained: set[str] = set()
        self._teams_shown: dict[str, tuple[str, ...]] = {}

    def explain(self, game: GameHost[Any]) -> Dialogue[bool]:
        """Reads what this household has not heard. Returns False if the table chooses another game instead."""
        rules, series, lessons = game.rules(), self._next.series, self._talk.lessons
        self._talk.rules = rules
        if not rules or "".join(rules) in self._explained:
            return True
        new = lessons.new(rules)
        is_long = len(" ".join(new).split()) > _WORTH_SKIPPING
        # The first pause is for a speaker so loud that nobody can be heard over it.
        # Both stay when there is nothing to read, so that a script's lines mean the same every night.
        first_pause = 0.1 if self._talk.audible and not is_long else 1.2
        for lines, pause in ((["Say skip if you know the rules."] * is_long, first_pause), (new, 0.3)):
            if said := (
                yield from self._talk.offer(Moment.RULES, lines, (say.SKIP, say.START, *self.other_games), pause)
            ):
                if said.intent is say.PLAY_GAME:
                    yield from self._choose(said)
                break
        if self._next.series is series:
            self._explained.add("".join(rules))
            lessons.note(new)
        return self._next.series is series

    def show_teams(self) -> Dialogue[None]:
        """A class reads its new teams from the board."""
        talk, party = self._talk, self._talk.party
        teams = {team: party.members(team) for team in party.teams}
        if not teams or teams == self._teams_shown:
            return
        self._teams_shown = teams
        if not any(teams.values()):
            talk.say(f"Split into {len(teams)} teams: {listed([*teams])}.")
            line = "Say start when you're ready."
        else:
            for team, members in teams.items():
                talk.do(Show(f"The {team}: {listed(members)}."))
            talk.say(f"{len(teams)} teams: {listed([*teams])}.")
            line = "Find your name on the board, then say start."
        yield from talk.offer(Moment.RULES, [line], (say.START, say.SKIP), _FINDING_SECONDS)

    def celebrate(self, game: GameHost[Any]) -> Dialogue[Intent | None]:
        """Returns what the table wants next: QUIT if nothing, or None if a late correction takes the win back."""
        talk, silences = self._talk, 0
        cheered: tuple[str, ...] = ()
        next_steps = (say.PLAY_AGAIN, *self.other_games, say.TO_LOBBY)
        question = "Play again, another game, or quit?" if self.other_games else "Play again, or quit?"
        while game.winners:
            if game.winners != cheered:
                cheered = game.winners
                self._arrivals.new_names[:] = [name for name in self._arrivals.new_names if name in talk.party.waiting]
                talk.do(PlayEffect(FANFARE))
                talk.say(*game.cheer())
            if self._one_game or talk.script_over or (silences == 2 and not self.patient):
                return say.QUIT
            self.undecided = True
            lines, seconds = ([question], _REMATCH_SECONDS) if silences < 2 else ([], None)
            try:
                said = yield from talk.offer(
                    Moment.OVER, lines, (*next_steps, *game.late_commands(), say.SEATS_CHANGED), seconds
                )
            finally:
                self.undecided = False
            silences = 0 if said else silences + 1
            if said and said.intent is say.SEATS_CHANGED:
                self._arrivals.unseat_leavers()
            elif said and said.intent is say.PLAY_GAME:
                if (yield from self._choose(said)):
                    return say.PLAY_GAME
            elif said and said.intent in next_steps:
                talk.say("A new game!" * (said.intent is say.PLAY_AGAIN))
                return said.intent
            elif said:
                yield from game.serve(said)
        return None

    def _choose(self, said: Said) -> Dialogue[bool]:
        """Returns whether a game was named."""
        talk, name = self._talk, said.value
        if name is None:
            titles = listed([each.game.title for each in self._next.on_offer.values()], "or")
            reply = yield from ask(talk, talk.moment, (f"Which one: {titles}?", f"{titles}?"), [say.WHICH_GAME])
            name = reply.value if reply else None
        if name:
            self._next.choose(name)
        return name is not None
