// Builds elements. A string only ever becomes a text node or an attribute's value, so text from a page stays text.

/**
 * h("a.button.quiet", {href, onclick}, "text", child, [more]). The attributes may be left out.
 * An attribute or child that is null, undefined or false is skipped.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes);
  element.append(...present(rest));
  return element;
}

/** Replaces the children. If the focus was on one with a `data-key`, it goes to the new one with that key. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

/** The items with a separator between them. */
export function joined(items, separator = ", ") {
  return present(items).flatMap((item, index) => (index ? [separator, item] : [item]));
}

/** A description in which `names` stand between backticks. */
export function withCode(text) {
  return (text ?? "").split("`").map((part, index) => (index % 2 ? h("code", part) : part));
}

let lastId = 0;

export function newId() {
  return `id-${++lastId}`;
}

/** Whether a key press is meant for a field, a dialog or the browser, and so is no shortcut. */
export function isTaken(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return true;
  return Boolean(event.target.closest?.("input, textarea, select") || document.querySelector("dialog[open]"));
}

function present(children) {
  return children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false);
}
