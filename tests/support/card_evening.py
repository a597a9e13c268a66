"""Evenings of cards, and what people would say to play a whole game."""

import random

from tests.support.evening import Evening, starting_from
from voicehost.app.games import GAMES as DECLARED
from voicehost.cardplay.rules import Pass, seat_of
from voicehost.games.last_hand_standing import rules as last_hand
from voicehost.games.last_hand_standing.rules import state as hand
from voicehost.games.last_hand_standing.rules.cards import FINGERS
from voicehost.games.last_one import rules as last_one
from voicehost.games.last_one.rules import state as one
from voicehost.host import messages
from voicehost.host.evening import Host
from voicehost.host.party import Party
from voicehost.rules.simulation import playthrough

GAMES = ("last-one", "last-hand-standing")
_WORDS = ("", "one", "two", "three", "four", "five", "six")


def card_host(game, people, state=None, seed=1, **choices):
    choices |= {"cards": "real"} if state and state.options.real else {}
    games = [DECLARED[name] for name in GAMES]
    on_offer = [each.series(each, each.options_with(seed=seed, **choices), print) for each in games]
    return Host(
        [starting_from(each, state if each.game.name == game else None) for each in on_offer], game, Party(people)
    )


class CardEvening(Evening):
    """Begins after the rules. With `voice`, the host knows that it is heard and may mishear."""

    def __init__(self, host, voice=False, phones=False):
        super().__init__(host=host)
        if phones:
            self.send(messages.Phones(host.party.people))
        if voice:
            self.send(messages.Tick(0, host_busy=True))
        self.opening = self.type("skip") if self.moment == "rules" else " ".join(self.lines)

    @property
    def state(self):
        return self.host.game.state

    @property
    def held(self):
        return [len(seat.hand) for seat in self.state.seats]

    def say(self, text, speaker=None, **details):
        """Heard word for word."""
        return self.hear(text, details.pop("phrase", text), speaker=speaker, **details)

    def labels(self, player):
        return [button.label for button in self.host.view(player).buttons]


def at(state, bots=(), cards=None, voice=True, **choices):
    """An evening that goes on from a table of tests/support/cards.py."""
    game = GAMES[isinstance(state, hand.State)]
    people = [seat.name for seat in state.seats if seat.name not in bots]
    return CardEvening(card_host(game, people, state, cards=cards or "aloud", **choices), voice, cards == "phones")


def script(dealt, real):
    """The sentences by which people play a dealt game to its end, and that end. With `real` they hold its cards."""
    is_last_one = isinstance(dealt, one.State)
    game, sentences_of = (last_one, _last_one) if is_last_one else (last_hand, _last_hand)
    names, sentences, before = [seat.name for seat in dealt.seats], [], dealt
    for move, events, after in playthrough(game, dealt, names, random.Random(0)):
        said = sentences_of(move, events, before, after, real)
        if isinstance(move, one.NameCard | one.NameSuit | one.Announce) and sentences[-1:] != ["nobody"]:
            said = [f"{sentences.pop()}, {said[0]}" if sentences and before.pile[1:] else said[0], *said[1:]]
        sentences += said
        before = after
    return sentences, before


def _last_one(move, events, before, after, real):
    match move:
        case one.Play(name, card):
            said = [f"{name} plays the {card}" if before.attack else str(card)]
        case one.NameCard(_, card):
            said = [f"as the {card}"]
        case one.NameSuit(_, suit):
            said = [f"make it {suit}"]
        case one.Deal():
            said = [str(after.pile[0])] * real
        case _:
            said = [{one.Draw: "draw", one.Announce: "last one", one.EndAttack: "nobody", Pass: "pass"}[type(move)]]
    for event in events:
        if real and isinstance(event, one.Scored):
            cards = seat_of(after.seats, event.player).hand
            said.append(f"{event.points} points" if len(cards) > 3 else ", ".join(map(str, cards)))
    return said


def _last_hand(move, events, before, after, real):
    match move:
        case hand.Roll():
            return [f"I rolled a {_WORDS[after.die]}"] * real
        case hand.Make(_, number, cards):
            names = [f"my {'' if real else card.kind + ' '}{_WORDS[card.number]}" for card in cards]
            said = [f"I make {_WORDS[number]} with {' and '.join(names)}"]
        case hand.Use(name, card, target, finger):
            whose = "my" if target == name else f"{target}'s"
            verb = {"bandage": "heal", "stun gun": "stun"}.get(card.kind, card.kind)
            is_obvious = len(before.seats) == 2 and verb in ("knife", "trap")
            said = [f"{name}, " * (not is_obvious) + f"{verb} " + (f"{whose} {FINGERS[finger]}" if finger else target)]
        case _ if before.phase == "number":
            return ["pass"] * bool(seat_of(before.seats, before.turn).hand)
        case _:
            return [f"{move.player}, pass"] * bool(seat_of(before.seats, move.player).hand)
    return said
