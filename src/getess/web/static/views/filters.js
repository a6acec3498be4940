// The controls that narrow a view. Each only changes the URL, whose parameters are those of /api/views/NAME.

import { button, field, select } from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { menu } from "../parts/menu.js";
import { valueText } from "../parts/values.js";
import { fill, h } from "../shell/dom.js";
import { day, number, today, words } from "../shell/format.js";
import { go, here, hrefWith } from "../shell/router.js";

const MOST_FACETS = 4;
const TYPING_PAUSE_MS = 250;
const OPERATORS = { "=": "is", "!=": "is not", "~": "contains", ">=": "from", "<=": "up to" };
const ORDERED = ["number", "date", "time", "datetime"];
const FILTER = /^(.*?)(!=|>=|<=|=|~)(.*)$/s;
const PERIODS = [
  ["Today", 0],
  ["Next 7 days", 6],
  ["Next 30 days", 29],
  ["From today on", null],
];

export const NO_FILTERS = { q: null, filter: null, from: null, until: null, page: null };

function narrowed(changes) {
  return hrefWith({ ...changes, page: null });
}

function toggled(filter) {
  const filters = here().query.getAll("filter");
  return narrowed({
    filter: filters.includes(filter) ? filters.filter((one) => one !== filter) : [...filters, filter],
  });
}

/** A field that sets a parameter as one types. Back undoes the whole text, not each letter. */
export function liveField(label, lifetime, name = "q") {
  let timer;
  const apply = () => {
    clearTimeout(timer);
    if (input.value.trim() === (here().query.get(name) ?? "")) return;
    go(narrowed({ [name]: input.value.trim() }), { replace: here().query.has(name) });
  };
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(apply, TYPING_PAUSE_MS);
  };
  const input = h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    oninput,
    onchange: apply,
  });
  lifetime.addEventListener("abort", () => clearTimeout(timer));
  const box = h(".search-box", icon("search"), input);
  box.follow = (query) => input.value.trim() !== (query.get(name) ?? "") && (input.value = query.get(name) ?? "");
  return box;
}

/** The names of the columns whose values repeat most. */
export function facetNames(columns) {
  const coverage = ({ facets }) => facets[0].count + facets[1].count;
  const candidates = columns.filter(({ kind, facets }) => kind === "text" && facets?.length > 1);
  return candidates
    .sort((one, other) => coverage(other) - coverage(one))
    .slice(0, MOST_FACETS)
    .map(({ name }) => name);
}

export function facetMenus(columns, query) {
  const filters = query.getAll("filter");
  const option = (column, { value, count }) => {
    const filter = `${column.name}=${value}`;
    const mark = h("span.tick", filters.includes(filter) && [icon("check"), h("span.unseen", "chosen: ")]);
    return h(
      "a",
      { href: toggled(filter), "data-key": `menu ${words(column.name)}` },
      mark,
      valueText(value, column.kind),
      h("span.count", number(count)),
    );
  };
  return columns
    .filter(({ facets }) => facets?.length)
    .map((column) =>
      menu(
        words(column.name),
        null,
        column.facets.map((facet) => option(column, facet)),
      ),
    );
}

export function periodMenu(query) {
  const preset = ([label, days]) =>
    h("a", { href: narrowed({ from: today(), until: days === null ? null : today(days) }) }, label);
  const choose = async () => {
    const [from, until] = ["from", "until"].map((name) => h("input", { type: "date", value: query.get(name) }));
    const submit = () => {
      if (from.value && until.value && from.value > until.value) throw new Error("The first day lies after the last.");
      return narrowed({ from: from.value, until: until.value });
    };
    const target = await formDialog({
      title: "Choose days",
      content: [field("First day", from), field("Last day", until)],
      submitLabel: "Apply",
      submit,
    });
    if (target) go(target);
  };
  return menu("Days", null, PERIODS.map(preset), h("button", { type: "button", onclick: choose }, "Other days…"));
}

export function filterButton(columns) {
  return button("Filter", () => addFilter(columns.filter(({ kind }) => kind !== "entity")), {
    symbol: "filter",
    "data-key": "filter",
  });
}

async function addFilter(columns) {
  const column = select(columns.map(({ name }) => [name, words(name)]));
  const rest = h(".stack");
  let operator, value;
  const adapt = () => {
    const { kind, facets } = columns[column.selectedIndex];
    const signs = kind === "boolean" ? ["="] : ORDERED.includes(kind) ? ["<=", ">=", "=", "!="] : ["~", "=", "!="];
    operator = select(signs.map((sign) => [sign, OPERATORS[sign]]));
    const type = { number: "number", date: "date", datetime: "date", time: "time" }[kind];
    value =
      kind === "boolean"
        ? select([
            ["true", "Yes"],
            ["false", "No"],
          ])
        : h("input", { type, step: kind === "number" && "any", list: "known-values" });
    const known = h(
      "datalist",
      { id: "known-values" },
      facets?.map((facet) => h("option", { value: String(facet.value) })),
    );
    fill(
      rest,
      field("Condition", operator),
      field("Value", value, "With “is”, an empty value finds the rows that have none."),
      known,
    );
  };
  column.addEventListener("change", adapt);
  adapt();
  const submit = () => {
    if (!value.value.trim() && !["=", "!="].includes(operator.value)) throw new Error("Give a value.");
    return `${column.value}${operator.value}${value.value.trim()}`;
  };
  const filter = await formDialog({
    title: "Add a filter",
    content: [field("Column", column), rest],
    submitLabel: "Apply",
    submit,
  });
  if (filter && !here().query.getAll("filter").includes(filter)) go(toggled(filter));
}

export function activeFilters(columns, query) {
  const chip = (text, target) =>
    h("a.chip.set", { href: target, "aria-label": `Remove the filter: ${text}` }, text, icon("close"));
  const describe = (filter) => {
    const [, name, sign, value] = filter.match(FILTER) ?? [];
    const column = columns.find((one) => one.name === name);
    if (!column) return filter;
    const text = value ? valueText(column.kind === "boolean" ? value === "true" : value, column.kind) : "empty";
    return `${words(name)} ${column.list && value && sign === "=" ? "has" : OPERATORS[sign]} ${text}`;
  };
  const days = ["from", "until"].filter((name) => query.get(name));
  const chips = [
    ...days.map((name) => chip(`${words(name)} ${day(query.get(name))}`, narrowed({ [name]: null }))),
    ...query.getAll("filter").map((filter) => chip(describe(filter), toggled(filter))),
  ];
  return [chips, chips.length > 1 && h("a.small", { href: hrefWith(NO_FILTERS) }, "Remove all")];
}
