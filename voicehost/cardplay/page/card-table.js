// What the card games share.

import { pawn, tint } from "../art.js";
import { h } from "../dom.js";
import { count, nameTag, seatOf, seatSign, shortName } from "../parts.js";

const MOST_BACKS = 14;

export const mySeat = (view) => view.board.seats.find((seat) => seat.name === view.you);
export const sameCard = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const cardBack = () => h("span.card.back");

/** Keys that stay with their cards as a hand changes, though a hand may hold twins. */
export const cardKey = (cards, at) =>
  `${JSON.stringify(cards[at])} ${cards.slice(0, at).filter((card) => sameCard(card, cards[at])).length}`;

export function seatHeading(view, name) {
  const seat = seatOf(view, name);
  return h("h2", pawn(seat), h("bdi.fit", shortName(view, name)), seatSign(seat));
}

export function seatProps(view, { name, out }) {
  return { key: name, vars: tint(seatOf(view, name).colour), class: { turn: name === view.board.turn && !out, out } };
}

/** A seat's cards: face up where this page may see them. */
export function fan({ hand, held }, face) {
  const cards = hand ? hand.map(face) : Array.from({ length: Math.min(held, MOST_BACKS) }, cardBack);
  return h(
    ".fan",
    cards.map((card) => h("span", card)),
  );
}

export const stack = (size, label) =>
  h(".stock", size > 0 ? cardBack() : h("span.card.gap"), h("p", h("b", size), ` ${label}`));

export function turnLine(view) {
  return view.board.turn === view.you ? "Your turn" : view.board.turn && `${shortName(view, view.board.turn)}'s turn`;
}

export const held = (seat) => count(seat.held, "card");

/** How the other players stand, for a phone with no board in sight. */
export function others(view, detail) {
  const row = (seat) => h("li", nameTag(view, seat.name), seat.out ? "out" : detail(seat));
  return h(
    "ul.others",
    { "aria-label": "The other players" },
    view.board.seats.filter(({ name }) => name !== view.you).map(row),
  );
}

/** The standings beside a winner. */
export function standings(view, seats, detail, cards = () => null) {
  const row = (seat) =>
    h(
      "li",
      { vars: tint(seatOf(view, seat.name).colour) },
      pawn(seatOf(view, seat.name)),
      h("bdi.fit", seat.name),
      cards(seat),
      h("b", detail(seat)),
    );
  return h("ol.players.standings", { "aria-label": "Standings" }, seats.map(row));
}
