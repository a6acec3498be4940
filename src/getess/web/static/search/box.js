// The field for a question.

import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { h } from "../shell/dom.js";
import { go, here, href } from "../shell/router.js";

/** The day from which "next weekend" is counted stays from one question to the next. */
export function questionHref(question) {
  return href("/search", { q: question, as_of: here().query.get("as_of") });
}

export function searchBox({ large = false, value = "" } = {}) {
  const placeholder = large ? "Ask in English or German" : "Search";
  const input = h("input", {
    type: "search",
    name: "q",
    value,
    placeholder,
    "aria-label": "Question",
    "aria-keyshortcuts": "/",
    autocomplete: "off",
    enterkeyhint: "search",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) go(questionHref(input.value.trim()));
  };
  const end = large ? button("Ask", null, { kind: "primary", type: "submit" }) : h("kbd", { "aria-hidden": true }, "/");
  return h("form.search-box", { role: "search", class: large ? "large" : null, onsubmit }, icon("search"), input, end);
}
