"""The warm-up: a player shouts something easy for a few seconds, and the host learns their voice from it."""

from dataclasses import dataclass

from voicehost.audio.clock import samples
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.host import commands as say
from voicehost.host.commands import Command, Grammar
from voicehost.host.conversation import Conversation, Dialogue
from voicehost.host.messages import Chime, Enrol, Hole, Hush, Listen, Pressed, Tick, Typed, Waited

_ENOUGH = samples(2.5)  # of speech
_TOO_LITTLE = samples(1.2)
_FINISHED, _STUCK = samples(1.3), samples(5)  # the pause that ends a turn, with and without enough speech
_LONGEST_TURN = samples(13)


@dataclass(frozen=True)
class Drill:
    """Each has an end, or its last words would be taken for the next player's name."""

    task: str
    words: str


_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_MONTHS = "January February March April May June July August"
DRILLS = (
    Drill("launch a rocket: shout the countdown from ten", "ten nine eight seven six five four three two one zero"),
    Drill("shout the days of the week, like a football crowd", _DAYS),
    Drill("you're a drill sergeant: shout the months, January to August", _MONTHS),
    Drill("you're a boxing referee: count me out, one to ten", "one two three four five six seven eight nine ten"),
    Drill("shout the colours of the rainbow, like a pirate", "red orange yellow green blue indigo violet"),
    Drill("you're an auctioneer: shout in tens, up to eighty", "ten twenty thirty forty fifty sixty seventy eighty"),
)
_CHEERS = ("What a voice!", "Loud and clear!", "I'd know that voice anywhere.", "Splendid!")


def warm_up(talk: Conversation, name: str, seat: int, *also: Command) -> Dialogue[Command | None]:
    """Returns the command that cut it short, if one did: skip, or one of `also`."""
    drill = DRILLS[seat % len(DRILLS)]
    heard: list[Utterance] = []
    for line in (f"{name}, on your own, {drill.task}. Go!", f"A bit more, {name}. Once again, nice and loud!"):
        talk.say(line)
        while command := (yield from _listen(talk, drill, heard, (say.SKIP_WARM_UP, *also, say.PAUSE, say.QUIT))):
            if command is say.REPEAT:
                talk.say(line)
                continue
            talk.do(Hush())
            if command is say.PAUSE:
                yield from talk.pause("Paused. Say resume when you're ready.")
            elif command is say.QUIT:
                yield from talk.confirm_quit()
            else:
                return command
            talk.say(line)
        if not heard or _speech(heard) >= _ENOUGH:
            break
    if _speech(heard) < _TOO_LITTLE:
        talk.say(f"Never mind. I'll learn {name}'s voice as we play.")
    else:
        talk.do(Enrol(name, tuple(heard)))
        talk.do(Chime("point"))
        talk.say(_CHEERS[seat % len(_CHEERS)])
    return None


def _listen(
    talk: Conversation, drill: Drill, heard: list[Utterance], commands: tuple[Command, ...]
) -> Dialogue[Command | None]:
    """Adds to `heard` until the player has finished."""
    grammar = Grammar(commands, {})
    talk.moment, talk.offered = "warm_up", commands
    talk.do(Listen(Expectation((*drill.words.split(), *grammar.expectation.phrases), shouted=True)))
    began = last_sound = talk.now
    while True:
        said = None
        match (yield from talk.next_event()):
            case Tick(now, host_busy=True):
                began = last_sound = now
            case Tick(now, _, table_busy):
                last_sound = now if table_busy else last_sound
                pause = _FINISHED if _speech(heard) >= _ENOUGH else _STUCK
                if now >= min(last_sound + pause, began + _LONGEST_TURN):
                    return None
            case Utterance() as utterance:
                said = grammar.heard(utterance) if utterance.sure or not heard else None
                # What is said over the host is mixed with its voice, and may be anybody's.
                if said is None and utterance.start >= began:
                    heard.append(utterance)
                    last_sound = talk.now
            case Hole(paused=True):
                return say.REPEAT
            case Waited() | Typed("", None):
                return say.SKIP_WARM_UP
            case Pressed(meant) if meant.command in commands:
                said = meant
            case Typed(text) as typed:
                said = talk.signed(grammar.typed(text), typed)
        if said:
            return said.command


def _speech(heard: list[Utterance]) -> int:
    return sum(each.end - each.start for each in heard)
