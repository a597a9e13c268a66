// Last Hand Standing on the board and on a phone.

import { icon, tint, unseen } from "../art.js";
import { h } from "../dom.js";
import { state, update } from "../link.js";
import { count, listed, seatOf } from "../parts.js";
import {
  cardKey,
  fan,
  held,
  mySeat,
  others,
  sameCard,
  seatHeading,
  seatProps,
  stack,
  standings,
  turnLine,
} from "../cardplay/card-table.js";

const KINDS = {
  knife: { colour: "red", sign: "knife" },
  bandage: { colour: "blue", sign: "bandage" },
  "stun gun": { colour: "purple", sign: "bolt" },
  trap: { colour: "yellow", sign: "trap" },
  white: { colour: "white", sign: "ring" },
};
// Where each finger meets the palm, its lean in degrees, and its length.
const FINGERS = [
  { name: "thumb", x: 38, y: 108, lean: -48, length: 50 },
  { name: "index", x: 43, y: 76, lean: -9, length: 60 },
  { name: "middle", x: 61, y: 73, lean: -1, length: 66 },
  { name: "ring", x: 79, y: 76, lean: 7, length: 61 },
  { name: "little", x: 95, y: 84, lean: 17, length: 51 },
];
const PIPS = ["4", "08", "048", "0268", "02468", "023568"]; // places in a grid of nine

export const urgent = ["pass", "roll"];
export const ownGroups = ["number", "tool"];

const cardName = ({ kind, number }) => `${kind} ${number}`;

function face({ kind, number }) {
  const props = { role: "img", "aria-label": cardName({ kind, number }), vars: tint(KINDS[kind].colour) };
  return h("span.card.tool", props, h("span.index", h("b", number)), icon(KINDS[kind].sign), h("small", kind));
}

function hand({ fingers }, deadly) {
  const finger = ({ x, y, lean, length }, at) =>
    h(
      "g",
      { transform: `translate(${x} ${y}) rotate(${lean})` },
      h(
        "g.finger",
        { class: { down: !fingers.includes(at + 1), doomed: deadly === at + 1 }, vars: { length } },
        h("rect", { x: -8.5, y: -length, width: 17, height: fingers.includes(at + 1) ? length + 8 : 24, rx: 8.5 }),
        h("text", { y: 15 - length }, at + 1),
      ),
    );
  const up = fingers.length
    ? `Fingers up: ${listed(fingers.map((number) => FINGERS[number - 1].name))}`
    : "No fingers up";
  return h(
    "svg.palm",
    { viewBox: "-6 2 128 142", role: "img", "aria-label": up },
    FINGERS.map(finger),
    h("path.flesh", { d: "M35 72q26-11 52 0l17 9q2 28-12 43v16H46v-16Q30 112 35 72z" }),
    h("path.crease", { d: "M52 96q20 8 38-2M48 102q10 6 12 17" }),
  );
}

function die(view) {
  const { die: value, active } = view.board;
  const pip = (place) => h("circle", { cx: 25 + (place % 3) * 25, cy: 25 + Math.floor(place / 3) * 25, r: 9 });
  const props = {
    key: `${active} ${value}`,
    viewBox: "0 0 100 100",
    role: "img",
    "aria-label": value ? `The die shows ${value}` : "The die is yet to be rolled",
  };
  return h("svg.die", props, [...(PIPS[value - 1] ?? "")].map(pip));
}

export function status(view) {
  return view.board.phase === "tools" ? "Any tools?" : turnLine(view);
}

export function board(view, poll) {
  const { deadly, sum, pile, seats } = view.board;
  const marker = ({ name }, at) =>
    h(
      "li",
      { class: { chosen: deadly === at + 1 }, "aria-hidden": deadly !== at + 1 && "true" },
      h("b", at + 1),
      h("small", name),
    );
  return h(
    ".last-hand",
    poll ||
      h(
        "section.felt",
        { "aria-label": "The table" },
        die(view),
        h("p.sum.fit", { key: sum }, sum),
        h(".deadly", h("p.kicker", "Deadly Number", !deadly && unseen(": none yet")), h("ol", FINGERS.map(marker))),
        stack(pile, "left"),
      ),
    h(
      "ol.side",
      seats.map((each) => seat(view, each)),
    ),
  );
}

function seat(view, each) {
  const badge = each.out ? "Out" : each.stunned ? "Stunned" : each.name === view.board.turn && "To play";
  return h(
    "li.seat",
    seatProps(view, each),
    seatHeading(view, each.name),
    hand(each, view.board.deadly),
    fan(each, face),
    h("p.held", !each.out && h("b", held(each)), badge && h("span.badge", badge)),
  );
}

export function results(view) {
  const seats = [...view.board.seats].sort((one, other) => other.fingers.length - one.fingers.length);
  return standings(view, seats, (each) => count(each.fingers.length, "finger"));
}

export const standing = (view) => mySeat(view) && count(mySeat(view).fingers.length, "finger");

export function condition(view) {
  const me = mySeat(view);
  return me?.out ? "You're out of this game" : me?.stunned && "You're stunned, and miss your next turn";
}

export function phone(view, tap) {
  const { deadly, sum, turn } = view.board;
  const me = mySeat(view);
  const cards = me?.hand ?? [];
  const tools = view.buttons.filter(({ group }) => group === "tool");
  const usesOf = (card) => tools.filter((button) => sameCard(button.cards[0], card));
  if (state.aim && !usesOf(state.aim.card).length) state.aim = null;
  const cardButton = (card, at) => {
    const props = {
      disabled: !usesOf(card).length,
      "aria-pressed": String(sameCard(card, state.aim?.card)),
      onclick: () => update({ aim: { card } }),
    };
    return h("li", { key: cardKey(cards, at) }, h("button.bare", props, face(card)));
  };
  const ways = view.buttons.filter(({ group }) => group === "number");
  if (!ways.length) state.number = null;
  return [
    h(
      ".now",
      { class: { mine: turn === view.you || tools.length > 0 } },
      die(view),
      h(
        "div",
        h("h2", status(view)),
        h("p.demand", deadly ? [h("span", `Deadly Number ${deadly}`), h("br"), sum] : "No Deadly Number yet"),
      ),
      me && hand(me, deadly),
    ),
    h("ul.hand.tools", { "aria-label": "Your hand", class: { choosing: tools.length > 0 } }, cards.map(cardButton)),
    state.aim && aiming(view, usesOf(state.aim.card), tap),
    ways.length > 0 && making(view, ways, tap),
    others(view, ({ fingers, stunned }) => `${count(fingers.length, "finger")}${stunned ? ", stunned" : ""}`),
  ];
}

/** A number is made in two taps: the number, and then which cards to spend on it. */
function making(view, ways, tap) {
  const waysTo = (number) => ways.filter(({ finger }) => finger === number);
  const number = ({ name }, at) => {
    const props = {
      disabled: !waysTo(at + 1).length,
      "aria-pressed": String(state.number === at + 1),
      onclick: () => update({ number: at + 1 }),
    };
    return h("button.plain.making", props, h("b", at + 1), " ", h("small", name));
  };
  const way = (button) =>
    h(
      "button.making",
      { key: button.says, onclick: () => tap(button) },
      h("b", button.label),
      " ",
      h("small", `with ${listed(button.cards.map(cardName))}`),
    );
  const victims = view.board.seats.filter(({ name, fingers }) => name !== view.you && fingers.includes(state.number));
  return h(
    "section.aiming",
    h("h2.kicker", "Make a number"),
    h(".keypad.numbers.reveal", FINGERS.map(number)),
    state.number && [
      h(
        "p.demand",
        victims.length
          ? `That takes a finger from ${listed(victims.map(({ name }) => name))}.`
          : "Nobody else has that finger up.",
      ),
      h(".keypad.reveal", { key: state.number }, waysTo(state.number).map(way)),
    ],
  );
}

/** A tool is played in up to three taps: the card, a player, and a finger. */
function aiming(view, uses, tap) {
  const play = (button) => {
    tap(button);
    update({ aim: null });
  };
  const at = (name) => uses.filter((button) => button.target === name);
  const player = (name) => {
    const onclick = () => (at(name)[0].finger ? update({ aim: { ...state.aim, target: name } }) : play(at(name)[0]));
    return h(
      "button.plain",
      { key: name, "aria-pressed": String(name === state.aim.target), vars: tint(seatOf(view, name).colour), onclick },
      name,
    );
  };
  const finger = (button) =>
    h(
      "button",
      { key: button.says, onclick: () => play(button) },
      `${button.finger} ${FINGERS[button.finger - 1].name}`,
    );
  const fingers = at(state.aim.target);
  return h(
    "section.aiming",
    h("h2.kicker", `Use the ${state.aim.card.kind} on`),
    h(".keypad.reveal", { key: cardName(state.aim.card) }, [...new Set(uses.map(({ target }) => target))].map(player)),
    fingers.length > 0 && [h("h2.kicker", "Which finger?"), h(".keypad.fingers.reveal", fingers.map(finger))],
  );
}
