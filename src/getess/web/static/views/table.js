// Rows as a table. On a phone each row becomes a small card.

import { badge } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { entityLink } from "../parts/links.js";
import { valueNode, valueText } from "../parts/values.js";
import { h, joined } from "../shell/dom.js";
import { day, money, words } from "../shell/format.js";

const MOST_IN_CELL = 3;
const AS_PLANNED = "scheduled";

/** sorting: {by: "-price" or null, hrefFor(sort)}. dayOf(row): the day under whose heading the row stands. */
export function dataTable(name, layout, rows, { sorting, dayOf } = {}) {
  const head = h(
    "thead",
    h(
      "tr",
      layout.shown.map((column) => header(column, sorting)),
    ),
  );
  const line = (row) =>
    h(
      "tr",
      layout.shown.map((column) => cell(column, row, layout)),
    );
  const dayHeading = (date) =>
    h(
      "tr.day",
      h("th", { scope: "rowgroup", colspan: layout.shown.length }, date ? day(date, { long: true }) : "Without a date"),
    );
  const bodies = dayOf
    ? [...Map.groupBy(rows, dayOf)].map(([date, group]) => h("tbody", dayHeading(date), group.map(line)))
    : h("tbody", rows.map(line));
  return scrolling(name, h("table.data.stacking", head, bodies));
}

/** A wide table scrolls by itself, also by keyboard, and not the page. */
export function scrolling(name, table) {
  return h(".card.scrolling", { role: "region", "aria-label": name, tabindex: 0 }, table);
}

function header({ name, kind }, sorting) {
  const attributes = { scope: "col", class: kind };
  if (!sorting) return h("th", attributes, words(name));
  const direction = { [name]: "ascending", [`-${name}`]: "descending" }[sorting.by];
  const next = direction === "ascending" ? `-${name}` : direction ? null : name;
  const link = h(
    "a",
    { href: sorting.hrefFor(next), "data-key": `sort ${name}` },
    words(name),
    direction && icon(direction === "ascending" ? "up" : "down"),
  );
  return h("th", { ...attributes, "aria-sort": direction }, link);
}

function cell(column, row, { link, title, state, currencyOf }) {
  const values = [row[column.name] ?? []].flat();
  if (column === title && row[link?.name]) {
    const text = values.map((value) => valueText(value, column.kind)).join(", ");
    const news = state &&
      row[state.name] &&
      row[state.name] !== AS_PLANNED && [" ", badge(valueText(row[state.name], "text"), "warning")];
    return h(
      "th",
      { scope: "row" },
      entityLink(row[link.name], text || h("span.muted", row.site ?? "Without a name")),
      news,
    );
  }
  const isMoney = (value) => typeof value === "number" && currencyOf.has(column.name);
  const nodes = values.map((value) =>
    isMoney(value) ? money(value, row[currencyOf.get(column.name)]) : valueNode(value, column.kind),
  );
  if (column === title) return h("th", { scope: "row" }, joined(nodes));
  return h(
    "td",
    { class: `${column.kind} ${column.list ? "many" : ""}`, "data-label": words(column.name) },
    nodes.length > 0 && h("div", shortened(nodes)),
  );
}

function shortened(nodes) {
  if (nodes.length <= MOST_IN_CELL + 1) return joined(nodes);
  const rest = h("span", { hidden: true, tabindex: -1 }, ", ", joined(nodes.slice(MOST_IN_CELL)));
  const onclick = () => {
    rest.hidden = false;
    rest.focus();
    more.remove();
  };
  const more = h(
    "span",
    " ",
    h("button.link.whole", { type: "button", onclick }, `+${nodes.length - MOST_IN_CELL} more`),
  );
  return [joined(nodes.slice(0, MOST_IN_CELL)), more, rest];
}
