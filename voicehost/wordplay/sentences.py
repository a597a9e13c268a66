"""What can be said in a word game."""

from voicehost.host import command

CHALLENGE = command("c", "challenge; I challenge; I challenge that; challenge (that|{called})", "Challenge")
I_SAID = command("i", "I said {word}")
ANY_WORD = command("", "{word}", replies=True)
NEW_SUBJECT = command("n", "new subject; add a subject; (new|add a) subject {title}", needs="host")
ANY_TITLE = command("", "{title}", needs="host", replies=True)
