// What the board and the phones both show.

import { icon, lettering, pawn, tint, unseen } from "./art.js";
import { h, render } from "./dom.js";
import { fitTexts } from "./fit.js";
import { connect, remember, state } from "./link.js";
import { guardButtons } from "./taps.js";

export const TABLE = 8; // people. More are a class

/** A class's team has its members' colour. */
export const seatOf = (view, name) =>
  view.seats.find((seat) => seat.name === name) ?? {
    name,
    colour: view.seats.find(({ team }) => team === name)?.colour ?? "white",
  };
export const unseated = (view) => view.waiting.filter(({ name }) => !view.seats.some((seat) => seat.name === name));
export const people = (view) => [...view.seats.filter(({ bot }) => !bot), ...unseated(view)];
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const listed = (names) => [names.slice(0, -1).join(", "), names[names.length - 1]].filter(Boolean).join(" and ");
export const named = (names) => (names.length > TABLE ? count(names.length, "player") : listed(names));

const SHORT_NAME = 14; // letters
const SHORTENINGS = [
  (name) => name.split(" ")[0],
  (name) => name.replace(/ (?:.* )?(\S)\S*$/u, " $1."),
  (name) => `${[...name].slice(0, 6).join("")}…${[...name].slice(-7).join("")}`,
];

/** For a tight place, or `always`. Unlike a name that is merely cut off, it is never the same as another player's. */
export function shortName(view, name, always = false) {
  const others = view.seats.map((seat) => seat.name).filter((other) => other !== name);
  const serves = (shorten) =>
    shorten(name).length <= SHORT_NAME && others.every((other) => shorten(other) !== shorten(name));
  const fits = name.length <= SHORT_NAME;
  if (fits && !(always && / \D{3,}$/u.test(name))) return name;
  return SHORTENINGS.slice(0, fits ? -1 : undefined).find(serves)?.(name) ?? name;
}

export const nameTag = (view, name, text = shortName(view, name)) =>
  h("bdi.tag", { vars: tint(seatOf(view, name).colour) }, text);

export function seatSign({ name, bot, away }) {
  if (bot) return h("span.sign", icon("bot"), unseen("a bot"));
  if (away) return h("span.sign", icon("clock"), unseen("sitting out"));
  if (!state.room.taken.includes(name)) return null;
  const awake = state.room.present.includes(name);
  return h("span.sign", icon(awake ? "phone" : "asleep"), unseen(awake ? "has a phone" : "phone asleep"));
}

export function poll(view) {
  const voter = (name, voted) =>
    h(
      "li",
      { key: name, class: { voted } },
      nameTag(view, name, name),
      icon(voted ? "tick" : "clock"),
      unseen(voted ? "has voted" : "yet to vote"),
    );
  const { question, voted, waiting } = view.poll;
  return h(
    "section.poll.paper",
    h("p.kicker", "The table decides"),
    h("h2.fit", question),
    voted.length + waiting.length > TABLE
      ? h("p.turnout", icon("tick"), `${voted.length} of ${voted.length + waiting.length} have voted`)
      : h(
          "ul.fit",
          voted.map((name) => voter(name, true)),
          waiting.map((name) => voter(name, false)),
        ),
  );
}

export function champions(view) {
  const teams = [...new Set(view.winners.map((name) => seatOf(view, name).team))];
  const team = teams.length === 1 && teams[0];
  const winning = team ? `${team} win!` : `${named(view.winners)} ${view.winners.length > 1 ? "win" : "wins"}!`;
  const line = view.headline || winning;
  const members = view.winners.filter((name) => name !== team).map((name) => shortName(view, name, true));
  return h(
    ".champions",
    { class: { side: Boolean(team) && members.length > 0 } },
    h(
      ".podium",
      (team ? teams : view.winners).map((name) => pawn(seatOf(view, name))),
    ),
    h("h2.fit", line.length <= 16 ? lettering(line) : line),
    team && members.length > 0 && h("p.members.fit", listed(members)),
  );
}

/** A one-line form, which empties when it is sent. */
export function textForm({ name, label, action, longest, onText, onpaste, placeholder = label }) {
  const onsubmit = (event) => {
    event.preventDefault();
    const text = event.target.elements[name].value.trim();
    event.target.reset();
    if (text) onText(text);
  };
  const field = {
    name,
    placeholder,
    onpaste,
    "aria-label": label,
    maxlength: longest,
    autocomplete: "off",
    enterkeyhint: "send",
  };
  return h("form.line", { key: name, onsubmit }, h("input", field), h("button", action));
}

function door() {
  const onText = (code) => {
    remember("code", code);
    connect();
  };
  return h(
    "main.door",
    h("h1", lettering("voicehost")),
    state.refused === null
      ? h("p", "Looking for the game…")
      : [
          h("p", "Type the room code that the host's screen shows."),
          textForm({ name: "code", label: "Room code", action: "Join", longest: 30, onText }),
          h("p.warning", { role: "alert" }, state.refused),
        ],
  );
}

/** Draws `content` once the page has been let in, and reads the host's new lines to a screen reader. */
export function show(content) {
  const admitted = state.view && state.refused === null;
  const trouble = admitted && (state.online ? state.problem : "Lost the host. Trying again…");
  document.title = admitted ? `${state.view.title} · voicehost` : "voicehost";
  render(
    document.getElementById("page"),
    admitted ? content(state.view) : door(),
    h(".toasts", { role: "alert" }, trouble && h("p", { key: trouble }, trouble)),
  );
  fitTexts();
  for (const node of document.querySelectorAll(".reveal")) {
    if (!node.revealed) node.scrollIntoView({ block: "nearest" });
    node.revealed = true;
  }
  guardButtons();
  if (admitted) render(document.getElementById("spoken"), numbered(state.view.captions));
}

let log = [];

/** Keeps each line's element as the captions scroll, so that a screen reader reads only what is new. */
function numbered(captions) {
  const last = log[log.length - 1]?.number ?? 0;
  let kept = Math.min(log.length, captions.length);
  while (kept && !log.slice(-kept).every(({ text }, at) => text === captions[at])) kept--;
  log = captions.map((text, at) => ({ text, number: last - kept + at + 1 }));
  return log.map(({ text, number }) => h("p", { key: number }, text));
}
