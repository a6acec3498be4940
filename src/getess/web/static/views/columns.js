// What to make of a table's columns. It goes by their kinds and by the names that all views share, never by the view.

import { kindOf } from "../parts/values.js";

const MOST_COLUMNS = 8;
const TITLE_CANDIDATES = 3;
const SPARSE_BELOW = 0.2;
const CURRENCY = /(^|_)currency$/;

/** For rows that come with column names only. */
export function describeColumns(names, rows) {
  return names.map((name) => {
    const values = rows.flatMap((row) => row[name]).filter((value) => value !== null);
    const kinds = new Set(values.map(kindOf));
    const kind = name === "id" ? "entity" : kinds.size === 1 ? [...kinds][0] : "text";
    return { name, kind, list: rows.some((row) => Array.isArray(row[name])), filled: values.length };
  });
}

/**
 * link: the column with the row's thing. title: the one that names it. currencyOf: amount column -> currency column.
 * state: a calendar's column that says what is cancelled or postponed, as it does for iCalendar.
 * optional: those that a user can show or hide. shown: the title first, then `chosen` or else the best filled.
 */
export function layOut(columns, rows, { most = MOST_COLUMNS, chosen = [], without = [] } = {}) {
  const link = columns.find(({ name }) => name === "id");
  const title = titleColumn(columns, rows);
  const currencyOf = currencies(columns);
  const optional = columns.filter((column) => column !== title && column !== link);
  const state = isCalendar(columns.map(({ name }) => name)) ? columns.find(({ name }) => name === "status") : null;
  const merged = new Set([...currencyOf.values(), ...without, state?.name]);
  const usual = best(
    optional.filter(({ name, filled }) => filled > 0 && !merged.has(name)),
    most - 1,
    currencyOf,
  );
  const others = chosen.length ? optional.filter(({ name }) => chosen.includes(name)) : usual;
  return { link, title, state, currencyOf, optional, shown: [title, ...others].filter(Boolean) };
}

/** A view with a column "date" is a calendar, as it is for `--from` and `--until`. */
export function isCalendar(names) {
  return names.includes("date");
}

function titleColumn(columns, rows) {
  const named = columns.find(({ name }) => name === "name") ?? columns.find(({ name }) => name === "title");
  if (named) return named;
  if (!columns.some(({ name }) => name === "id")) return columns[0];
  const variety = ({ name }) => new Set(rows.map((row) => row[name])).size;
  const texts = columns.filter(({ name, kind, list }) => kind === "text" && !list && name !== "site");
  return texts.slice(0, TITLE_CANDIDATES).sort((one, other) => variety(other) - variety(one))[0] ?? columns[0];
}

/** A currency belongs to the numbers right before it, and to their plurals. */
function currencies(columns) {
  const found = new Map();
  columns.forEach(({ name }, at) => {
    if (!CURRENCY.test(name)) return;
    for (let index = at - 1; index >= 0 && (columns[index].kind === "number" || !columns[index].filled); index--) {
      found.set(columns[index].name, name).set(`${columns[index].name}s`, name);
    }
  });
  return found;
}

/** A view's author puts first what matters. So only columns that say little give way: sparse ones and bookkeeping. */
function best(columns, most, currencyOf) {
  const fullest = Math.max(...columns.map(({ filled }) => filled));
  const worth = ({ name, kind, filled }) => {
    if (currencyOf.has(name)) return 2;
    if (["site", "time_zone"].includes(name) || ["url", "datetime", "boolean"].includes(kind)) return 1;
    return filled >= fullest * SPARSE_BELOW ? 2 : 0;
  };
  const kept = columns.toSorted((one, other) => worth(other) - worth(one)).slice(0, most);
  return columns
    .filter((column) => kept.includes(column))
    .sort((one, other) => (one.name === "site") - (other.name === "site"));
}
