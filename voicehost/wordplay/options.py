"""The house rules that word games share, beside those of the deck."""

from voicehost.options import Option

SWITCH = {False: "No", True: "Yes"}
_ABOUT_CHILDREN = "children are playing: easy subjects, more time, and the offer of a head start or double time"
CHILDREN = Option("children", _ABOUT_CHILDREN, kind=bool, values=SWITCH, label="Children playing", saved="on request")
