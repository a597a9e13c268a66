// The last seconds of a close round: the sound, each word's span, and the buzzer's line.

import { icon, lettering, tint } from "../art.js";
import { h } from "../dom.js";
import { seatOf } from "../parts.js";
import { VERDICTS } from "./verdicts.js";

const ROWS = 2;

export function photoFinish(view) {
  const { line, seconds, buzzer, levels, spans } = view.board.finish;
  const share = (time) => Math.max(0, Math.min(1, time / seconds));
  const bar = (level, at) => {
    const time = ((at + 0.5) / levels.length) * seconds;
    const last = spans.some((span) => span.last && span.start <= time && time <= span.end);
    const reach = Math.max(0.01, level) * 48;
    return h("path", { d: `M${at + 0.5} ${-reach}V${reach}`, class: { last, after: time > buzzer } });
  };
  const word = ({ text, speaker, verdict, start, end, last }, at) => {
    const { sign, label, mood } = VERDICTS[verdict];
    const vars = { ...tint(seatOf(view, speaker).colour), start: share(start), end: share(end), row: at % ROWS };
    return h(
      "li",
      { vars, class: { last, [mood]: true, early: share(end) < 0.35 } },
      h(
        "p",
        icon(last ? "star" : sign),
        h("b", text),
        h("small", [speaker, last ? "last word" : label].filter(Boolean).join(" · ")),
      ),
    );
  };
  return h(
    "section.finish.panel",
    h(".heading", h("h2", lettering("Photo finish")), h("p.fit", line)),
    h(
      ".film",
      { vars: { buzzer: share(buzzer), seconds } },
      levels.length > 0 &&
        h(
          "svg.wave",
          { viewBox: `0 -50 ${levels.length} 100`, preserveAspectRatio: "none", "aria-hidden": "true" },
          levels.map(bar),
        ),
      h("ol", spans.map(word)),
      h("p.buzzer", h("span", "Buzzer")),
      view.moment === "replay" && h("i.playhead"),
    ),
  );
}
