// The facts that need a second look: a list, and the current one with its evidence. `item` counts from 1.

import { pageLoader } from "../entity/source.js";
import { badge, iconButton, select, whileBusy } from "../parts/controls.js";
import { emptyState } from "../parts/states.js";
import { announce } from "../parts/toast.js";
import { get } from "../shell/api.js";
import { fill, h, isTaken } from "../shell/dom.js";
import { capital, number } from "../shell/format.js";
import { go, href, hrefWith } from "../shell/router.js";
import { emptyStore, mayWrite, readOnlyNotice } from "../shell/session.js";
import { undoLatest } from "./actions.js";
import { reviewHead } from "./head.js";
import { KINDS, itemCard, itemTitle } from "./item.js";

const PAGE_SIZE = 20;
const FROM_THE_START = { item: null, value: null, source: null };

export async function queue({ query, signal, lifetime, onQuery }) {
  const pageOf = pageLoader(lifetime);
  const body = h(".stack");
  let loaded = {};

  const load = async (query, offset, signal) => {
    const parameters = { kind: query.get("kind"), site: query.get("site"), offset, limit: PAGE_SIZE };
    const key = JSON.stringify(parameters);
    if (loaded.key !== key) loaded = { key, offset, ...(await get("/api/review", parameters, signal)) };
  };
  const update = async ({ query, signal }) => {
    let position = Math.max(1, Number.parseInt(query.get("item"), 10) || 1) - 1;
    await load(query, position - (position % PAGE_SIZE), signal);
    position = Math.max(0, Math.min(position, loaded.total - 1));
    await load(query, position - (position % PAGE_SIZE), signal);
    const item = loaded.items[position - loaded.offset];
    if (!item) return fill(body, filters(loaded, query), await nothingLeft(query, signal));
    const card = itemCard(item, { query, pageOf, stepper: stepper(position, loaded.total) });
    const list = itemList(loaded, position);
    fill(
      body,
      filters(loaded, query),
      readOnlyNotice("decide"),
      h(".split.queue", card, h(".side.stack.tight", list, keyHelp())),
    );
    requestAnimationFrame(
      () => (list.scrollTop = list.querySelector("[aria-current]").offsetTop - list.clientHeight / 2),
    );
    announce(`${position + 1} of ${loaded.total}: ${item.name ?? item.site}, ${itemTitle(item)}`);
  };
  onQuery(update);
  await update({ query, signal });

  const onKey = (event) => {
    if (isTaken(event) || !/^\w$/.test(event.key)) return;
    const key = event.key.toUpperCase();
    // A key that is held, or pressed before the next item is there, must not decide what nobody has seen.
    const waits = event.repeat || body.matches("[aria-busy], :has([aria-busy])") || document.body.matches(".loading");
    if (waits && !"JK".includes(key)) return;
    const target = body.querySelector(`[aria-keyshortcuts="${key}"]`);
    if (target) event.preventDefault();
    if (key === "U" && mayWrite()) whileBusy(body, undoLatest);
    else target?.click();
  };
  document.addEventListener("keydown", onKey, { signal: lifetime });
  return h(".stack", reviewHead(), body);
}

function itemHref(position) {
  return hrefWith({ ...FROM_THE_START, item: position ? position + 1 : null });
}

function filters({ counts, sites }, query) {
  const [kind, site] = [query.get("kind") ?? "", query.get("site") ?? ""];
  const all = Object.values(counts).reduce((sum, one) => sum + one, 0);
  if (!all && !kind && !site) return null;
  const chip = (value, label, amount) =>
    h(
      "a.chip",
      {
        href: hrefWith({ ...FROM_THE_START, kind: value }),
        "aria-current": value === kind ? "true" : null,
        "data-key": `kind ${value}`,
      },
      label,
      h("span.count", number(amount)),
    );
  const kinds = Object.entries(counts).filter(([name, amount]) => amount || name === kind);
  const options = sites.map((one) => [one.site, `${one.site} (${one.count})`]);
  if (site && !sites.some((one) => one.site === site)) options.unshift([site, `${site} (0)`]);
  const onchange = ({ target }) => go(hrefWith({ ...FROM_THE_START, site: target.value }));
  return h(
    ".row.spread",
    h(
      ".row",
      chip("", "All", all),
      kinds.map(([name, amount]) => chip(name, KINDS[name]?.label ?? capital(name), amount)),
    ),
    select([["", "All sites"], ...options], site, {
      class: "small",
      "aria-label": "Site",
      "data-key": "site",
      onchange,
    }),
  );
}

function itemList({ items, offset }, position) {
  const entry = (item, index) => {
    const onclick = (event) => {
      event.preventDefault();
      go(itemHref(offset + index), { replace: true });
    };
    const attributes = {
      href: itemHref(offset + index),
      "aria-current": offset + index === position ? "true" : null,
      "data-key": `item ${index}`,
      onclick,
    };
    const kind = KINDS[item.kind];
    return h(
      "li",
      h(
        "a",
        attributes,
        h("strong", item.name ?? item.site),
        badge(kind?.label ?? item.kind, kind?.tone),
        h("span.muted", itemTitle(item), item.property && item.value && `: ${item.value.text}`),
      ),
    );
  };
  return h("ol.card.plain.queue-list", { "aria-label": "Queue" }, items.map(entry));
}

function stepper(position, total) {
  const step = (symbol, label, key, next) =>
    iconButton(symbol, label, () => void go(itemHref((next + total) % total), { replace: true }), {
      "aria-keyshortcuts": key,
      "data-key": label,
    });
  return h(
    ".stepper",
    step("left", "Previous item", "K", position - 1),
    `${number(position + 1)} of ${number(total)}`,
    step("right", "Next item", "J", position + 1),
  );
}

function keyHelp() {
  const keys = [["J", "next"], ["K", "back"], ["O", "open"], mayWrite() && ["U", "undo"]].filter(Boolean);
  return h(
    "p.keys",
    keys.map(([key, meaning]) => h("span", h("kbd", key), ` ${meaning}`)),
  );
}

async function nothingLeft(query, signal) {
  if (query.get("kind") || query.get("site")) {
    return h(
      ".card",
      emptyState(
        { title: "Nothing left here", symbol: "check" },
        h("a.button", { href: href("/review") }, "Show the whole queue"),
      ),
    );
  }
  if (!(await get("/api/summary", {}, signal)).sites) return emptyStore();
  const text = "No fact is doubtful or in conflict. You can still correct any fact on the page of its thing.";
  return h(".card", emptyState({ title: "Nothing to review", text, symbol: "check" }));
}
