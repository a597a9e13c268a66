"""Tables of both card games, set out as a test needs them."""

from dataclasses import replace

from voicehost.games.last_hand_standing.rules import cards as tools
from voicehost.games.last_hand_standing.rules import state as last_hand
from voicehost.games.last_one.rules import state as last_one
from voicehost.games.last_one.rules.cards import DECK, JOKER, SUITS, Card

_RANKS = {"A": 1, "J": 11, "Q": 12, "K": 13}


def card(code):
    """Such as "7h", "10s" and "Jc", or "*" for a joker."""
    if code == "*":
        return JOKER
    return Card(_RANKS.get(code[:-1]) or int(code[:-1]), next(suit for suit in SUITS if suit[0] == code[-1]))


def cards(codes):
    return tuple(map(card, codes.split()))


def tool(code):
    """Such as "k4" for the knife numbered 4, or "4" for a real card whose kind was not called."""
    return tools.Card(next((kind for kind in tools.COLOURS if kind[0] == code[0]), ""), int(code[-1]))


def hand(codes):
    return tuple(map(tool, codes.split()))


def last_one_table(top, **given):
    """Capitalised keywords are players with their hands, or with a number of real cards. It is the first one's turn."""
    hands = {name: _held(given.pop(name), cards) for name in list(given) if name.istitle()}
    names, real = list(hands), any(None in each for each in hands.values())
    dealt = [card(top), *(each for held in hands.values() for each in held)]
    stock = (None,) * (54 - len(dealt)) if real else tuple(each for each in DECK if each not in dealt)
    seats = tuple(last_one.Seat(name, held) for name, held in hands.items())
    state = last_one.State(0, last_one.Options(real=real), seats, names[-1], names[0], stock, phase="play", round=1)
    return replace(state, **{"pile": cards(top), "top": card(top), "suit": card(top).suit} | given)


def last_hand_table(die, fingers=None, **given):
    """As above, with the die rolled. `fingers` gives those that are up, by name."""
    hands = {name: _held(given.pop(name), hand) for name in list(given) if name.istitle()}
    first, real = next(iter(hands)), any(None in each for each in hands.values())
    up = dict.fromkeys(hands, tools.NUMBERS) | (fingers or {})
    seats = tuple(last_hand.Seat(name, held, up[name]) for name, held in hands.items())
    pile = (None if real else tool("w5"),) * 20
    state = last_hand.State(0, last_hand.Options(real=real), seats, first, first, pile, phase="number", die=die)
    return replace(state, **given)


def _held(given, read):
    return (None,) * given if isinstance(given, int) else read(given)
