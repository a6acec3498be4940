// A button that opens a small panel of links or options.

import { h } from "../shell/dom.js";
import { icon } from "./icons.js";

const MARGIN = 8;

export function menu(label, symbol, ...content) {
  const summary = h("summary.button", { "data-key": `menu ${label}` }, symbol && icon(symbol), label, icon("down"));
  const panel = h(".menu-panel", content);
  const details = h("details.menu", summary, panel);
  details.addEventListener("toggle", () => details.open && keepOnScreen(panel));
  details.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    details.open = false;
    summary.focus();
  });
  panel.addEventListener("click", (event) => {
    if (!event.target.closest("a, button")) return;
    details.open = false;
    if (details.contains(document.activeElement)) summary.focus();
  });
  return details;
}

function keepOnScreen(panel) {
  panel.style.translate = "";
  panel.style.translate = `${Math.max(0, MARGIN - panel.getBoundingClientRect().left)}px`;
}

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    // A press on a label first gives the focus to the nearest ancestor that takes it.
    if (type === "focusin" && target.id === "main") return;
    for (const open of document.querySelectorAll("details.menu[open]")) open.open = open.contains(target);
  });
}
