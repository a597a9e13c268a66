"""The moments of an evening. Only `Conversation.enter` changes the moment, and the pages get its name."""

from enum import StrEnum, auto


class Moment(StrEnum):
    # Before a game, in this order:
    RESUME = auto()  # an interrupted game is on offer
    LOBBY = auto()
    NAMES = auto()  # somebody is joining. Also in mid-game
    WARM_UP = auto()
    RULES = auto()
    PHONES = auto()  # somebody has none, in a game with secrets. Also in mid-game
    # A game played in turn stays at:
    TURN = auto()
    # A game played in rounds goes through:
    SUBJECT = auto()
    OPENING = auto()  # a player is to start the round
    ROUND = auto()
    CHALLENGE = auto()  # what was just decided may be corrected
    # These interrupt any other, and return to it:
    VOTE = auto()
    WHO = auto()
    WORD = auto()
    REPLAY = auto()
    PAUSED = auto()
    # After a game, before LOBBY or RULES:
    OVER = auto()


TAKING_NAMES = frozenset({Moment.LOBBY, Moment.NAMES})
SHOUTING = frozenset({Moment.ROUND, Moment.WARM_UP})
HOST_IS_SILENT = SHOUTING | {Moment.REPLAY}
