"""What can be said in a word game."""

from voicehost.host import Intent, command

CHALLENGE = command(
    "c",
    "challenge; I challenge; I challenge that; challenge (that|{called})",
    "Challenge",
    meaning="challenge",
    check="Is that a challenge?",
)
I_SAID = command("i", "I said {word}", meaning="said", check="Did I miss your word?")
ANY_WORD = command("", "{word}", replies=True)
NEW_SUBJECT = command("n", "new subject; add a subject; (new|add a) subject {title}", needs="host")
ANY_TITLE = command("", "{title}", needs="host", replies=True)
HINT = Intent("hint", "hint; give us a hint", costless=True, meaning="hint", check="A hint?", shown=False)
MISSED = Intent("what could we have said", "what could we have said", costless=True, meaning="missed", shown=False)
