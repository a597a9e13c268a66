// A tap acts on the screen that its player saw, or not at all. So a button takes no tap just after it has appeared or
// moved, nor just after a tap on the same spot. The host, for its part, ignores a button that it no longer offers.

const REACTION_MS = 250; // nobody has seen a change and aimed at it sooner
const DOUBLE_TAP_MS = 600;
const FINGER = 16; // pixels by which the second tap of a pair may stray
const NUDGE = 8; // a button that moves less is still under the finger

let lastTap = { at: -Infinity };
let pressedAt = 0;
let timer;

/** Where the layout has put it, whatever it is scrolled or animated by. */
function place(node) {
  let [x, y] = [0, 0];
  for (; node; node = node.offsetParent) [x, y] = [x + node.offsetLeft, y + node.offsetTop];
  return { x, y };
}

function isNear(node, { x, y }) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return x > left - FINGER && x < right + FINGER && y > top - FINGER && y < bottom + FINGER;
}

/** Call it after each drawing. */
export function guardButtons() {
  const now = performance.now();
  let next = Infinity;
  for (const button of document.querySelectorAll("button")) {
    const { x, y } = place(button);
    const face = `${button.disabled} ${button.dataset.control} ${button.textContent}`;
    const was = button.shown;
    if (was?.face !== face || Math.hypot(x - was.x, y - was.y) > NUDGE) button.shown = { face, x, y, since: now };
    const again = lastTap.at + DOUBLE_TAP_MS;
    const until = Math.max(button.shown.since + REACTION_MS, again > now && isNear(button, lastTap) ? again : 0);
    button.toggleAttribute("data-settling", until > now);
    if (until > now) next = Math.min(next, until);
  }
  clearTimeout(timer);
  if (next < Infinity) timer = setTimeout(guardButtons, next - now + 1);
}

addEventListener("scroll", guardButtons, true);
addEventListener("pointerdown", () => (pressedAt = performance.now()), true);

addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (!button || !event.detail) return; // a key acts on the button that has the focus, wherever that is
    // The finger may have come down while the button was settling, or before it was there at all.
    const again = pressedAt < lastTap.at + DOUBLE_TAP_MS && isNear(button, lastTap);
    if (again || pressedAt < button.shown?.since + REACTION_MS) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    lastTap = { at: performance.now(), x: event.clientX, y: event.clientY };
    setTimeout(guardButtons);
  },
  true,
);
