// Sets up a game. The choices and their options all come from the host.

import { icon, lettering, pawn, qr, tint } from "./art.js";
import { namesDialog, openNames, takeList, teamSheets } from "./class.js";
import { h } from "./dom.js";
import { state } from "./link.js";
import { ownLists } from "./lists.js";
import { order } from "./orders.js";
import { TABLE, people, seatSign, textForm } from "./parts.js";

const MOST_SEGMENTS = 4;
const isHost = () => state.role === "host";
const choose = (name, value) => order("choice", { name, value });

export function lobby(view) {
  const { games, choices, can_paste } = view.lobby;
  const game = ({ value, label }) =>
    option("radio", "game", label, value === view.game, () => order("game", { name: value }));
  return h(
    ".lobby",
    { class: { crowd: namedPeople(view).length > TABLE } },
    h(
      "section.panel.rules",
      h("h2", "Game"),
      h("fieldset.games", { disabled: !isHost() }, h("legend.unseen", "Game"), games.map(game)),
      h(".choices", { tabindex: !isHost() && 0 }, choices.map(choice), can_paste && isHost() && ownLists()),
    ),
    players(view),
    h(
      ".launch",
      h("section.panel.join", invitation()),
      state.desk?.microphones.length > 0 && microphone(state.desk),
      isHost()
        ? h("button.start", { onclick: () => order("start") }, lettering("Start"))
        : h("p.aside-note", "To change the set-up, open the host's link from the terminal."),
    ),
  );
}

function option(type, name, label, checked, onchange) {
  return h(
    "label.option",
    { key: label },
    h("input", { type, name, checked, onchange }),
    h("span", icon("tick"), label),
  );
}

function choice({ name, label, options, value, many }) {
  const picked = many ? value.split(",").filter(Boolean) : [value];
  const toggled = (each) => (picked.includes(each) ? picked.filter((other) => other !== each) : [...picked, each]);
  // A flag may have set a value that is not among the usual ones.
  const all = [
    ...options,
    ...picked
      .filter((each) => !options.some((known) => known.value === each))
      .map((each) => ({ value: each, label: each })),
  ];
  const control =
    many || all.length <= MOST_SEGMENTS
      ? all.map((each) =>
          option(many ? "checkbox" : "radio", name, each.label, picked.includes(each.value), () =>
            choose(name, many ? toggled(each.value).join(",") : each.value),
          ),
        )
      : select(label, all, value, (chosen) => choose(name, chosen));
  return h(
    "fieldset.choice",
    { key: name, disabled: !isHost(), class: { many } },
    h("legend", label),
    h("div", control),
  );
}

function select(label, options, value, onPick, onfocus) {
  const item = (each) =>
    h("option", { key: each.value, value: each.value, selected: each.value === value }, each.label);
  return h(
    "select",
    { "aria-label": label, onfocus, onchange: (event) => onPick(event.target.value) },
    options.map(item),
  );
}

// After a win, the bots and any nameless teams are still seated, and newcomers are not yet.
const namedPeople = (view) => people(view).filter((seat) => !seat.is_team);

function players(view) {
  const { fewest, most, teams, team_colours } = view.lobby;
  const seats = namedPeople(view);
  const asSheets = seats.length > TABLE || (!seats.length && team_colours.length > 0);
  const row = ({ name }, at) =>
    playerRow(
      seats[at],
      teams.filter(([member]) => member === name).map(([, team]) => h("small.team", team)),
      isHost() &&
        at > 0 &&
        seatButton("raise", name, `Move ${name} up${teams.length ? ", into another team" : ""}`, icon("up")),
      isHost() && removeButton(name),
    );
  const onText = (name) => (name.includes(",") ? order("names", { text: name }) : order("seat", { name }));
  const clear = () => confirm("Take every name off the list?") && order("clear");
  const tally = seats.length > TABLE ? `${seats.length} of ${most}` : `${fewest} to ${most}`;
  const vacancies = Array.from({ length: Math.max(0, fewest - seats.length) }, () => h("li.vacant", "Empty seat"));
  return h(
    "section.panel.party",
    h(
      ".tools",
      h("h2", "Players", h("small", tally)),
      isHost() && seats.length > TABLE && h("button.quiet", { onclick: clear }, "Clear"),
      isHost() && most > TABLE && h("button.quiet", { onclick: openNames }, "Paste a class list…"),
    ),
    asSheets ? sheets(view, seats) : h("ul.players", seats.map(row), vacancies),
    asSheets && !seats.length && h("p.aside-note", "Teams can play without names: just start."),
    isHost() &&
      seats.length < most &&
      textForm({ name: "player", label: "Player's name", action: "Add", longest: 30, onText, onpaste: takeList }),
    isHost() && namesDialog(),
  );
}

function sheets(view, seats) {
  const { teams, team_colours } = view.lobby;
  const members = (team) => teams.filter(([, own]) => own === team).map(([name]) => name);
  const dealt = team_colours.map(([name, colour]) => ({ name, colour, members: members(name) }));
  const extras = (name) => [
    seatSign({ name }),
    isHost() &&
      h(
        "span.edit",
        state.room.taken.includes(name) && freeButton(name, icon("phone")),
        name !== seats[0].name && seatButton("raise", name, `Move ${name} up`, icon(teams.length ? "swap" : "up")),
        removeButton(name),
      ),
  ];
  const alone = seats.length > 0 && !teams.length;
  return teamSheets(view, alone ? [{ name: "", members: seats.map(({ name }) => name) }] : dealt, extras);
}

const seatButton = (what, name, label, content) =>
  h("button.quiet", { key: what, "aria-label": label, title: label, onclick: () => order(what, { name }) }, content);

const freeButton = (name, content) => seatButton("free", name, `Free ${name}'s seat for another phone`, content);

export const removeButton = (name, content = icon("cross")) => seatButton("unseat", name, `Remove ${name}`, content);

export const waitingRow = (waiting) => playerRow(waiting, removeButton(waiting.name));

/** `extras` follow the name. The host can free a seat whose phone is lost or was the wrong person's. */
export function playerRow(seat, ...extras) {
  const { name } = seat;
  const freeable = isHost() && state.room.taken.includes(name);
  return h(
    "li",
    { key: name, vars: tint(seat.colour) },
    pawn(seat),
    h("bdi.fit", name),
    freeable ? freeButton(name, [seatSign(seat), "Free"]) : seatSign(seat),
    extras,
  );
}

export const phoneButton = (style) =>
  h(`button.${style}`, { onclick: () => order("phones") }, icon("phone"), "Let phones join");

export function invitation() {
  if (!state.invitation) {
    return [
      h("h2", "Phones"),
      h("p", "Phones and other screens can join over your Wi-Fi. For now, only this computer can."),
      isHost() && phoneButton("plain"),
    ];
  }
  const { qr: rows, address, code } = state.invitation;
  return [
    h("h2", "Scan to join"),
    qr(rows),
    h("p.address", "or open ", h("b", `${address}/join`)),
    h("p.code", "Code ", h("b", code)),
  ];
}

function microphone({ microphones, microphone: chosen }) {
  const options = microphones.map((name) => ({ value: name, label: name }));
  const level = state.level ?? 0;
  const meter = {
    role: "meter",
    "aria-label": "Microphone level",
    "aria-valuemin": 0,
    "aria-valuemax": 100,
    "aria-valuenow": level,
  };
  return h(
    "section.panel.microphone",
    h("h2", "Microphone", h("small", level > 90 ? "too loud" : level > 35 ? "I hear you" : "say something")),
    select(
      "Microphone",
      options,
      chosen,
      (name) => order("microphone", { name }),
      () => order("microphones"),
    ),
    h(".meter", { ...meter, vars: { level } }),
  );
}
