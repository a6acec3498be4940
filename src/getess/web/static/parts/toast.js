// Short messages: seen and heard, or only heard.

import { fill, h } from "../shell/dom.js";

const SHOWN_MS = 5000;
const SHOWN_LONG_MS = 12000;
let timer;

/** kind: "error". action: a button, such as one to undo. It replaces the toast before it. */
export function toast(text, { kind, action } = {}) {
  const element = h(".toast", { class: kind }, h("span", text), action);
  const leave = () =>
    element.matches(":hover, :focus-within") ? (timer = setTimeout(leave, SHOWN_MS)) : element.remove();
  fill(document.getElementById("toasts"), element);
  clearTimeout(timer);
  timer = setTimeout(leave, kind || action ? SHOWN_LONG_MS : SHOWN_MS);
}

/** For screen readers, where the change is plain to see. */
export function announce(text) {
  fill(document.getElementById("announcer"), text);
}
