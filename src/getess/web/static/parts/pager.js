// Paging by the parameter `page`, from 1.

import { h } from "../shell/dom.js";
import { number } from "../shell/format.js";
import { hrefWith } from "../shell/router.js";
import { icon } from "./icons.js";

export function offsetOf(query, size, name = "page") {
  return (Math.max(1, Number.parseInt(query.get(name), 10) || 1) - 1) * size;
}

/** Nothing if one page holds it all. */
export function pager({ total, offset, size, name = "page" }) {
  if (total <= size && !offset) return null;
  const page = offset / size + 1;
  const last = Math.max(1, Math.ceil(total / size));
  const step = (key, target, ...label) => {
    if (target < 1 || target > last) return h("span.button", { "aria-disabled": true }, label);
    const onclick = () => nav.parentElement.getBoundingClientRect().top < 0 && nav.parentElement.scrollIntoView();
    return h(
      "a.button",
      { href: hrefWith({ [name]: target > 1 ? target : null }), "data-key": `${name} ${key}`, onclick },
      label,
    );
  };
  const range =
    offset < total
      ? `${number(offset + 1)}–${number(Math.min(total, offset + size))} of ${number(total)}`
      : "Past the end";
  const nav = h(
    "nav.pager",
    { "aria-label": "Pages" },
    step("previous", Math.min(page - 1, last), icon("left"), "Previous"),
    h("span.muted", range),
    step("next", page + 1, "Next", icon("right")),
  );
  return nav;
}
