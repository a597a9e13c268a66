// Last One on the board and on a phone.

import { drawing, icon } from "../art.js";
import { h } from "../dom.js";
import { count, nameTag, shortName } from "../parts.js";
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

const SUITS = {
  hearts: "M12 22C5 16 1 12 1 7.5 1 1.5 9.5 0 12 6.5 14.5 0 23 1.5 23 7.5 23 12 19 16 12 22z",
  diamonds: "M12 0q4 7 9.5 12Q16 17 12 24 8 17 2.5 12 8 7 12 0z",
  spades: "M12 0c5 6 10.5 9 10.5 14 0 5-7 6.5-9.5 2.5q.5 4.5 3 7H8q2.5-2.5 3-7C8.5 20.5 1.5 19 1.5 14 1.5 9 7 6 12 0z",
  clubs: "M13 16.5q.5 4.5 3 7H8q2.5-2.5 3-7a5.3 5.3 0 1 1-3-7.2 5.3 5.3 0 1 1 8 0 5.3 5.3 0 1 1-3 7.2z",
  "": "M12 1l3.2 7.2 7.8.8-5.8 5.2 1.6 7.8-6.8-4-6.8 4 1.6-7.8L1 9l7.8-.8z",
};
const RANKS = { 1: "ace", 11: "jack", 12: "queen", 13: "king" };
const EFFECTS = { 0: "joker", 1: "reverse", 2: "draw", 3: "cover", 4: "attack", 8: "wild", 11: "skip" };
const PHASES = {
  deal: "Dealing",
  turn_up: "Turn up a card",
  attack: "Attack!",
  count: "Count your cards",
};
// What is asked of the player whose turn it is, and what the others are told.
const CHOICES = {
  suit: ["Which suit?", "is naming a suit"],
  joker: ["Name the joker", "is naming the joker"],
  cover: ["Cover the three", "may cover the three"],
};
const LARGE_HAND = 8;

export const urgent = ["last one", "draw", "pass"];
export const ownGroups = ["card", "suit", "name"];

const cardName = ({ rank, suit }) => (rank ? `${RANKS[rank] ?? rank} of ${suit}` : "joker");
const pip = (suit) =>
  h("svg.pip", { viewBox: "0 0 24 24", "aria-hidden": "true", "data-suit": suit }, h("path", { d: SUITS[suit] }));

function face(card) {
  const index = card.rank ? (RANKS[card.rank]?.[0].toUpperCase() ?? card.rank) : "?";
  const props = { role: "img", "aria-label": cardName(card), "data-suit": card.suit };
  return h(
    "span.card.face",
    props,
    h("span.index", h("b", index), pip(card.suit)),
    pip(card.suit),
    h("small", EFFECTS[card.rank]),
  );
}

const isShowdown = ({ board }) =>
  ["deal", "over"].includes(board.phase) && board.seats.some((seat) => seat.hand && !seat.held && !seat.out);

export function status(view) {
  const { phase, turn, attack } = view.board;
  const who = (name, you) => (name === view.you ? you : shortName(view, name));
  if (attack && view.you) {
    return `${who(attack.attacker, "You")} attack${attack.attacker === view.you ? "" : "s"} ${who(attack.target, "you")}!`;
  }
  if (CHOICES[phase]) return turn === view.you ? CHOICES[phase][0] : `${who(turn)} ${CHOICES[phase][1]}`;
  return isShowdown(view) && view.board.round ? "What was left" : (PHASES[phase] ?? turnLine(view));
}

export const condition = (view) => mySeat(view)?.out && "You're out of this game";

export function board(view, poll) {
  const seats = view.board.seats.map((each) => seat(view, each));
  const half = Math.ceil(seats.length / 2);
  // Clockwise: down the right side, then up the left.
  return h(
    ".last-one",
    h("ol.side.right", seats.slice(0, half)),
    h("ol.side.left", seats.slice(half)),
    poll || felt(view),
  );
}

function seat(view, each) {
  const { turn, attack, limit, dealer, phase } = view.board;
  const badge =
    (each.out && "Out") ||
    (each.name === attack?.target && "Under attack") ||
    (each.name === turn && !attack && !["deal", "count"].includes(phase) && "To play") ||
    (each.name === dealer && "Dealer");
  return h(
    "li.seat",
    seatProps(view, each),
    seatHeading(view, each.name),
    h("p.points", h("b", each.score), h("small", ` of ${limit}`)),
    fan(each, face),
    h(
      "p.held",
      !each.out && h("b", each.announced && each.held === 1 ? "Last one!" : held(each)),
      badge && h("span.badge", badge),
    ),
  );
}

function felt(view) {
  const { stock, pile, clockwise, round, attack } = view.board;
  const arrows = "M-44-16A47 47 0 0 1 36-30m-9-1 9 1-1-9M44 16A47 47 0 0 1-36 30m9 1-9-1 1 9";
  return h(
    "section.felt",
    { "aria-label": "The table" },
    h(
      "p.direction",
      h("span", { class: { backwards: !clockwise } }, drawing("arrows", "-56 -56 112 112", h("path", { d: arrows }))),
      `Round ${round} · ${clockwise ? "Clockwise" : "Anticlockwise"}`,
    ),
    attack
      ? chain(view)
      : h(
          ".piles",
          stack(stock, "left"),
          h(
            ".pile",
            !pile.length && h("span.card.gap"),
            pile.map((card, at) =>
              h(
                "span",
                {
                  key: cardKey(pile, at),
                  "aria-hidden": at < pile.length - 1 && "true",
                  vars: { tilt: ((card.rank * 7 + card.suit.length * 5) % 21) - 10 },
                },
                face(card),
              ),
            ),
          ),
        ),
    demand(view),
  );
}

function chain(view) {
  const { attacker, target, chain: cards } = view.board.attack;
  return h(
    ".attack",
    h("p", nameTag(view, attacker), icon("bolt"), "attacks", nameTag(view, target)),
    h(
      ".fan",
      cards.map((card) => h("span", { key: cardName(card) }, face(card))),
    ),
  );
}

/** What the next card must be. */
function demand(view) {
  const { top, suit, pile, phase, attack, needed, cost } = view.board;
  if (attack) return h("p.demand", needed ? `The ${cardName(needed)}, or draw ${cost}` : `Draw ${cost}`);
  if (!top || !["play", "cover"].includes(phase)) return null;
  const joker = !pile[pile.length - 1]?.rank && h("small", `The joker is the ${cardName(top)}`);
  return h("p.demand", suit ? [pip(suit), `Follow ${suit}`] : "Any card goes", joker);
}

export function results(view) {
  const seats = [...view.board.seats].sort((one, other) => one.score - other.score);
  const left = (each) => isShowdown(view) && each.hand?.length > 0 && fan(each, face);
  return standings(view, seats, (each) => count(each.score, "point"), left);
}

export function leftovers(view) {
  const row = ({ name, hand }) => h("li", { key: name }, nameTag(view, name), hand.map(face));
  const holding = view.board.seats.filter(({ hand }) => hand?.length);
  return isShowdown(view) && h("ul.leftovers", { "aria-label": "The cards that were left" }, holding.map(row));
}

export const standing = (view) => mySeat(view) && count(mySeat(view).score, "point");

const inGroup = (view, group) => view.buttons.filter((button) => button.group === group);

export function phone(view, tap) {
  const { pile, attack, turn } = view.board;
  const hand = mySeat(view)?.hand ?? [];
  const cardButton = (card, button, key) => {
    const props = { disabled: !button, "data-control": button?.id, onclick: () => tap(button) };
    return h("li", { key }, h("button.bare", props, face(card)));
  };
  const [playable, names] = [inGroup(view, "card"), inGroup(view, "name")];
  const playing = (card) => playable.find((button) => sameCard(button.cards[0], card));
  const classes = { choosing: playable.length > 0 || turn === view.you, large: hand.length > LARGE_HAND };
  return [
    h(
      ".now",
      { class: { mine: turn === view.you && !isShowdown(view) } },
      pile.length > 0 && face(pile[pile.length - 1]),
      h("div", h("h2", status(view)), attack?.attacker !== view.you && demand(view)),
    ),
    names.length > 0 &&
      h(
        "ul.hand.naming",
        { "aria-label": "What the joker may be" },
        names.map((button) => cardButton(button.cards[0], button, button.says)),
      ),
    names.length > 0 && h("h2.kicker", "Your hand"),
    leftovers(view) || [
      h(
        "ul.hand",
        { "aria-label": "Your hand", class: classes },
        hand.map((card, at) => cardButton(card, playing(card), cardKey(hand, at))),
      ),
      others(view, held),
    ],
  ];
}

export function actions(view, tap) {
  const suit = (button) =>
    h("button", { key: button.says, onclick: () => tap(button) }, pip(button.label), button.label);
  return h(".keypad.suits", inGroup(view, "suit").map(suit));
}
