// The lobby's dialog for the user's own lists: paste one and check how it reads, or edit and remove those that exist.

import { h } from "./dom.js";
import { update } from "./link.js";
import { order } from "./orders.js";
import { count } from "./parts.js";

const TYPING_PAUSE_MS = 250;

// A form holds `title` and `text`, and `reading` is what the host makes of them. Its `suffix` is set once the text is
// one answer a line, to be taken as written. `was` names the list that it edits.
let form = null;
let waiting = []; // the forms of a paste's other subjects
let paste = null; // the form that is being corrected, to go back to
let shelf = null; // the user's lists, while the dialog was opened on them
let removed = null;
let problem = "";
let busy = false;
let drawn = 0;
let timer;

const dialog = () => document.querySelector("dialog.lists");
const redraw = () => update({});
const complain = (text) => {
  problem = text;
  redraw();
};
const ask = (what, details = {}) => order("lists", { do: what, ...details }, complain);
const typed = ({ title, text, suffix = "" }) => ({ title, text: text + suffix });
const isBlank = ({ title, text }) => !(title + text).trim();

export function ownLists() {
  return h(
    ".own-lists",
    h("button.plain", { onclick: add }, "Add a subject of your own…"),
    h("button.plain", { onclick: browse }, "Your lists…"),
    h(
      "dialog.panel.lists",
      { "aria-labelledby": "lists-heading", class: { wide: form } },
      form ? editor() : shelf && overview(),
    ),
  );
}

/** Draws the form's fields afresh. At other times they are left to the user. */
function show(next, focus = "textarea") {
  form = next && Object.assign(next, { key: ++drawn, shown: { title: next.title, text: next.text } });
  complain("");
  if (!dialog().open) dialog().showModal();
  dialog()
    .querySelector(form ? focus : ".actions button")
    ?.focus();
  if (form && !form.reading) read();
}

/** What was being typed when Escape closed the dialog is still there. */
function add() {
  shelf = null;
  show(form && !form.was ? form : { title: "", text: "" }, "input");
}

async function browse() {
  if (!(shelf = await order("lists"))) return;
  removed = null;
  show(form?.was ? form : null);
}

async function leave() {
  [waiting, paste] = [[], null];
  if (shelf) {
    shelf = (await ask("list")) ?? shelf;
    return show(null);
  }
  form = null;
  dialog().close();
  complain("");
}

async function read() {
  clearTimeout(timer);
  const [asked, details] = [form, typed(form)];
  let refusal = "";
  const reply = isBlank(asked) ? null : await order("lists", { do: "read", ...details }, (text) => (refusal = text));
  if (asked !== form || JSON.stringify(details) !== JSON.stringify(typed(form))) return null;
  Object.assign(form, { reading: reply, stale: false });
  complain(refusal);
  return reply;
}

function change(fields) {
  Object.assign(form, fields, { stale: true });
  clearTimeout(timer);
  timer = setTimeout(() => form && read(), TYPING_PAUSE_MS);
}

function append(line) {
  change({ text: `${form.text.trimEnd()}\n${line}\n` });
  show(form);
}

const formsOf = ({ subjects, as_written }) =>
  subjects.map(({ title, text, set_aside }) => ({ title, text, suffix: as_written, set_aside }));

async function correct() {
  const reading = await read();
  if (!reading) return;
  const [first, ...others] = formsOf(reading);
  [paste, waiting] = [form, others];
  show(first);
}

function goBack() {
  const pasted = paste;
  [paste, waiting] = [null, []];
  show(pasted);
}

function goOn() {
  return waiting.length ? show(waiting.shift()) : leave();
}

async function save() {
  const unseen = form.stale;
  const reading = await read();
  if (!reading) return isBlank(form) && complain("Give the subject a title.");
  if (form.was) return (await ask("edit", { was: form.was, ...typed(form) })) && leave();
  if (reading.subjects.some(({ title }) => !title)) {
    dialog().querySelector("input").focus();
    return complain("Give the subject a title.");
  }
  // Nothing is left out or guessed at before the user has had the chance to see it.
  const remarked = ({ doubts, set_aside }) => doubts.length + set_aside.length > 0;
  if (unseen && !form.suffix && reading.subjects.some(remarked)) return;
  for (const each of formsOf(reading)) if (!(await order("subject", typed(each), complain))) return;
  goOn();
}

async function edit(was) {
  const reading = await ask("open", { title: was });
  if (reading) show({ ...formsOf(reading)[0], was });
}

async function remove(title) {
  const reply = await ask("remove", { title });
  if (!reply) return;
  [shelf, removed] = [reply, { title, version: reply.version }];
  show(null);
}

async function bringBack() {
  const reply = await ask("restore", removed);
  if (!reply) return;
  [shelf, removed] = [reply, null];
  show(null);
}

const button = (style, label, onclick, props = {}) =>
  h(`button${style}`, { key: label, type: "button", onclick, ...props }, label);

function overview() {
  const row = ({ title, count: answers, examples, joins }) =>
    h(
      "li",
      { key: title },
      h(
        "div",
        h("b", h("bdi", title), h("small", answers ? count(answers, "answer") : "the table judges")),
        h("p", joins && "Added to the built-in list: ", examples.join(", "), answers > examples.length && "…"),
      ),
      button(".plain", "Edit", () => edit(title), { "aria-label": `Edit ${title}` }),
      button(".quiet", "Remove", () => remove(title), { "aria-label": `Remove ${title}` }),
    );
  return h(
    "section",
    h("h2", { id: "lists-heading" }, "Your lists"),
    shelf.lists.length ? h("ul.shelf", shelf.lists.map(row)) : h("p.note", "You have no lists of your own yet."),
    shelf.problems.map((text) => h("p.warning.note", `Left out: ${text}`)),
    h("p.removed", { role: "status" }, removed && [`Removed ${removed.title}.`, button(".plain", "Undo", bringBack)]),
    h("p.warning", { role: "alert" }, problem),
    h(
      ".actions",
      button(".plain", "Close", () => dialog().close()),
      button("", "Add a subject", () => show({ title: "", text: "" }, "input")),
    ),
  );
}

function editor() {
  const subjects = form.reading?.subjects ?? [];
  // Enter after the title would save a subject with no answers.
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.target.form.elements.text.focus();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await save().finally(() => (busy = false));
  };
  const heading = form.was ? "Edit your list" : paste ? "Correct the list" : "Add a subject";
  const action = form.was ? "Save" : subjects.length > 1 ? `Add ${subjects.length} subjects` : "Add subject";
  return h(
    "form",
    { key: form.key, onsubmit, oninput: ({ target }) => change({ [target.name]: target.value }) },
    h("h2", { id: "lists-heading" }, heading, waiting.length > 0 && h("small", `${waiting.length} more to come`)),
    h(
      ".sides",
      h(
        ".fields",
        h(
          "label",
          "Title",
          h("input", {
            name: "title",
            value: form.shown.title,
            onkeydown,
            maxlength: 100,
            autocomplete: "off",
            placeholder: subjects.map(({ title }) => title).join(", ") || "Things in Grandma's attic",
          }),
        ),
        h(
          "label.text",
          form.suffix ? "Answers, one on each line" : "Answers: a list, a table or a glossary",
          h("textarea", { name: "text", spellcheck: "false" }, form.shown.text),
        ),
        form.suffix &&
          h("p.note", "Other names: ", h("code", "Sofa | Couch"), ". A clue: ", h("code", "Bee = it hums")),
      ),
      h(
        "section.understood",
        { "aria-label": "What I understood", tabindex: 0 },
        subjects.length ? subjects.map(understood) : h("p.note", "I'll show you here what I understand of it."),
      ),
    ),
    h(
      ".actions",
      h("p.warning", { role: "alert" }, problem),
      button(".plain", "Cancel", leave),
      paste && button(".plain", "Back to the paste", goBack),
      waiting.length > 0 && button(".plain", "Skip", goOn),
      !form.suffix && button(".plain", "Correct it…", correct, { disabled: !subjects.some(({ count }) => count) }),
      h("button", action),
    ),
  );
}

function understood({ title, count: answers, examples, definitions, definition, set_aside, doubts }, at) {
  const cure = (line) => {
    const [, setting, value] = line.match(/^# (\w+): (.*)/);
    const label = { column: `Use column ${value}`, split: "Make each a subject", title: "Make it the title" }[setting];
    return button(".plain", label, () => append(line));
  };
  // While a paste is corrected, what was set aside can be put back.
  const isBack = ({ line }) => line && form.text.split("\n").includes(line);
  const aside = ({ text, line }) =>
    form.suffix && line
      ? h(
          "li",
          button(".quiet", `+ ${text}`, () => append(line), { "aria-label": `Put back ${text}` }),
        )
      : h("li", text);
  const asides = [...(form.was ? [] : (form.set_aside ?? [])), ...set_aside]
    .map((group) => ({ ...group, texts: group.texts.filter((each) => !(form.suffix && isBack(each))) }))
    .filter(({ texts }) => texts.length);
  return h(
    "article",
    { key: at },
    h("h3", h("bdi", title || "No title yet"), h("small", answers ? count(answers, "answer") : "the table will judge")),
    h(
      "ul.answers",
      examples.map((text) => h("li", text)),
    ),
    definitions > 0 && h("p.note", `${count(definitions, "definition")} kept for clues, as in `, h("q", definition)),
    doubts.map(({ text, cures }) => h(".doubt", h("p", withCode(text)), cures.map(cure))),
    asides.map(({ what, texts, more }) =>
      h(".aside", h("h4", `Set aside as ${what}`), h("ul", texts.map(aside), more > 0 && h("li", `and ${more} more`))),
    ),
  );
}

const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));
