// The TV's page: a frame around whichever game is on.

import { confetti, icon, lettering, qr } from "./art.js";
import { keepAwake } from "./awake.js";
import { teamSheets, teamsIn } from "./class.js";
import { h } from "./dom.js";
import { games } from "./games.js";
import { connect, recall, remember, start, state, update } from "./link.js";
import { invitation, lobby, phoneButton, playerRow, removeButton, waitingRow } from "./lobby.js";
import { order } from "./orders.js";
import { champions, named, poll, shortName, show, unseated } from "./parts.js";

function board(view) {
  if (!view.lobby) state.settingUp = false;
  const inLobby = view.lobby && (!view.winners.length || state.settingUp);
  return h(
    ".frame",
    { "data-moment": view.moment, "data-game": view.game },
    h(
      "header",
      h("div", h("h1", lettering(view.title)), !inLobby && queue(view)),
      !inLobby && status(view),
      controls(view, inLobby),
    ),
    h("main", inLobby ? lobby(view) : stage(view)),
    h("footer", speech(view), !inLobby && view.moment !== "phones" && corner()),
  );
}

/** Those who are waiting to play, by when they will. */
function queue(view) {
  const names = (when) => view.waiting.filter((each) => each.when === when).map(({ name }) => shortName(view, name));
  const lines = [...new Set(view.waiting.map(({ when }) => when))].map((when) => `${named(names(when))}: ${when}`);
  return lines.length > 0 && h("p.queue.fit", `Joining · ${lines.join(" · ")}`);
}

const press = ({ label, says, id }, text = label, style = "") =>
  h(
    `button${style}`,
    { key: says, "aria-label": label, "data-control": id, onclick: () => order("tap", { control: id }) },
    text,
  );

function status(view) {
  const forAClass = view.is_class && { resume: "Pick up where you left off?", rules: "Get ready" }[view.moment];
  const text = view.moment === "paused" ? "Paused" : forAClass || (view.board && games[view.game]?.status?.(view));
  return text && !view.winners.length && view.moment !== "phones" && h("p.status", { key: text }, text);
}

function stage(view) {
  const game = view.board && games[view.game];
  if (view.winners.length && view.lobby) return h(".victory", confetti(), champions(view), game?.results?.(view));
  if (view.moment === "phones") return gathering(view, "Phones out!");
  const findingTeams = ["rules", "paused"].includes(view.moment) && view.seats.some(({ team }) => team);
  if (findingTeams || (view.is_class && !game)) return teamSheets(view, teamsIn(view));
  if (view.moment === "resume") return gathering(view, "Pick up where you left off?");
  if (!game) return gathering(view, view.moment === "warm_up" ? "Warm up" : "Who's playing?");
  return game.board(view, view.poll && poll(view));
}

function gathering(view, heading) {
  const row = (seat) => {
    const own = state.role === "host" ? view.buttons.filter(({ about }) => about === seat.name) : [];
    const choice = (button) => press(button, button.says.endsWith("open") ? "Play open" : "Sit out", ".plain");
    return playerRow(
      seat,
      seat.open_hand && h("small", "plays open"),
      own.length > 0 && h(".choose", own.map(choice), removeButton(seat.name, "Remove")),
    );
  };
  return h(
    ".gathering",
    h("section", h("h2", lettering(heading)), h("ul.players", view.seats.map(row))),
    view.moment === "phones" && h("section.panel", invitation()),
  );
}

function controls(view, inLobby) {
  if (state.role !== "host") return null;
  const toggleScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  const rows = [
    ...view.seats.filter((seat) => state.room.taken.includes(seat.name)).map((seat) => playerRow(seat)),
    ...unseated(view).map(waitingRow),
  ];
  const end = () => confirm("End this game, and go back to the lobby?") && order("end");
  return h(
    "nav",
    { "aria-label": "Host" },
    view.lobby &&
      !inLobby &&
      h("button.quiet", { onclick: () => update({ settingUp: true }) }, "Change game or players"),
    !inLobby && !state.invitation && phoneButton("quiet"),
    !inLobby && rows.length > 0 && h("details", h("summary.button.quiet", "Phones"), h("ul.players.panel", rows)),
    !view.lobby && view.moment !== "resume" && h("button.quiet", { onclick: end }, "End game"),
    document.fullscreenEnabled && h("button.quiet", { onclick: toggleScreen }, "Full screen"),
  );
}

function speech(view) {
  const [latest = "", earlier = ""] = [...view.captions].reverse();
  const buttons = state.role === "host" ? view.buttons : [];
  const cue = view.board && games[view.game]?.cue?.(view);
  const pressable = ({ text }) => buttons.some(({ says }) => says.toLowerCase() === text.toLowerCase());
  const inRows = ({ about }) => about && view.moment === "phones";
  return h(
    ".speech",
    h(
      ".caption",
      h("span.announcer", icon("microphone")),
      h("div", { "aria-hidden": "true" }, h("p.earlier", earlier), h("p.latest.fit", { key: latest }, latest)),
    ),
    state.desk?.notice && h("p.warning", state.desk.notice),
    h(
      "ul.hints",
      { "aria-label": "What you can say now", tabindex: 0 },
      h("li.lead", cue ? "Shout" : "Say"),
      cue && h("li.cue", cue),
      buttons.filter((button) => !inRows(button)).map((button) => h("li", { key: button.says }, press(button))),
      view.hints.filter((hint) => !cue && !pressable(hint)).map(({ text }) => h("li", { key: text }, h("q", text))),
    ),
  );
}

function corner() {
  return (
    state.invitation && h(".corner", h("p", "Scan to join", h("small", state.invitation.code)), qr(state.invitation.qr))
  );
}

/** The host's token leaves the address bar at once, since the whole room is looking at it. */
function takeToken() {
  if (!location.hash) return;
  remember("host", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

keepAwake();
takeToken();
addEventListener("hashchange", () => {
  takeToken();
  connect();
});
start(
  () => ({ page: "board", token: recall("host").slice(0, 99), code: recall("code") }),
  () => show(board),
);
