"""What can be said in Round Robin, beside the commands of every game."""

from voicehost.host import Intent, command

GIVE_UP = command("g", "I give up; give up; I pass", meaning="skip")
LETTERS = command("w", "what's left; (which|what) letters are (left|open)", costless=True)
WORD = Intent("", "")  # an answer, where it comes in place of a command
