// Facts beside the evidence for the chosen one. On a narrow screen the evidence moves in below that fact.

import { badge, confidence } from "../parts/controls.js";
import { entityLink } from "../parts/links.js";
import { emptyState } from "../parts/states.js";
import { valueNode } from "../parts/values.js";
import { fill, h } from "../shell/dom.js";
import { buttonOf, factList, markChosen, setOpen } from "./facts.js";
import { arrange, findFact, propertyName } from "./model.js";
import { sourceView } from "./source.js";

const wide = matchMedia("(min-width: 60.01rem)");

/**
 * onChoose(key, position) is to bring about a call of `choose`, directly or by way of the URL.
 * actionsFor(fact) gives buttons. linked: whether the things are in the store.
 */
export function inspector({ pageOf, onChoose, lifetime, actionsFor = () => null, linked = true }) {
  const index = new Map();
  const left = h(".stack");
  const panel = h("aside.card.evidence", { "aria-label": "Evidence", tabindex: -1 });
  const element = h(".inspector", left, panel);
  let chosen = {};
  let picked = null;

  const pick = (fact, event) => {
    const again = fact.key === chosen.key;
    setOpen(buttonOf(left, fact), !(again && event.currentTarget.ariaExpanded === "true"));
    // Without a pointer, the way from here to the panel would lead through all the other facts.
    picked = { byKey: event.detail === 0 && !(fact.children.length && !again) };
    onChoose(again && !wide.matches ? null : fact.key, 0);
  };
  const choose = (key, position = 0) => {
    const named = findFact(index, key);
    const fact = named ?? (wide.matches ? index.values().next().value : null);
    chosen = { key: named?.key, position };
    const button = markChosen(left, fact);
    const place = !wide.matches && button ? button.parentElement : element;
    const before =
      place === element || button.matches(".chip")
        ? null
        : (button.ariaExpanded ? button.nextElementSibling : button).nextElementSibling;
    if (before !== panel && (panel.parentElement !== place || panel.nextElementSibling !== before))
      place.insertBefore(panel, before);
    panel.hidden = !fact && !wide.matches;
    fill(panel, fact ? evidence(fact, position) : emptyState({ title: "No facts", symbol: "quote" }));
    if (picked?.byKey && wide.matches) panel.focus({ preventScroll: true });
    if (picked && fact && !wide.matches && !fact.children.length) panel.scrollIntoView({ block: "nearest" });
    picked = null;
  };
  const evidence = (fact, position) => [
    h(
      "header",
      h("p.eyebrow", propertyName(fact.property)),
      h(".row.spread", h("h2", heading(fact, linked)), verdict(fact)),
    ),
    actionsFor(fact),
    sourceView({
      evidence: fact.evidence,
      site: fact.subject.site,
      position,
      pageOf,
      isStored: linked,
      onStep: (next) => onChoose(fact.key, next),
    }),
    fact.rivals.length > 0 &&
      h("section", h("h3.eyebrow", fact.lost ? "Other values" : "Rivals that lost"), fact.rivals.map(rival)),
  ];
  const rival = (fact) =>
    h(
      "button.fact",
      { type: "button", "data-key": "rival", onclick: () => onChoose(fact.key, 0) },
      h("span.value", fact.text),
      h("span.trust", !fact.lost && badge("Holds", "accent"), confidence(fact.confidence)),
    );

  panel.addEventListener("keydown", ({ key }) => key === "Escape" && left.querySelector("[aria-current]")?.focus());
  wide.addEventListener("change", () => choose(chosen.key, chosen.position), { signal: lifetime });

  const listOf = (entity) => {
    const { groups, lost } = arrange(entity, index);
    return [
      factList(groups, pick),
      lost.length > 0 && h("details.fold.lost", h("summary", "Values that were not accepted"), factList(lost, pick)),
    ];
  };
  return { element, left, listOf, choose };
}

function heading(fact, linked) {
  if (fact.kind === "entity") return linked && !fact.lost ? entityLink(fact.value, fact.text) : fact.text;
  return ["url", "text"].includes(fact.kind) ? valueNode(fact.value, fact.kind) : fact.text;
}

function verdict(fact) {
  return h(
    ".row",
    fact.lost && badge("Not accepted", "warning"),
    fact.confidence !== null && confidence(fact.confidence),
  );
}
