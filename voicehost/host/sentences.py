"""What can be said in every game. {name} is a player or a colour; {newcomer}, {word} and {title} take any text."""

from voicehost.host.intents import Intent, command

REPEAT = command("r", "repeat; repeat that; say that again; repeat the subject; what's the subject", costless=True)
SKIP = command("s", "skip; skip (it|this|that|this one); {name} skips; skip for {name}", "Skip")
SCORE = command("o", "score; (what's|what is) the score; who's winning", costless=True)
UNDO = command("u", "undo; undo that; take that back", "Undo")
THAT_WAS = command("t", "that was {name}; it was {name}")
OBJECTION = command("x", "objection; I object; that's wrong", "Objection")
PAUSE = command("p", "pause; pause the game", "Pause", costless=True)
RESUME = command("p", "resume; resume the game; continue", "Resume")
HELP = command("h", "help; what can I say", costless=True)
QUIT = command("q", "quit; (quit|end|stop) the game; stop", needs="host")

PLAY_AGAIN = command("a", "play again; let's play again; new game; rematch", "Play again")
PLAY_GAME = command("g", "let's play {game}; (play|let us play) {game}; another game; let's play another game")
WHICH_GAME = command("", "{game}; let's play {game}")
TO_LOBBY = command("b", "change the players; back to the lobby; change the settings", "Players and settings", "host")
GO_ON = command(
    "y", "resume; resume the game; yes; yeah; yes please; continue; carry on", "Resume the game", replies=True
)
START_ANEW = command("n", "new game; (a|start a) new game; no; nope; no thanks", "New game", replies=True)

NO_PHONES = command("w", "play without phones; (without|no) phones", "Play without phones", "host")
OPEN_HAND = command(
    "", "{name} plays open; open {name}'s hand; (play|I'll play|play my hand) open; open my hand", needs="host"
)
SIT_OUT = command("", "{name} sits out; {name} will sit out; sit out; (I'll|I) sit out", needs="host")
JOIN = command("j", "new player; add a player; I want to join; can I join")
LEAVE = command("l", "{name} is leaving; {name} leaves; remove {name}; I'm leaving")
SEATS_CHANGED = Intent("", "")  # nobody says it. A wait that offers it ends when a phone comes or goes

YES = command("y", "yes; yeah; yep; it counts; yes it (counts|does); it was; yes it was; allow it", "Yes", replies=True)
NO = command("n", "no; nope; no way; it doesn't count; no it doesn't; it wasn't; no it wasn't", "No", replies=True)
PLAYER = command("", "{name}; (that|it) was {name}; {name} (did|said it)")
ME = command("", "that was me; me; it was me; I did", "That was me", "player")
NOBODY = command("0", "nobody; no one", "Nobody")

NEW_NAME = command("", "my name is {newcomer}; (my name's|I'm|I am) {newcomer}; {newcomer}", needs="host", replies=True)
WRONG_NAME = command("u", "wrong; that's wrong; wrong name; no; undo", needs="host")
SKIP_WARM_UP = command("s", "skip; skip (it|this|the warm-up)", "Skip the warm-up")
START = command("s", "start; let's start; start the game; let's play; that's everyone; we're ready", "Start")
