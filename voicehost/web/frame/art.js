// Everything that is drawn. The big letters are strokes of our own, so that they look the same on every screen.

import { h } from "./dom.js";

const RING = "M6.5 0a6.5 7 0 0 0 0 14a6.5 7 0 0 0 0-14z";
const GLYPHS = {
  A: [11, "M0 14 5.5 0 11 14M2 10h7"],
  B: [9, "M0 0v14h5a3.7 3.7 0 0 0 0-7.4H0h4.4a3.3 3.3 0 0 0 0-6.6z"],
  C: [11, "M11 1.6A6.8 7 0 1 0 11 12.4"],
  D: [11, "M0 0v14h4a7 7 0 0 0 0-14z"],
  E: [8, "M8 0H0v14h8M0 7h6.5"],
  F: [8, "M8 0H0v14M0 7h6.5"],
  G: [12.5, "M11 1.5A6.8 7 0 1 0 12.3 11.2V7.6H7.5"],
  H: [10, "M0 0v14M10 0v14M0 7h10"],
  I: [5, "M0 0h5M2.5 0v14M0 14h5"],
  J: [8, "M3 0h5v10a4 4 0 0 1-8 0"],
  K: [10, "M0 0v14M9 0 0 8.5M3.6 5.6 10 14"],
  L: [7.5, "M0 0v14h8"],
  M: [13, "M0 14V0l6.5 10L13 0v14"],
  N: [10.5, "M0 14V0l10.5 14V0"],
  O: [13, RING],
  P: [9, "M0 14V0h4.8a4.2 4.2 0 0 1 0 8.4H0"],
  Q: [13, `${RING}M8 9.5l5 5`],
  R: [9.5, "M0 14V0h4.8a4 4 0 0 1 0 8H0M4.8 8l4.7 6"],
  S: [9, "M8.4 1.3C6-.8.4-.6.4 3.5.4 8 9 5.6 9 10.4 9 14.8 2.6 14.8 0 12.3"],
  T: [10, "M-.5 0h11M5 0v14"],
  U: [10, "M0 0v9a5 5 0 0 0 10 0V0"],
  V: [11, "M0 0l5.5 14L11 0"],
  W: [17, "M0 0l4 14 4.5-12L13 14l4-14"],
  X: [10, "M0 0l10 14M10 0 0 14"],
  Y: [11, "M0 0l5.5 8L11 0M5.5 8v6"],
  Z: [10, "M0 0h10L0 14h10"],
  "!": [0.5, "M.2 0v8.5M.2 14v.01"],
  "?": [8, "M0 2.5C1-1.2 8-1 8 3.4 8 6.5 4 6 4 9M4 14v.01"],
  "'": [0, "M0 0v3"],
  " ": [2, ""],
};

export const unseen = (text) => h("span.unseen", text);
export const drawing = (selector, box, ...shapes) =>
  h(`svg.${selector}`, { viewBox: box, "aria-hidden": "true" }, shapes);

/** Text in our own capitals, or in the system's where we lack one of its signs. */
export function lettering(text) {
  const glyphs = [...text.toUpperCase()].map((sign) => GLYPHS[sign]);
  if (!glyphs.every(Boolean)) return h("span.unlettered", text);
  let x = 0;
  const strokes = glyphs.map(([width, d]) => {
    const stroke = h("path", { d, transform: `translate(${x})` });
    x += width + 5;
    return stroke;
  });
  return [drawing("lettering", `-2 -2 ${x - 1} 19`, h("g.shade", strokes), h("g", strokes)), unseen(text)];
}

const ICONS = {
  tick: "M5 13l5 5 9-12",
  cross: "M6 6l12 12M18 6 6 18",
  query: "M8 8c0-5 8-5 8 0 0 3-4 3-4 6M12 19v.1",
  again: "M5 5v5h5M5.5 10a7 7 0 1 1 0 5",
  clock: "M12 4a8 8 0 1 0 .01 0M12 8v4l3 2",
  star: "M12 3l2.7 6 6.3.7-4.7 4.3 1.3 6.5L12 17.2l-5.6 3.3L7.7 14 3 9.7 9.3 9z",
  microphone: "M9.5 6a2.5 2.5 0 0 1 5 0v5a2.5 2.5 0 0 1-5 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 18v3",
  phone: "M5 2h7a3 3 0 0 1 3 3v14a3 3 0 0 1-3 3H5a3 3 0 0 1-3-3V5a3 3 0 0 1 3-3zM2 16h13M20 7a8 8 0 0 1 0 10",
  asleep: "M19 14A8 8 0 1 1 10 4a7 7 0 0 0 9 10z",
  bot: "M5 9h14v11H5zM12 9V4M9 14v.1M15 14v.1",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  up: "M12 20V5l-6 6M12 5l6 6",
  bolt: "M14 2 5 14h6l-1 8 9-12h-6z",
  knife: "M3 21l6-6M8 12l5 5c4-3 8-8 8-14-4 2-8 6-11 11",
  bandage: "M4 14 14 4a4.2 4.2 0 0 1 6 6L10 20a4.2 4.2 0 0 1-6-6zM7.5 10.5l6 6M10.5 7.5l6 6",
  trap: "M3 9a9 10 0 0 0 18 0l-3 4-3-4-3 4-3-4-3 4zM7 21h10M7 3l1 2M17 3l-1 2M12 2v2",
  ring: "M12 5a7 7 0 1 0 .01 0",
};

export const icon = (name) => drawing("icon", "0 0 24 24", h("path", { d: ICONS[name] }));

export const tint = (colour) => ({ tint: `var(--${colour ?? "white"})` });

/** A pawn bears its owner's initial, so that its colour is not all that tells it apart. */
export function pawn({ name, colour }) {
  const body = "M14.5 19C14 27 6 32 5 41a3 3 0 0 0 3 3h24a3 3 0 0 0 3-3c-1-9-9-14-9.5-22a9.5 9.5 0 1 0-11 0z";
  return h(
    "svg.pawn",
    { viewBox: "2 0 36 47", "aria-hidden": "true", vars: tint(colour) },
    h("path.body", { d: body }),
    h("path.gleam", { d: "M14.5 10a6 6 0 0 1 4-4.5" }),
    h("text", { x: 20, y: 40 }, [...name][0].toUpperCase()),
  );
}

export function qr(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const box = `-3 -3 ${rows.length + 6} ${rows.length + 6}`;
  const props = { viewBox: box, role: "img", "aria-label": "QR code to join with a phone" };
  return h("svg.qr", props, h("path", { d: squares.join("") }));
}

export function confetti() {
  const colours = ["red", "blue", "green", "yellow", "purple", "orange", "pink"];
  const flake = (_, n) =>
    h("i", { vars: { ...tint(colours[n % 7]), x: (n * 61.8) % 100, y: ((n * n * 37) % 101) / 101 } });
  return h(".confetti", { "aria-hidden": "true" }, Array.from({ length: 42 }, flake));
}
