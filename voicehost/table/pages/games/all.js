// Each game's pages, by the game's name. A module gives:
//   board(view, poll)  the TV's stage         status(view)    a few words above it      results(view)  beside the winner
//   phone(view, tap)   a seat's own screen    standing(view)  that seat's score
//   cue(view)          what to shout, while no command is listened for (optional)
//   actions(view, tap) a phone's buttons that must not scroll away (optional)
//   condition(view)    what keeps that seat from playing, such as being out (optional)
//   leftovers(view)    what a phone shows below the winner (optional)
//   ownGroups          the groups of buttons that `phone` and `actions` draw themselves, if any

import * as lastHand from "./last-hand.js";
import * as lastOne from "./last-one.js";
import * as lastWord from "./last-word.js";

export const games = { "last-word": lastWord, "last-one": lastOne, "last-hand-standing": lastHand };
