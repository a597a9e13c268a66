// A player's page: pick a seat, then see what only that seat may see, and press its buttons.

import { confetti, icon, lettering, pawn, tint } from "./art.js";
import { h } from "./dom.js";
import { games } from "./games.js";
import { connect, recall, remember, send, start, state } from "./link.js";
import { TABLE, champions, listed, people, poll, seatOf, show, textForm } from "./parts.js";

const tap = ({ id }, text = "") => send({ do: "tap", control: String(id), text });

function seats(view) {
  const sit = (name) => send({ do: "sit", name });
  const chair = (seat) => {
    const taken = !seat.is_team && state.room.taken.includes(seat.name);
    const props = { disabled: taken, vars: tint(seat.colour), onclick: () => sit(seat.name) };
    return h(
      "li",
      { key: seat.name },
      h("button.chair", props, pawn(seat), h("bdi", seat.name), taken && h("small", "taken")),
    );
  };
  const byName = (one, other) => one.name.localeCompare(other.name);
  const crowd = people(view).length > TABLE;
  const chairs = (crowd ? people(view).sort(byName) : people(view)).map(chair);
  return h(
    "main.door",
    h("h1", lettering(view.title)),
    h("h2", view.seats.some((seat) => seat.is_team) ? "Which team are you in?" : "Who are you?"),
    h("ul.chairs", { class: { crowd } }, chairs),
    chairs.length > 0 && h("p", "Not on the list?"),
    textForm({ name: "newcomer", label: "Your name", action: "Join", longest: 30, onText: sit }),
  );
}

function seated(view) {
  const me = seatOf(view, state.seat.name);
  const queued = view.waiting.find(({ name }) => name === me.name);
  const game = view.you && !queued && view.board && games[view.game];
  const won = view.winners.length > 0 && view.lobby && !queued;
  const buttons = view.buttons.filter((button) => view.you && !game?.ownGroups?.includes(button.group));
  const pause = buttons.find(({ says }) => says === "pause");
  const condition = view.moment === "paused" ? "Paused" : !won && (awaited(view) || game?.condition?.(view));
  return h(
    ".handset",
    { vars: tint(me.colour), "data-moment": view.moment },
    h(
      "header",
      pawn(me),
      h("div", h("h1", h("bdi.fit", me.name)), game?.standing && h("p", game.standing(view))),
      // Far from the thumb, as it voids a round.
      pause && key(pause, ".quiet"),
    ),
    h(
      "main",
      { tabindex: 0 },
      condition && h("p.condition", { role: "status" }, condition),
      view.poll && view.you
        ? poll(view)
        : won
          ? [view.winners.includes(me.name) && confetti(), champions(view), game?.leftovers?.(view)]
          : game?.phone
            ? game.phone(view, tap)
            : waiting(me, queued),
      view.moment !== "round" && exits(view, me),
    ),
    dock(
      view,
      buttons.filter((button) => button !== pause),
      won ? ["play again"] : [...URGENT, ...(game?.urgent ?? [])],
      game && !view.poll && game.actions?.(view, tap),
    ),
    h(
      "footer",
      h("span.announcer", icon("microphone")),
      h("p.fit", { "aria-hidden": "true" }, view.captions[view.captions.length - 1]),
    ),
  );
}

function awaited(view) {
  const names = view.seats.filter((seat) => !(seat.phone || seat.bot || seat.open_hand)).map(({ name }) => name);
  return view.moment === "phones" && names.length > 0 && `Waiting for ${listed(names)}`;
}

const waiting = (me, queued) =>
  h(
    ".champions",
    h(".podium", pawn(me)),
    h("h2.fit", lettering(queued ? "Hello!" : "You're in!")),
    h("p", queued ? `You'll play ${queued.when}. Keep this page open.` : "Keep this page open, and watch the board."),
  );

function exits(view, { name, is_team }) {
  if (is_team) return h(".exits", h("button.quiet", { onclick: () => send({ do: "stand" }) }, "Change team"));
  const stand = view.new_names.includes(name)
    ? `Take the name ${name} off the table?`
    : `Give up ${name}'s seat on this phone?`;
  const exit = (label, question, what) =>
    h("button.quiet", { key: what, onclick: () => confirm(question) && send({ do: what }) }, label);
  return h(".exits", exit("Not me", stand, "stand"), exit("Leave", `Leave the table, ${name}?`, "leave"));
}

/** The buttons that a player must find in a hurry are big. */
const URGENT = ["yes", "no", "that was me", "start", "play again", "resume"];

const key = (button, style = "") =>
  h(
    `button${style}`,
    { key: button.says, "data-says": button.says, "data-control": button.id, onclick: () => tap(button) },
    button.label,
  );

/** It stands on the caption bar and never scrolls away, with the main action at its foot. */
function dock(view, buttons, big, actions) {
  const urgent = buttons.filter(({ says }) => big.includes(says));
  const minor = buttons.filter((each) => !urgent.includes(each));
  const box = view.you && view.typing;
  return h(
    "section.dock",
    { "aria-label": "Your moves" },
    h("p.note", { role: "status" }, view.note),
    h(
      ".keypad.minor",
      minor.map((each) => key(each, ".plain")),
    ),
    actions,
    h(
      ".keypad.urgent",
      { "data-keys": urgent.map(({ says }) => says).join() },
      urgent.map((each) => key(each)),
    ),
    box && textForm({ name: "answer", label: box.prompt, action: "Send", longest: 150, onText: (t) => tap(box, t) }),
  );
}

let boxId;

/** What was being typed for one subject is no answer for the next. The box stays, or the keyboard would close. */
function clearStaleAnswer() {
  const id = state.view?.typing?.id;
  if (id !== boxId) document.querySelector(".dock form")?.reset();
  boxId = id;
}

let wasSeated = false;

/** A team's token stays good after one of its phones has stood up, so that phone must forget it. */
function keepToken() {
  if (state.seat || wasSeated) remember("seat", state.seat?.token ?? "");
  wasSeated = Boolean(state.seat);
}

function takeCode() {
  if (location.hash) remember("code", location.hash.slice(1, 40));
}

takeCode();
addEventListener("hashchange", () => {
  takeCode();
  connect();
});
start(
  () => ({ page: "phone", code: recall("code"), token: recall("seat") }),
  () => {
    keepToken();
    show(state.seat ? seated : seats);
    clearStaleAnswer();
  },
);
