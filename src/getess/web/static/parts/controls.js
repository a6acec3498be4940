// Buttons, fields and other small things.

import { h, newId } from "../shell/dom.js";
import { percent } from "../shell/format.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";

const SURE = 0.8;
const DOUBTFUL = 0.5;

/**
 * kind: "primary", "quiet", "danger", "small" or several. key: the shortcut to show.
 * While an async `action` runs, further clicks are ignored. If it fails, a toast says why.
 */
export function button(label, action, { kind = "", symbol, key, ...attributes } = {}) {
  const element = h(
    "button.button",
    { type: "button", class: kind, "aria-keyshortcuts": key, ...attributes },
    symbol && icon(symbol),
    label,
    key && h("kbd", { "aria-hidden": true }, key),
  );
  if (action) element.addEventListener("click", (event) => whileBusy(element, () => action(event)));
  return element;
}

export function iconButton(symbol, label, action, attributes = {}) {
  return button(null, action, { kind: "quiet square", symbol, "aria-label": label, title: label, ...attributes });
}

/** Not `disabled`, which would take the focus away. */
export async function whileBusy(element, work, onError = (error) => toast(error.message, { kind: "error" })) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    if (error.name !== "AbortError") onError(error);
  } finally {
    element.removeAttribute("aria-busy");
  }
}

export function field(label, control, hint) {
  const input = control.querySelector("input") ?? control;
  input.id ||= newId();
  const note = hint && h("p.hint", { id: newId() }, hint);
  if (note) input.setAttribute("aria-describedby", note.id);
  return h(".field", h("label", { for: input.id }, label), control, note);
}

/** options: [value, label] pairs. */
export function select(options, chosen, attributes = {}) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, options.map(option));
}

/** kind: "accent", "good", "warning" or "danger". */
export function badge(text, kind) {
  return h("span.badge", { class: kind }, text);
}

export function confidence(share) {
  const bar = h("span.bar", { "aria-hidden": true });
  bar.style.setProperty("--share", share);
  const level = share >= SURE ? "high" : share >= DOUBTFUL ? "middle" : "low";
  return h(
    "span.confidence",
    { class: level, title: "Confidence" },
    bar,
    h("span.unseen", "confidence "),
    percent(share),
  );
}

/** Text to copy, such as a command. */
export function copyable(text) {
  const code = h("code", text);
  const copy = async () => {
    getSelection().selectAllChildren(code);
    // Only https and loopback have a clipboard.
    await navigator.clipboard?.writeText(text);
    toast(navigator.clipboard ? "Copied." : "Selected. Press Ctrl+C to copy.");
  };
  return h(".copyable", code, iconButton("copy", "Copy", copy));
}

export function pageHead(title, text, ...actions) {
  return h("header.page-head", h("div", h("h1", title), text && h("p.lead", text)), h(".actions", actions));
}

/** Links of which one is current. tabs: {label, href, current, count}. */
export function tabs(name, entries) {
  const tab = ({ label, href, current, count }) =>
    h(
      "a",
      { href, "aria-current": current ? "page" : null, "data-key": `tab ${label}` },
      label,
      count !== undefined && h("span.count", count),
    );
  return h("nav.tabs", { "aria-label": name }, entries.map(tab));
}
