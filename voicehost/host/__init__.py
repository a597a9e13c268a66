"""The evening: seats, questions, votes and undo. It knows no game. The names here are those that games use most."""

from voicehost.host.conversation import ALWAYS, Conversation, Deserted, Dialogue, Ear, Goodbye
from voicehost.host.game import Choices, Files, Game, GameHost, Series
from voicehost.host.grammar import Grammar
from voicehost.host.history import History, Step
from voicehost.host.intents import Command, Intent, Said, Source, command, numbers
from voicehost.host.language import Language, Vocabulary
from voicehost.host.messages import Event, PlayEffect, StopSound, Typed
from voicehost.host.moments import Moment
from voicehost.host.party import COLOURS, TABLE, Party, listed, named
from voicehost.host.questions import ask, confirm, majority, named_in, vote, who, yes_or_no
from voicehost.host.seating import Seating
from voicehost.host.teams import TEAMS
from voicehost.host.view import AnswerBox, Button, Choice, Hint, Value, View
