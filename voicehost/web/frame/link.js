// The page's line to the host. It comes back by itself after sleep, lost Wi-Fi or a restart.

const WRONG_CODE = 4003;
const PING_MS = 8000;
const PATIENCE_MS = 7000;
const WAKING_PATIENCE_MS = 2000;

/** What the host last sent, by topic, beside `online`, `refused` and `problem`. */
export const state = { online: false, refused: null, problem: "" };

let socket, greeting, changed, retry, deadline, fading;
let failures = 0;

export function start(greet, onChange) {
  [greeting, changed] = [greet, onChange];
  setInterval(() => check(PATIENCE_MS), PING_MS);
  addEventListener("online", () => check(WAKING_PATIENCE_MS));
  document.addEventListener("visibilitychange", () => check(WAKING_PATIENCE_MS));
  connect();
  changed();
}

export function connect() {
  abandon();
  socket = new WebSocket(`ws://${location.host}/live`);
  deadline = setTimeout(lost, PATIENCE_MS);
  socket.onopen = () => send(greeting());
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    const { problem, pong, host, ...topics } = JSON.parse(data);
    clearTimeout(deadline);
    failures = 0;
    if (host) remember("host", host);
    if (!state.online || topics.seat) state.problem = "";
    if (problem) complain(problem);
    if (Object.keys(topics).length) update({ ...topics, online: true, refused: null });
  };
}

/** Nothing is queued: a tap that arrived late could answer the wrong question. */
export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return complain("Not connected yet. Try again in a moment.");
  socket.send(JSON.stringify(message));
  if (state.problem && message.do !== "ping") update({ problem: "" });
}

export function update(changes) {
  Object.assign(state, changes);
  changed();
}

export function complain(problem) {
  clearTimeout(fading);
  fading = setTimeout(() => update({ problem: "" }), 7000);
  update({ problem });
}

/** A sleeping phone's socket can look open long after it has died. */
function check(patience) {
  if (document.hidden || state.refused !== null) return;
  if (!socket) return connect();
  if (socket.readyState !== WebSocket.OPEN) return;
  send({ do: "ping" });
  clearTimeout(deadline);
  deadline = setTimeout(lost, patience);
}

function lost(event) {
  abandon();
  const refused = event?.code === WRONG_CODE ? event.reason : null;
  if (refused === null) retry = setTimeout(connect, Math.min(3000, 200 * 2 ** failures++));
  update({ online: false, refused });
}

function abandon() {
  clearTimeout(retry);
  clearTimeout(deadline);
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

const unstored = {}; // for a browser that refuses storage

export function remember(name, value) {
  unstored[name] = value;
  try {
    localStorage.setItem(name, value);
  } catch {}
}

export function recall(name) {
  try {
    return unstored[name] ?? localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}
