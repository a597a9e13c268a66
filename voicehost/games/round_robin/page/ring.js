// The ring of letters, around the clock.

import { drawing, icon, lettering, tint, unseen } from "../art.js";
import { h } from "../dom.js";
import { shortName } from "../parts.js";

const HURRY = 3; // seconds
const SIGNS = { closed: "tick", missed: "cross" };

/** `side` is whose turn it is, or who has won the round. */
export function ring(view, side) {
  const places = view.board.ring;
  const place = ({ letter, state, colour }, at) =>
    h(
      "li",
      { key: at, "data-state": state, vars: { at, ...tint(colour) } },
      h(".robin-tile", { key: state }, SIGNS[state] ? icon(SIGNS[state]) : lettering(letter || "?")),
      SIGNS[state] && unseen(`${letter} ${state}`),
    );
  return h(
    "section.robin-ring",
    { class: { clues: view.board.clues }, vars: { places: Math.max(places.length, 1), ...tint(side?.colour) } },
    h(".robin-groove"),
    h("ol", { "aria-label": "The ring" }, places.map(place)),
    middle(view, side),
  );
}

function middle(view, side) {
  const { turn, left, seconds, running, alone, subject } = view.board;
  if (!turn) {
    const name = view.winners.length ? subject : side && shortName(view, side.name);
    return h(".robin-clock.resting", h("span.robin-star", icon("star")), name && h("p.robin-name.fit", name));
  }
  // The arc is on its way to the next whole second.
  const share = Math.min(1, Math.max(0, (left - (running ? 1 : 0)) / seconds));
  return h(
    ".robin-clock",
    { role: "timer", class: { running, hurry: left <= HURRY }, vars: { share } },
    drawing("robin-arc", "-50 -50 100 100", h("circle", { r: 46 }), h("circle.left", { r: 46, pathLength: 1 })),
    !alone && h("p.robin-name.fit", { key: turn }, shortName(view, turn)),
    h("p.robin-seconds", left, unseen(" seconds")),
  );
}
