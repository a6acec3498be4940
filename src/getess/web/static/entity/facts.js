// Facts as a list in which each value is a button.

import { badge, confidence } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { h } from "../shell/dom.js";
import { count, percent } from "../shell/format.js";
import { isByUser, propertyName } from "./model.js";

const CHIPS_FROM = 5;
const CHIP_LENGTH = 32;

/** onChoose(fact, event). The buttons carry their fact's key as `data-key`. */
export function factList(groups, onChoose) {
  const entry = ({ property, facts }) => {
    const asChips =
      facts.length >= CHIPS_FROM && facts.every(({ children, text }) => !children.length && text.length <= CHIP_LENGTH);
    return h(
      ".property",
      h("dt", propertyName(property)),
      h("dd", { class: asChips ? "chips" : null }, facts.map(asChips ? chip : row)),
    );
  };
  const attributes = (fact) => ({ type: "button", "data-key": fact.key, onclick: (event) => onChoose(fact, event) });
  const chip = (fact) =>
    h(
      "button.chip",
      { ...attributes(fact), title: `Confidence ${percent(fact.confidence ?? 1)}` },
      isByUser(fact) && icon("check"),
      fact.text,
    );
  const row = (fact) => {
    const nested = fact.children.length > 0;
    const rivals = !fact.lost && fact.rivals.length > 0 && badge(count(fact.rivals.length, "rival"));
    const trust =
      isByUser(fact) && !fact.lost
        ? badge("By a user", "good")
        : fact.confidence !== null && confidence(fact.confidence);
    const value = h("span.value", fact.text, nested && icon("down"));
    return [
      h(
        "button.fact",
        { ...attributes(fact), "aria-expanded": nested ? false : null },
        value,
        h("span.trust", rivals, trust),
      ),
      nested && h(".nested", { hidden: true }, factList(fact.children, onChoose)),
    ];
  };
  return h("dl.facts", groups.map(entry));
}

export function buttonOf(root, fact) {
  return fact && root.querySelector(`[data-key="${fact.key}"]:is(.fact, .chip)`);
}

export function setOpen(button, open) {
  if (!button?.ariaExpanded) return;
  button.ariaExpanded = open;
  button.nextElementSibling.hidden = !open;
}

/** Marks the fact, or for a rival the value that beat it, and opens the way to it. Gives its button. */
export function markChosen(root, fact) {
  for (const old of root.querySelectorAll(":is(.fact, .chip)[aria-current]")) old.ariaCurrent = null;
  let button = null;
  for (let one = fact; one && !button; one = one.parent)
    button = [one, ...one.rivals].map((it) => buttonOf(root, it)).find(Boolean);
  if (!button) return null;
  button.ariaCurrent = "true";
  for (let above = button.parentElement; above !== root; above = above.parentElement) {
    if (above.matches(".nested")) setOpen(above.previousElementSibling, true);
    if (above.matches("details")) above.open = true;
  }
  return button;
}
