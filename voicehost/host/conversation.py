"""The machinery of talking with a table: saying, waiting, asking, and the commands that always work.

A dialogue is a generator that yields whenever it needs the next event, so it reads in the order in which
it happens while the host as a whole stays a synchronous `step(event) -> actions`.
"""

import re
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from voicehost.audio.clock import samples
from voicehost.hearing.recognizer import Expectation, Lead, Utterance
from voicehost.host import messages
from voicehost.host import sentences as say
from voicehost.host.grammar import Grammar, help_line
from voicehost.host.intents import Intent, Said
from voicehost.host.lessons import Lessons
from voicehost.host.messages import AudioGap, Event, Pressed, SoundBack, SoundLost, StopSound, Tick, Typed, Waited
from voicehost.host.moments import TAKING_NAMES, Moment
from voicehost.host.party import Party
from voicehost.host.view import Poll

T = TypeVar("T")
Dialogue = Generator[None, Event, T]

ANSWER_SECONDS = 7.0
_GRACE = samples(3)  # a wait is stretched by this much at most for somebody who is still speaking
_REACTION = samples(0.5)  # a "no!" sooner than this into a question is not its answer
_CHECK_SECONDS = 3.0
_PACES, _USUAL_PACE = (0.7, 0.85, 1.0, 1.15, 1.3), 2
_ABOUT_THE_RULES = re.compile(r"\b(how|rules?|explain|supposed|meant|understand|get it)\b", re.IGNORECASE)
ALWAYS = (say.REPEAT, say.SCORE, say.PAUSE, say.HELP, say.QUIT, say.SLOWER, say.FASTER, say.CHILDREN)
_IN_RULES = (say.PAUSE, say.QUIT, say.SLOWER, say.FASTER, say.CHILDREN)  # any other line may be a move


class Goodbye(Exception):
    """Unwinds the dialogue when the evening is over."""


class Deserted(Goodbye):
    """The game's last person has left it."""


@dataclass(frozen=True)
class Ear:
    """A game's own way to understand speech that is richer than a command. It is tried first."""

    phrases: tuple[str, ...]
    understand: Callable[[Utterance | Typed], Said | None]
    shouted: bool = False  # as in a round: the next word may follow at once
    leads: tuple[Lead, ...] = ()
    examples: tuple[str, ...] = ()  # for help
    reminder: str = ""  # said after a pause or the score, in place of the first lines
    typical: tuple[str, ...] = ()  # the recogniser's examples
    takes: Callable[[Said], bool] = lambda said: False  # one of the game's own buttons


class Conversation:
    def __init__(self, party: Party, on_change: Callable[[object], None] = lambda state: None) -> None:
        self.party = party
        self.on_change = on_change
        self.poll: Poll | None = None
        self.actions: list[messages.Action] = []
        self._moment = Moment.LOBBY
        self._offered: tuple[Intent, ...] = ()
        self.asked: tuple[str, ...] = ()  # the lines that the offered commands answer
        self.phoneless: tuple[str, ...] = ()  # who may choose to play open or sit out
        self.seats_changed = False  # since the game last looked
        self.notes: dict[str, str] = {}
        self.slots: dict[str, Mapping[str, str]] = {"name": party.spoken}
        self.score_line = ""
        self.leader_line: Callable[[], str] = lambda: ""
        self.rules: Sequence[str] = ()  # of the game that is on
        self.lessons = Lessons()
        self.children = False  # the table has said that some are playing
        self._pace = _USUAL_PACE
        self._checking = False
        self.now = 0
        self.script_over = False
        self.audible = False  # the host has a voice, so its lines take time and speech may be misheard
        self.voiceprints: tuple[str, ...] | None = None  # whose there are, or None where voices cannot be told apart
        self.game_needs_voices: Callable[[], bool] = lambda: True
        self._lost: SoundLost | None = None
        self._awaiting_sound = False
        self._typed_ahead: Typed | None = None
        self._kept_from = Moment.LOBBY

    @property
    def moment(self) -> Moment:
        return self._moment

    @property
    def offered(self) -> tuple[Intent, ...]:
        return self._offered

    @property
    def known_voices(self) -> tuple[str, ...] | None:
        """None while no voice is to be told apart or learned, as in a class."""
        return self.voiceprints if self.game_needs_voices() and not self.party.is_class else None

    def enter(self, moment: Moment, offered: Sequence[Intent] = ()) -> None:
        self._moment, self._offered = moment, tuple(each for each in offered if each.listed and each.shown)

    def do(self, action: messages.Action) -> None:
        self.actions.append(action)

    def say(self, *lines: str) -> None:
        self.actions += [messages.Say(line) for line in lines if line]

    def tell(self, player: str | None, note: str) -> None:
        """On that player's phone alone, until they try again or the game moves on."""
        if player:
            self.notes[player] = note

    def next_event(self) -> Dialogue[Event]:
        """If the sound goes, this pauses until it is back and then returns an AudioGap. Listen must be sent again."""
        event = self._typed_ahead or (yield)
        self._typed_ahead = None
        if isinstance(event, Tick):
            self.now = event.now
            self.audible |= event.host_busy
        elif isinstance(event, Waited):
            self.script_over |= event.script_over
        elif isinstance(event, SoundLost | SoundBack):
            self._lost = event if isinstance(event, SoundLost) else None
        if self._lost and not self._awaiting_sound:
            yield from self._await_sound(self._lost)
            return AudioGap(paused=True)
        return event

    def _await_sound(self, lost: SoundLost) -> Dialogue[None]:
        """ "Resume" plays on without it, by keys and phones."""
        before = self.moment, self.offered
        self._awaiting_sound = True
        try:
            self.do(StopSound())
            yield from self.pause(lost.line)
        finally:
            self._awaiting_sound = False
        self.say("We'll go on without it." if self._lost else "The sound is back.")
        self._lost = None
        self.enter(*before)

    def offer(
        self,
        moment: Moment,
        lines: Sequence[str],
        commands: Sequence[Intent],
        seconds: float | None,
        ear: Ear | None = None,
        hush: bool = True,
    ) -> Dialogue[Said | None]:
        """Says the lines and waits for one of the commands, serving those in ALWAYS meanwhile.

        An answer cuts the host short, unless `hush` is off.
        """
        self.say(*lines)
        while True:
            self.asked = tuple(filter(None, lines)) or self.asked
            said = yield from self._listen(moment, (*commands, *ALWAYS), seconds, ear, hush)
            if said and not (said := (yield from self._checked(said))):
                if self._typed_ahead:
                    continue
            elif said is None or said.intent in commands or said.intent not in ALWAYS:
                return said
            else:
                yield from self.serve(said, commands, ear.examples if ear else ())
            self.say(*([ear.reminder] if ear and ear.reminder else lines))

    def serve(self, said: Said, commands: Sequence[Intent], examples: Sequence[str] = ()) -> Dialogue[None]:
        """Carries out one of ALWAYS. The rest is for help."""
        if said.intent is say.SCORE:
            self.say(self.leader_line(), self.score_line)
        elif said.intent in (say.SLOWER, say.FASTER):
            self._change_pace(1 if said.intent is say.FASTER else -1)
        elif said.intent is say.CHILDREN:
            self.children = True
            self.say("Then I'll go gently.")
        elif said.intent is say.HELP and self.rules and _ABOUT_THE_RULES.search(said.text):
            self.say(*self.rules)
        elif said.intent is say.HELP:
            self.say(help_line((*commands, *ALWAYS), examples, self.party.people))
        elif said.intent is say.PAUSE:
            yield from self.pause()
        elif said.intent is say.QUIT:
            yield from self.confirm_quit()

    def pause(self, line: str = "Paused. Say resume when you're ready.") -> Dialogue[None]:
        self.say(line)
        while said := (yield from self._listen(Moment.PAUSED, (say.RESUME, say.SCORE, say.HELP, say.QUIT), None)):
            if not (said := (yield from self._checked(said))):
                continue
            if said.intent is say.RESUME:
                return
            if said.intent is say.QUIT:
                yield from self.confirm_quit()
                if self._awaiting_sound and not self._lost:  # it came back during the question
                    return
            else:
                self.say(self.score_line if said.intent is say.SCORE else line)

    def confirm_quit(self) -> Dialogue[None]:
        for question in ("Do you really want to stop?", "Yes or no: shall I end the game?"):
            self.say(question)
            self.asked = (question,)
            if said := (yield from self._listen(Moment.VOTE, (say.YES, say.NO), ANSWER_SECONDS)):
                if said.intent is say.YES:
                    raise Goodbye
                break
        self.say("Then we play on.")

    def _checked(self, said: Said) -> Dialogue[Said | None]:
        """What was only half understood gets one short question. Anything but yes leaves it."""
        if said.sure or not said.intent.check:
            return said
        self.say(said.question)
        self.asked, self._checking = (said.question,), True
        try:
            reply = yield from self._listen(Moment.VOTE, (say.YES, say.NO), _CHECK_SECONDS)
        finally:
            self._checking = False
        return replace(said, sure=True) if reply and reply.intent is say.YES else None

    def _change_pace(self, step: int) -> None:
        if 0 <= self._pace + step < len(_PACES):
            self._pace += step
            self.do(messages.SetPace(_PACES[self._pace]))
            self.say("Like this?")
        else:
            self.say(f"That's as {'fast' if step > 0 else 'slow'} as I go.")

    def _listen(
        self,
        moment: Moment,
        commands: tuple[Intent, ...],
        seconds: float | None,
        ear: Ear | None = None,
        hush: bool = True,
    ) -> Dialogue[Said | None]:
        """Waits for a command, for `seconds` after the host has finished speaking, or for ever."""
        grammar = Grammar(commands, self.slots, moment)
        self.enter(moment, commands)
        expectation = grammar.expectation
        if ear:
            phrases = tuple(dict.fromkeys((*ear.phrases, *expectation.phrases)))
            callers = tuple(self.party.names) if ear.typical else ()
            expectation = Expectation(phrases, (), ear.shouted, examples=ear.typical, leads=ear.leads, callers=callers)
        self.do(messages.Listen(expectation))
        asked = quiet_since = self.now
        while True:
            said = None
            if self.seats_changed and say.SEATS_CHANGED in commands and not self._typed_ahead:
                self.seats_changed = False
                return Said.of(say.SEATS_CHANGED)
            kept = self._typed_ahead is not None and self._kept_from is Moment.RULES
            match event := (yield from self.next_event()):
                case Tick(now, host_busy, table_busy):
                    quiet_since = now if host_busy else quiet_since
                    if seconds is not None and now >= quiet_since + samples(seconds) + table_busy * _GRACE:
                        return None
                case SoundBack() if self._awaiting_sound and say.RESUME in commands:
                    self.do(StopSound())
                    return Said.of(say.RESUME)
                case AudioGap(paused=True):
                    return Said.of(say.REPEAT)
                case AudioGap():
                    quiet_since = self.now
                case Pressed(meant) if meant.intent in commands or (ear and ear.takes(meant)):
                    said = meant
                case Utterance():
                    said = (ear and ear.understand(event)) or grammar.heard(event)
                    too_soon = event.start < asked + _REACTION
                    # Any sound can pass for a name, a scrap of the host's echo included.
                    too_soon |= moment in TAKING_NAMES and event.end <= quiet_since
                    if said and too_soon and said.intent.replies:
                        said = None
                    said = said and replace(said, speaker=said.speaker or event.speaker)
                case Waited() | Typed("", None) if seconds is not None:
                    self.do(StopSound())
                    return None
                case Waited(script_over=True):
                    raise Goodbye
                case Typed(text, None) if self._is_the_next_game(text):
                    self._typed_ahead, self._kept_from = event, moment
                    return None
                case Typed(text, player):
                    # A phone's box is for answers, and a line from the rules was a move if it was anything.
                    reader = Grammar(commands, self.slots) if player or kept else grammar
                    said = self.signed((ear and ear.understand(event)) or reader.typed(text), event)
                    if said and said.text and moment is Moment.RULES and not (said.sure and said.intent in _IN_RULES):
                        said = None
                    if not said and len(text) > 1 and player is None:
                        if seconds is not None and (moment is Moment.RULES or self._checking):  # kept for the game
                            self._typed_ahead, self._kept_from = event, moment
                            return None
                        if not kept:
                            self.say(
                                "Yes or no?" if moment is Moment.VOTE else "I didn't get that. You can ask for help."
                            )
            if said:
                if hush:
                    self.do(StopSound())
                return said

    def _is_the_next_game(self, text: str) -> bool:
        """Typed during a winning move's pause, it ends the wait and is kept."""
        return self.moment is Moment.CHALLENGE and bool(
            Grammar((say.PLAY_AGAIN, say.PLAY_GAME), self.slots).exactly(text)
        )

    def signed(self, said: Said | None, typed: Typed) -> Said | None:
        """What was typed, with who typed it. None if they may not say it."""
        if said is None or typed.player is None:
            return said and replace(said, source="keyboard")
        allowed = typed.player in self.party.people and said.intent.needs != "host"
        return replace(said, speaker=typed.player, source="phone") if allowed else None
