"""What can be said in Last Word, beside the commands of every game."""

from voicehost.host import command

OPEN = command("", "your subject and a word")  # for help and hints; opening.py finds the real thing
JUMP_START = command("m", "jump start; jumpstart; {name} jump start; jump start {name}", "Jump Start", "player")
TRADE_IN = command(
    "s",
    "trade in; trade it in; trade-in; I trade in; swap my subject; {name} trades in; trade in for {name}",
    meaning="skip",
    check="Trade it in?",
)
MY_SUBJECT = command("w", "what's my subject; (what is my|what's {name}'s) subject")
NEW_LETTER = command("e", "new letter; (a new|another|change the) letter", "New letter")
ANY_LETTER = command("", "any letter; play with any letter", needs="host", shown=False)
ONE_LETTER = command("", "back to letters; play with letters", needs="host", shown=False)
THAT_WAS_ME = command("", "that was me; it was me", "That was me", "player")
REPLAY = command(
    "v", "replay; replay that; play it back; photo finish; action replay", "Replay", meaning="replay", check="A replay?"
)
THE_WORDS = command("d", "what did you hear; (read|what were) the words")
ALL_SUBJECTS = command("", "what are the subjects; read the subjects")
