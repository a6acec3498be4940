// The first screen: the search box, questions to try, and what the store holds.

import { notice } from "../parts/states.js";
import { get } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { capital, moment, number } from "../shell/format.js";
import { href } from "../shell/router.js";
import { emptyStore, status } from "../shell/session.js";
import { questionHref, searchBox } from "./box.js";

const MOST_CLASSES = 8;

export async function home({ signal, lifetime, setTitle }) {
  setTitle("");
  const summary = await get("/api/summary", {}, signal);
  if (!summary.sites) return emptyStore("h1");
  const box = searchBox({ large: true });
  // On a phone the keyboard would cover the screen.
  box.querySelector("input").toggleAttribute("data-autofocus", matchMedia("(pointer: fine)").matches);
  const classes = summary.classes.toSorted((one, other) => other.count - one.count).slice(0, MOST_CLASSES);
  return h(
    ".home",
    h(
      "section.hero",
      h("h1", "Ask what the ", h("mark", "websites"), " say"),
      h("p.lead", "Every fact in the answer points at the words it came from."),
      box,
      exampleQuestions(lifetime),
    ),
    status.warnings.length > 0 && notice("warning", status.warnings.join("\n")),
    h(
      "section.stack",
      h(
        ".row.spread",
        h("h2", "In this store"),
        summary.last_fetched && h("span.muted.small", `Last fetched ${moment(summary.last_fetched)}`),
      ),
      h(".card.figures", figure(summary.sites, "site"), figure(summary.pages, "page"), figure(summary.facts, "fact")),
      h(".cards.classes", classes.map(classCard)),
    ),
  );
}

/** They come when they are ready, and no screen fails for want of them. */
export function exampleQuestions(signal) {
  const list = h("ul.plain.row.examples", { "aria-label": "Questions to try" });
  const chip = (question) => h("li", h("a.chip", { href: questionHref(question) }, question));
  get("/api/ask/examples", {}, signal).then(
    ({ questions }) => fill(list, questions.map(chip)),
    () => list.remove(),
  );
  return list;
}

function figure(amount, noun) {
  return h("p", h("strong", number(amount)), " ", h("span.muted", amount === 1 ? noun : `${noun}s`));
}

function classCard({ iri, label, count }) {
  return h(
    "a.card",
    { href: href("/ontology", { class: iri }) },
    h("span", capital(label)),
    h("strong", number(count)),
  );
}
