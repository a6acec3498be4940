// A tree with the keys that screen readers announce for one: arrows, Home, End, Enter and first letters.

import { h } from "../shell/dom.js";
import { number } from "../shell/format.js";
import { go } from "../shell/router.js";
import { icon } from "./icons.js";

/**
 * nodes: {id, label, count, href, children}. A node may stand in several places.
 * Gives the element, with a method `choose(id)` that marks a node and opens the way to it.
 */
export function tree(name, nodes, { open = () => false } = {}) {
  const nodeOf = new Map();
  const item = (node) => {
    const parent = node.children?.length > 0;
    const row = h(
      ".tree-row",
      { class: node.count === 0 ? "vacant" : null },
      h("span.twist", parent && icon("right")),
      h("span.tree-label", node.label),
      " ",
      node.count !== undefined && h("span.count", number(node.count)),
    );
    const label = node.count === undefined ? node.label : `${node.label} ${number(node.count)}`;
    const attributes = {
      role: "treeitem",
      tabindex: -1,
      "aria-label": label,
      "aria-expanded": parent ? open(node) : null,
    };
    const element = h("li", attributes, row, parent && h("ul", { role: "group" }, node.children.map(item)));
    nodeOf.set(element, node);
    return element;
  };
  const root = h("ul.tree", { role: "tree", "aria-label": name }, nodes.map(item));
  const all = [...root.querySelectorAll("li")];
  const parentOf = (element) => element.parentElement.closest("[role=treeitem]");
  const expand = (element, state) => element.ariaExpanded !== null && (element.ariaExpanded = state);
  const makeTabStop = (element) => all.forEach((one) => (one.tabIndex = one === element ? 0 : -1));
  const activate = (element) => {
    expand(element, true);
    go(nodeOf.get(element).href);
  };

  root.addEventListener("focusin", ({ target }) => makeTabStop(target));
  root.addEventListener("click", ({ target }) => {
    const element = target.closest(".tree-row")?.parentElement;
    if (!element) return;
    if (target.closest(".twist") && element.ariaExpanded) expand(element, element.ariaExpanded === "false");
    else activate(element);
  });
  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const current = event.target;
    const seen = all.filter((one) => !one.parentElement.closest("[aria-expanded=false]"));
    const at = seen.indexOf(current);
    const begins = (one) => nodeOf.get(one).label.toLowerCase().startsWith(event.key.toLowerCase());
    const keys = {
      ArrowDown: () => seen[at + 1]?.focus(),
      ArrowUp: () => seen[at - 1]?.focus(),
      Home: () => seen[0].focus(),
      End: () => seen.at(-1).focus(),
      ArrowRight: () => (current.ariaExpanded === "true" ? seen[at + 1].focus() : expand(current, true)),
      ArrowLeft: () => (current.ariaExpanded === "true" ? expand(current, false) : parentOf(current)?.focus()),
      Enter: () => activate(current),
      " ": () => activate(current),
    };
    const byLetter = () => [...seen.slice(at + 1), ...seen].find(begins)?.focus();
    const action = keys[event.key] ?? (/^\p{L}$/u.test(event.key) && byLetter);
    if (!action) return;
    event.preventDefault();
    action();
  });

  root.choose = (id) => {
    const matching = all.filter((one) => nodeOf.get(one).id === id);
    const chosen = matching.find((one) => one === document.activeElement) ?? matching[0];
    for (const one of all) one.ariaSelected = one === chosen;
    for (let above = chosen; above; above = parentOf(above)) expand(above, true);
    makeTabStop(chosen ?? all[0]);
  };
  makeTabStop(all[0]);
  return root;
}
