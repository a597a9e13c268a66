// Last Word on the board and on a phone.

import { icon, lettering, pawn, tint, unseen } from "../art.js";
import { h } from "../dom.js";
import { recall, remember, update } from "../link.js";
import { nameTag, seatOf, seatSign, shortName } from "../parts.js";
import { photoFinish } from "./photo-finish.js";
import { VERDICTS } from "./verdicts.js";

const STATUS = {
  round: "Shout!",
  opening: "Call your subject and a word",
  who: "Who said it?",
  challenge: "Any challenges?",
  vote: "Vote",
  replay: "Replay",
};
const timerRuns = (view) => view.moment === "round";
const inJumpStart = (view) => timerRuns(view) && view.board.jumper;

export const urgent = ["jump start", "challenge"];
export const status = (view) => {
  if (view.moment === "who" && view.is_class) return "Which team?";
  return inJumpStart(view) ? "Jump Start!" : STATUS[view.moment];
};

export function cue(view) {
  const { jumper } = view.board;
  const letter = view.board.letter ?? "any letter";
  return (
    timerRuns(view) &&
    (jumper
      ? `a word with ${letter} for your own subject`
      : `words with ${letter}. The last one before the buzzer wins!`)
  );
}

export function board(view, poll) {
  const { finish, subject, words, mode, jumper } = view.board;
  const choosing = mode !== "shared" && !subject && !jumper && !words.length;
  const middle = choosing ? poll || hands(view) : [poll || subjectCard(view), feed(view)];
  return [
    finish && !poll ? photoFinish(view) : h(".round", { class: { choosing } }, letterTile(view), middle),
    track(view),
  ];
}

function letterTile(view) {
  const { letter, any_letter: any } = view.board;
  const props = { key: any ? "any" : letter, class: { live: timerRuns(view), blank: !letter && !any, any } };
  if (any) return h("p.letter", props, lettering("Any"), unseen(" "), lettering("letter"));
  return h("p.letter", props, letter ? [unseen("The letter is "), lettering(letter)] : lettering("?"));
}

function subjectCard(view) {
  const { subject, opener, jumper } = view.board;
  const title = subject ?? (jumper ? "Your own subject!" : "Get ready…");
  return h(
    "section.subject.paper",
    { key: title },
    h(
      "p.kicker",
      jumper
        ? [nameTag(view, jumper), "called Jump Start"]
        : opener
          ? [nameTag(view, opener), "opened with"]
          : "The subject",
    ),
    h("h2.fit", title),
  );
}

function hands(view) {
  const card = ({ player, subject, swaps }) =>
    h(
      "li",
      { key: `${player} ${subject}`, class: { paper: subject, back: !subject } },
      h("p.kicker", nameTag(view, player), swaps > 0 && h("span.sign", icon("swap"), unseen("may still trade in"))),
      subject
        ? h("p.title.fit", subject)
        : h("p.emblem", h("span", { "aria-hidden": "true" }, lettering("?")), unseen("A secret subject")),
    );
  const { hands: all } = view.board;
  return h("ul.hands", { vars: { columns: all.length > 4 ? Math.ceil(all.length / 2) : all.length } }, all.map(card));
}

function feed(view, most = 4) {
  const { words } = view.board;
  const bubble = ({ text, verdict, speaker, last }, at) => {
    const { sign, label, mood } = VERDICTS[verdict];
    const crowned = last && !timerRuns(view);
    return h(
      "li",
      { key: at, class: { [mood]: true, last: crowned } },
      h("span.verdict", icon(crowned ? "star" : sign)),
      h("b.fit", text),
      h("small", speaker && nameTag(view, speaker), h("span", crowned ? "last word" : label)),
    );
  };
  // The word that scores stays in sight, however many fell after it.
  const pushedOut = words.slice(0, -most).some((word) => word.last);
  const shown = words
    .map(bubble)
    .filter((_, at) => words[at].last || at >= words.length - Math.max(1, most - pushedOut));
  return h(
    "section.feed",
    { "aria-label": "Words heard" },
    h("ol", { "aria-live": "polite" }, shown),
    !words.length && timerRuns(view) && h("p.listening", icon("microphone"), "Listening…"),
  );
}

function track(view) {
  const { pawns, track: length } = view.board;
  const letters = Math.max(...pawns.map(({ name }) => name.length));
  const inTeams = pawns.some((each) => each.is_team);
  // Read from the back of a room, or with many teams, there is no place for the members.
  const large = inTeams && (view.is_class || pawns.length > 4);
  const teams = inTeams && !large;
  const columns = large && pawns.length > 4 ? 2 : 1;
  const lane = (each) => {
    const spaces = Array.from({ length: length + 1 }, (_, at) =>
      h(
        "i",
        { class: { passed: at < each.position, here: at === each.position } },
        at > 0 && at < length && length * columns <= 15 && at,
      ),
    );
    return h(
      "li",
      { key: each.name, vars: { ...tint(each.colour), position: Math.min(each.position, length) } },
      h("p.who", h("bdi.fit", each.name), !inTeams && seatSign(seatOf(view, each.name))),
      h(".lane", { "aria-hidden": "true" }, spaces, h(".runner", h("span", { key: each.position }, pawn(each)))),
      h("p.score", each.position, unseen(` of ${length}`)),
      teams &&
        h(
          "p.members.fit",
          each.members.map((name) => nameTag(view, name, name)),
        ),
    );
  };
  const vars = { length, lanes: Math.ceil(pawns.length / columns), letters, columns };
  return h("ol.track", { "aria-label": "The track", class: { teams, large }, vars }, pawns.map(lane));
}

export function results(view) {
  const { moments } = view.board;
  const moment = ({ title, text }) => h("li.paper", h("p.kicker", icon("star"), title), h("p.fit", text));
  return [
    moments.length > 0 && h("ul.moments", { "aria-label": "The best moments" }, moments.slice(0, 4).map(moment)),
    track(view),
  ];
}

export function standing(view) {
  const mine = view.board.pawns.find((each) => each.members.includes(view.you));
  return mine && `${mine.name === view.you ? "" : `${mine.name}: `}${mine.position} of ${view.board.track}`;
}

export function condition(view) {
  const { pawns, jumper } = view.board;
  const sitsOut = pawns.some(({ members }) => members.includes(jumper) && members.includes(view.you));
  return inJumpStart(view) && sitsOut && "You sit out this Jump Start";
}

export function phone(view) {
  const { hands: all, mode, subject, jumper, finish, words } = view.board;
  const mine = mode !== "shared" && all.find((hand) => hand.player === view.you)?.subject;
  const prompt = jumper ? `${shortName(view, jumper)} called Jump Start` : (status(view) ?? "Get ready…");
  return [
    h(".now", letterTile(view), h("p.prompt.fit", prompt)),
    // While another subject is in play, one's own steps back, so that nobody shouts for the wrong one.
    subject && subjectCard(view),
    mine && mine !== subject && ownCard(mine, mode === "hidden", Boolean(subject)),
    finish && h("p.close-call", icon("star"), finish.line),
    words.length > 0 && feed(view, mine ? 1 : 3),
  ];
}

function ownCard(subject, secret, aside) {
  const covered = secret && recall("covered") === "yes";
  const toggle = () => {
    remember("covered", covered ? "" : "yes");
    update({});
  };
  return h(
    "section.subject",
    { key: subject, class: { paper: !covered && !aside, back: covered || aside, aside } },
    h("p.kicker", secret ? "Your secret subject" : "Your subject"),
    h("h2.fit", { "aria-live": "polite" }, covered ? "Covered" : subject),
    secret && h("button.quiet", { onclick: toggle }, covered ? "Show" : "Cover"),
  );
}
