// What stands in the place of content that is missing, late or broken.

import { h } from "../shell/dom.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

export function emptyState({ title, text, symbol = "search", level = "h2" }, ...more) {
  return h(".state", h(".state-symbol", icon(symbol)), h(level, title), text && h("p", text), more);
}

/** retry: for a failure that may pass. wayOut: a link to offer instead, where the request itself is wrong. */
export function errorState(error, retry, level = "h2", wayOut = null) {
  // Without a status it is no refusal by the server but a fault in this page.
  if (error.status === undefined) console.error(error);
  const title = { 0: "No connection", 404: "Not found" }[error.status] ?? "That did not work";
  const offer = ([400, 404].includes(error.status) && wayOut) || (retry && button("Try again", retry));
  const state = emptyState({ title, text: error.message, symbol: "alert", level }, offer);
  state.classList.add("failed");
  state.setAttribute("role", "alert");
  return state;
}

export function loadingState(text = "Loading…") {
  return h("p.waiting", h("span.spinner", { "aria-hidden": true }), text);
}

/** kind: "warning", "danger" or "good". */
export function notice(kind, ...content) {
  const symbol = icon(kind === "good" ? "check" : "alert");
  return h(".notice", { class: kind, role: kind === "danger" ? "alert" : null }, symbol, h("div", content));
}
