"""What can be said in every game. {name} is a player or a colour; {newcomer}, {word} and {title} take any text."""

from voicehost.host.intents import Intent, command

REPEAT = command(
    "r",
    "repeat; repeat that; say that again; repeat the subject; what's the subject",
    costless=True,
    meaning="repeat",
    check="Say that again?",
)
SKIP = command(
    "s",
    "skip; skip (it|this|that|this one); {name} skips; skip for {name}",
    "Skip",
    meaning="skip",
    check="Skip this one?",
)
SCORE = command(
    "o", "score; (what's|what is) the score; who's winning", costless=True, meaning="score", check="The score?"
)
UNDO = command("u", "undo; undo that; take that back", "Undo", meaning="undo", check="Undo that?")
THAT_WAS = command("t", "that was {name}; it was {name}", meaning="credit", check="Was that {}?")
OBJECTION = command("x", "objection; I object; that's wrong", "Objection")
PAUSE = command(
    "p", "pause; pause the game; hang on; hold on", "Pause", costless=True, meaning="pause", check="Shall I wait?"
)
RESUME = command(
    "p",
    "resume; resume the game; continue; carry on; go on; keep going; we're back; ready; okay; unpause",
    "Resume",
    meaning="start",
    check="Shall we go on?",
)
HELP = command("h", "help; what can I say", costless=True, meaning="help")
QUIT = command("q", "quit; (quit|end|stop) the game; stop", needs="host", meaning="quit")
SLOWER = Intent("slower", "slower; slow down", costless=True, meaning="slower", shown=False)
FASTER = Intent("faster", "faster; speed up", costless=True, meaning="faster", shown=False)
CHILDREN = Intent(
    "children are playing", "children are playing", meaning="children", check="Are children playing?", shown=False
)
RENAME = Intent("change my name", "change my name", meaning="rename", check="Change a name to {}?", shown=False)

PLAY_AGAIN = command(
    "a", "play again; let's play again; new game; rematch", "Play again", meaning="again", check="Play again?"
)
PLAY_GAME = command("g", "let's play {game}; (play|let us play) {game}; another game; let's play another game")
WHICH_GAME = command("", "{game}; let's play {game}")
TO_LOBBY = command("b", "change the players; back to the lobby; change the settings", "Players and settings", "host")
GO_ON = command(
    "y",
    "resume; resume the game; yes; yeah; yes please; continue; carry on",
    "Resume the game",
    replies=True,
    meaning="yes",
)
START_ANEW = command("n", "new game; (a|start a) new game; no; nope; no thanks", "New game", replies=True, meaning="no")

NO_PHONES = command("w", "play without phones; (without|no) phones", "Play without phones", "host")
OPEN_HAND = command(
    "", "{name} plays open; open {name}'s hand; (play|I'll play|play my hand) open; open my hand", needs="host"
)
SIT_OUT = command("", "{name} sits out; {name} will sit out; sit out; (I'll|I) sit out", needs="host")
JOIN = command("j", "new player; add a player; I want to join; can I join", meaning="join", check="Is {} joining?")
LEAVE = command("l", "{name} is leaving; {name} leaves; remove {name}; I'm leaving", meaning="leave")
SEATS_CHANGED = Intent("", "")  # nobody says it. A wait that offers it ends when a phone comes or goes

_AYES = "yes; yeah; yep; it counts; yes it (counts|does); it was; yes it was; allow it; "
_AYES += "sure; okay; alright; definitely; absolutely; of course"
_NOES = "no; nope; no way; it doesn't count; no it doesn't; it wasn't; no it wasn't; "
_NOES += "nah; never; negative; (definitely|absolutely|of course) not"
YES = command("y", _AYES, "Yes", replies=True, meaning="yes")
NO = command("n", _NOES, "No", replies=True, meaning="no")
PLAYER = command("", "{name}; (that|it) was {name}; {name} (did|said it)", meaning="player", check="Was it {}?")
ME = command("", "that was me; me; it was me; I did", "That was me", "player")
NOBODY = command("0", "nobody; no one", "Nobody", meaning="nobody")

NEW_NAME = command(
    "",
    "my name is {newcomer}; (my name's|I'm|I am) {newcomer}; {newcomer}",
    needs="host",
    replies=True,
    meaning="join",
    check="Is your name {}?",
)
WRONG_NAME = command("u", "wrong; that's wrong; wrong name; no; undo", needs="host")
IN_TEAMS = Intent(
    "play in teams",
    "play in teams; {count} teams; play in {count} teams; (we're|we are) a class; no names; (just|only) teams",
    needs="host",
    meaning="teams",
)
TEAM_COUNT = Intent("four teams", "{count}; {count} teams", needs="host", replies=True)
SKIP_WARM_UP = command("s", "skip; skip (it|this|the warm-up)", "Skip the warm-up")
START = command(
    "s",
    "start; let's start; start the game; let's play; that's everyone; we're ready",
    "Start",
    meaning="start",
    check="Shall we start?",
)
