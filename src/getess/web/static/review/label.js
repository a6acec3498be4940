// Teaches the ontology a word that it missed, in a file of the user's own.

import { badge, field, select } from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { notice } from "../parts/states.js";
import { toast } from "../parts/toast.js";
import { get, latest, send } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { capital, count } from "../shell/format.js";
import { reload } from "../shell/router.js";
import { command } from "../shell/session.js";

const TITLE = "Add a missed label";
const LANGUAGES = [
  ["de", "German"],
  ["en", "English"],
  ["", "Any"],
];

/** site: the stored site on which the word stands, or null. */
export async function addLabel({ word, site, language }) {
  const { files } = await get("/api/review/labels");
  if (!files.length) {
    const content = [
      h("p", "Labels go into a Turtle file of your own. Start the server with one; it is made if it does not exist."),
      command("serve", "--label-file labels.ttl"),
    ];
    return formDialog({ title: TITLE, content });
  }
  const text = h("input", { value: word, required: true, autocomplete: "off" });
  const spoken = select(LANGUAGES, LANGUAGES.some(([code]) => code === language) ? language : "");
  const file = select(files.map((name) => [name, name]));
  const picker = termPicker(word !== "");
  const submit = () => {
    if (!picker.chosen()) throw new Error("Choose what the word stands for.");
    return send("POST", "/api/review/labels", {
      term: picker.chosen(),
      word: text.value,
      language: spoken.value || null,
      file: file.value,
    });
  };
  const content = [
    h(".two-fields", field("Word on the page", text), field("Language", spoken)),
    picker.element,
    files.length > 1 && field("File", file),
  ];
  const added = await formDialog({ title: TITLE, content, submitLabel: "Add the label", submit });
  if (added && site) await offerToReread(added, site);
  else if (added) toast(`Added to ${added.file}. Extract the page again to see what it changes.`);
}

function termPicker(focused) {
  const nextSearch = latest();
  const list = h(".card.term-list", { role: "radiogroup", "aria-label": "Terms" });
  const option = ({ term, label, kind, words }, _, all) =>
    h(
      "label.choice",
      h("input", { type: "radio", name: "term", value: term, checked: all.length === 1 }),
      h("span", capital(label), " ", badge(kind), h("span.hint", words.slice(0, 6).join(", "))),
    );
  const search = async () => {
    const signal = nextSearch();
    if (!input.value.trim()) return fill(list, h("p.hint", "Type its name, or a word for it that getess knows."));
    try {
      const { terms } = await get("/api/review/terms", { q: input.value.trim() }, signal);
      fill(list, terms.length ? terms.map(option) : h("p.hint", "No class or property has such a name."));
    } catch (error) {
      if (!signal.aborted) fill(list, notice("danger", error.message));
    }
  };
  const input = h("input", {
    type: "search",
    placeholder: "Find a class or property",
    autocomplete: "off",
    "data-autofocus": focused,
    oninput: search,
  });
  search();
  return {
    element: h(".stack.tight", field("It stands for", input), list),
    chosen: () => list.querySelector(":checked")?.value,
  };
}

async function offerToReread({ file, statement }, site) {
  const content = [
    h("p", `This now stands in ${file}:`),
    h("pre.statement", statement),
    h(
      "p",
      `It counts from the next extraction on. You can read the stored pages of ${site} again now; nothing is fetched.`,
    ),
  ];
  const result = await formDialog({
    title: "The label is added",
    content,
    submitLabel: "Read the site again",
    submit: () => send("POST", "/api/review/reread", { site }),
  });
  if (!result) return;
  const change = ({ name, property_label: property, old, new: now }) =>
    h(
      "li",
      h("span.muted", [name, property].filter(Boolean).join(" · ")),
      h("div", old && [h("del", old), " "], now && h("strong", now)),
    );
  const changes = result.changes.length
    ? h("ul.card.list.small", result.changes.map(change))
    : h("p", "No fact changed. getess explain shows what the readers make of the word.");
  await reload();
  await formDialog({
    title: `Read ${count(result.pages, "page")}: ${count(result.changes.length, "change")}`,
    content: changes,
  });
}
