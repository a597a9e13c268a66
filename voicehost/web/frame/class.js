// A class on the board: its list of names, and who is in which team.

import { pawn, tint } from "./art.js";
import { h } from "./dom.js";
import { state, update } from "./link.js";
import { order } from "./orders.js";
import { shortName } from "./parts.js";

const COLUMNS = 4;
const WIDEST = 6; // teams in a row, on the whole board

/** Each team is a name, a colour and its members. In the lobby, `extras` gives what follows a member's name. */
export function teamSheets(view, teams, extras) {
  const across = teams.length > (extras ? COLUMNS : WIDEST) ? Math.ceil(teams.length / 2) : teams.length;
  const largest = Math.max(...teams.map(({ members }) => members.length));
  const columns = largest > 6 ? Math.floor(COLUMNS / across) || 1 : 1;
  const lines = Math.ceil(teams.length / across) * (Math.ceil(largest / columns) + 2);
  const member = (name) =>
    h("li", { key: name, title: name }, h("bdi.fit", shortName(view, name, true)), extras?.(name));
  const sheet = (team) =>
    h(
      "li",
      { key: team.name, vars: tint(team.colour), class: { nameless: !largest } },
      team.name && h("h3", pawn(team), h("span.fit", team.name)),
      largest > 0 && h("ul", team.members.map(member)),
    );
  return h("ul.sheets", { vars: { across, columns, lines } }, teams.map(sheet));
}

/** Of the game that is on. A class without teams is one sheet with no heading. */
export function teamsIn({ seats }) {
  const leaders = seats.filter((seat, at) => seats.findIndex(({ team }) => team === seat.team) === at);
  const members = (name) => seats.filter((seat) => seat.team === name && !seat.is_team).map((seat) => seat.name);
  if (!seats.some(({ team }) => team)) return [{ name: "", members: seats.map(({ name }) => name) }];
  return leaders.map(({ team, colour }) => ({ name: team, colour, members: members(team) }));
}

const dialog = () => document.querySelector("dialog.names");
export const openNames = () => dialog().open || dialog().showModal();

/** The list stays in its box until it has been accepted. */
async function send(form) {
  if (!(await order("names", { text: form.elements.text.value }, (namesProblem) => update({ namesProblem })))) {
    openNames();
    return;
  }
  form.reset();
  dialog().close();
}

/** A one-line box would run the lines of a list together, and cut it short. */
export function takeList(event) {
  const text = event.clipboardData.getData("text");
  if (!/[\n\r,;\t]/.test(text.trim())) return;
  event.preventDefault();
  const form = dialog().querySelector("form");
  form.elements.text.value = text;
  send(form);
}

export function namesDialog() {
  const cured = () => state.namesProblem && update({ namesProblem: "" });
  const onsubmit = (event) => {
    event.preventDefault();
    send(event.target);
  };
  return h(
    "dialog.panel.names",
    { "aria-label": "Paste a class list", onclose: cured },
    h(
      "form",
      { onsubmit, oninput: cured },
      h("h2", "Paste a class list"),
      h("label", "Names, one on each line or with commas", h("textarea", { name: "text", rows: 12, required: true })),
      h("p.warning", { role: "alert" }, state.namesProblem),
      h(
        ".actions",
        h("button.plain", { type: "button", onclick: () => dialog().close() }, "Cancel"),
        h("button", "Add players"),
      ),
    ),
  );
}
