// Round Robin on the board and on a phone.

import { icon, pawn, tint, unseen } from "../art.js";
import { h } from "../dom.js";
import { count, shortName } from "../parts.js";
import { ring } from "./ring.js";

const VERDICTS = {
  good: { sign: "tick", label: "", mood: "good" },
  unlisted: { sign: "query", label: "not on the list", mood: "unsure" },
  closed: { sign: "cross", label: "letter gone", mood: "bad" },
  no_letter: { sign: "cross", label: "no such letter", mood: "bad" },
  voted_out: { sign: "cross", label: "voted out", mood: "bad" },
  wrong: { sign: "cross", label: "wrong", mood: "bad" },
  missed: { sign: "cross", label: "missed", mood: "bad" },
};
const IN_A_COLUMN = 10; // sides
const sideOf = (view, name) => view.board.sides.find((side) => side.name === name);
const ownSide = (view) => view.board.sides.find(({ members }) => members.includes(view.you));

export function status(view) {
  const { next, round_winner: winner, alone, sides } = view.board;
  if (view.moment === "vote") return "Vote";
  if (winner) return `Round to ${shortName(view, winner)}!`;
  return !alone && next && sides.length > 2 && `Next: ${shortName(view, next)}`;
}

export function board(view, poll) {
  const { clues, alone } = view.board;
  return h(
    ".robin",
    { class: { clues, crowded: view.board.sides.length > IN_A_COLUMN } },
    h(".robin-cards", poll || [card(view), words(view, clues ? 2 : 4)]),
    ring(view, sideOf(view, view.board.turn ?? view.board.round_winner)),
    alone ? tally(view) : sides(view),
  );
}

function card({ board: { subject, clue } }) {
  return h(
    "section.robin-card.paper",
    { key: clue || subject },
    h("p.kicker", h("bdi", clue ? subject : "The subject")),
    h("h2.fit", clue || subject || "Get ready…"),
  );
}

function words(view, most) {
  const bubble = ({ text, verdict, side }) => {
    const { sign, label, mood } = VERDICTS[verdict];
    return h(
      "li",
      { key: `${text} ${verdict}`, "data-mood": mood, vars: tint(sideOf(view, side)?.colour) },
      h("span.robin-verdict", icon(sign)),
      h("b.fit", text),
      label ? h("small", label) : !view.board.alone && h("bdi.tag", shortName(view, side)),
    );
  };
  const props = { "aria-label": "The latest words", "aria-live": "polite" };
  return h("ol.robin-words", props, view.board.words.slice(-most).map(bubble));
}

function sides(view) {
  const { sides: all, turn, rounds } = view.board;
  const columns = Math.min(2, Math.ceil(all.length / IN_A_COLUMN));
  const isOut = ({ out }) => out && !view.winners.length;
  // A class has a screen of its own for its teams.
  const members = ({ name, members: names }) =>
    !view.is_class && names[0] !== name && h("small", names.map((each) => shortName(view, each)).join(", "));
  const row = (side) =>
    h(
      "li",
      { key: side.name, class: { now: side.name === turn, out: isOut(side) }, vars: tint(side.colour) },
      columns === 1 && pawn(side),
      h(".robin-who", h("bdi.fit", columns > 1 ? shortName(view, side.name) : side.name), members(side)),
      isOut(side) && unseen("is out"),
      stars(side.wins, columns === 1 && rounds <= 5 ? rounds : side.wins),
    );
  const vars = { columns, rows: Math.ceil(all.length / columns) };
  return h("ol.robin-sides", { "aria-label": "Rounds won", class: { crowd: columns > 1 }, vars }, all.map(row));
}

function stars(wins, shown) {
  const star = (_, at) => h("i", { class: { won: at < wins } }, icon("star"));
  const drawn = shown > 5 ? [wins, star(0, 0)] : Array.from({ length: shown }, star);
  return h("span.robin-stars", drawn, unseen(`${count(wins, "round")} won`));
}

function tally({ board: { score, best, ring: places } }) {
  const figure = (label, value, of) => h("li.panel", h("p.kicker", label), h("p", h("b", { key: value }, value), of));
  return h("ul.robin-tally", figure("Score", score, ` of ${places.length}`), best > 0 && figure("Earlier best", best));
}

function missed(view) {
  const all = view.board.missed;
  const entry = ({ word, definition }) => h("li", h("b", word), all.length <= 8 && h("span", definition));
  return h(
    "section.robin-missed.paper",
    h("p.kicker", "Missed words"),
    h("ul.fit", { class: { many: all.length > 8 } }, all.map(entry)),
  );
}

export function results(view) {
  const { alone, missed: all } = view.board;
  const left = all.length > 0 && missed(view);
  return h(".robin-results", alone ? [tally(view), left || ring(view)] : left || sides(view));
}

export function standing(view) {
  const [mine, { alone, score, rounds }] = [ownSide(view), view.board];
  if (!mine) return "";
  const team = mine.name === view.you ? "" : `${mine.name}: `;
  return alone ? `Score ${score}` : `${team}${mine.wins} of ${count(rounds, "round")}`;
}

export function condition(view) {
  const [mine, { turn, next }] = [ownSide(view), view.board];
  if (!mine || !turn) return "";
  if (mine.name === turn) return "Your turn!";
  return mine.out ? "You're out of this round" : mine.name === next ? "You're next" : "";
}

export const phone = (view) =>
  h(".robin", card(view), ring(view, sideOf(view, view.board.turn ?? view.board.round_winner)), words(view, 1));

export const leftovers = (view) => view.board.missed.length > 0 && missed(view);
