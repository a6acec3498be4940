// One view as a table, with filters, sorting, paging and downloads.

import { button, iconButton, pageHead } from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { downloadMenu } from "../parts/downloads.js";
import { icon } from "../parts/icons.js";
import { menu } from "../parts/menu.js";
import { offsetOf, pager } from "../parts/pager.js";
import { emptyState, errorState } from "../parts/states.js";
import { announce } from "../parts/toast.js";
import { ApiError, apiUrl, get } from "../shell/api.js";
import { fill, h, withCode } from "../shell/dom.js";
import { count, number, today, words } from "../shell/format.js";
import { addScreen, go, href, hrefWith, reload } from "../shell/router.js";
import { command } from "../shell/session.js";
import { isCalendar, layOut } from "./columns.js";
import { NO_FILTERS, activeFilters, facetMenus, facetNames, filterButton, liveField, periodMenu } from "./filters.js";
import { nameThings } from "./names.js";
import { overview } from "./overview.js";
import { dataTable } from "./table.js";

const PAGE_SIZE = 50;

addScreen({ path: "/views", nav: { label: "Tables", order: 20 }, render: overview });
addScreen({ path: "/views/:name", section: "/views", render });

async function render({ params, query, signal, lifetime, setTitle, onQuery }) {
  const view = (await get("/api/views", {}, signal)).views.find(({ name }) => name === params.name);
  if (!view) throw new ApiError(`There is no table “${params.name}” in this store.`, 404);
  setTitle(words(view.name));
  const path = `/api/views/${encodeURIComponent(view.name)}`;
  const text = liveField("Search this table", lifetime);
  const [downloads, controls, body] = [h("div"), h(".contents"), h(".stack.tight")];
  const toggle = () => (opener.ariaExpanded = opener.ariaExpanded !== "true");
  const opener = iconButton("filter", "Filters, sorting and columns", toggle, {
    kind: "square phone-only",
    "aria-expanded": false,
  });
  const faceted = new Set(); // A menu stays once it was offered, so that filtering does not move the others.
  let sample; // The first rows seen decide the title column, so that it stays from page to page.

  const update = async ({ query, signal }) => {
    text.follow(query);
    const sort = query.get("sort") ?? (isCalendar(view.columns) ? "date" : null);
    const selection = {
      q: query.get("q"),
      filter: query.getAll("filter"),
      from: query.get("from"),
      until: query.get("until"),
      sort,
    };
    let table;
    try {
      table = await get(path, { ...selection, offset: offsetOf(query, PAGE_SIZE), limit: PAGE_SIZE }, signal);
    } catch (error) {
      signal.throwIfAborted();
      fill(downloads);
      const whole = h("a.button", { href: href(`/views/${encodeURIComponent(view.name)}`) }, "Show the whole table");
      return fill(body, errorState(error, reload, "h2", query.size > 0 && whole));
    }
    if (!sample?.length) sample = table.rows;
    const byDay = isCalendar(view.columns) && ["date", "-date"].includes(sort);
    const layout = layOut(table.columns, sample, { chosen: query.getAll("column"), without: byDay ? ["date"] : [] });
    for (const name of facetNames([...layout.shown.slice(1), layout.state].filter(Boolean))) faceted.add(name);
    const sorting = { by: query.get("sort"), hrefFor: (next) => hrefWith({ sort: next, page: null }) };
    text.hidden = opener.hidden = !table.unfiltered;
    fill(
      downloads,
      table.total > 0 && downloadMenu(table.formats, { urlOf: (format) => apiUrl(path, { ...selection, format }) }),
    );
    fill(
      controls,
      table.unfiltered > 0 && [
        isCalendar(view.columns) && periodMenu(query),
        facetMenus(
          table.columns.filter(({ name }) => faceted.has(name)),
          query,
        ),
        filterButton(table.columns),
        h(
          ".row.end",
          sortMenu(layout, sorting),
          button("Columns", () => chooseColumns(layout), { kind: "quiet", symbol: "columns", "data-key": "columns" }),
        ),
      ],
    );
    const amount =
      table.total === table.unfiltered
        ? count(table.total, "row")
        : `${number(table.total)} of ${count(table.unfiltered, "row")}`;
    fill(
      body,
      table.unfiltered > 0 &&
        h(
          ".row.amount",
          h("span.muted.small", amount),
          activeFilters(table.columns, query),
          byDay && upcoming(path, selection, table, signal),
        ),
      table.rows.length
        ? dataTable(words(view.name), layout, table.rows, { sorting, dayOf: byDay && ((row) => row.date) })
        : h(".card", noRows(table)),
      pager({ total: table.total, offset: table.offset, size: PAGE_SIZE }),
    );
    nameThings(body, layout, table.rows, signal);
    announce(amount);
  };
  onQuery(update);
  await update({ query, signal });
  const editor = h("a.button", { href: href("/sparql", { query: view.sparql }) }, icon("code"), "SPARQL");
  const back = h("a.crumb", { href: href("/views") }, icon("left"), "Tables");
  return h(
    ".stack",
    h("div", back, pageHead(words(view.name), withCode(view.description), editor, downloads)),
    h(".row.toolbar", text, opener, controls),
    body,
  );
}

/** A calendar that begins in the past offers the way to what is still to come. */
function upcoming(path, selection, { total }, signal) {
  if (selection.from || selection.until) return null;
  const slot = h("span");
  const offer = (next) =>
    next.total > 0 &&
    next.total < total &&
    fill(
      slot,
      h(
        "a.chip",
        { href: hrefWith({ from: today(), page: null }) },
        "From today on",
        h("span.count", number(next.total)),
      ),
    );
  get(path, { ...selection, from: today(), limit: 0 }, signal).then(offer, () => slot.remove());
  return slot;
}

function noRows({ unfiltered, total }) {
  if (total)
    return emptyState(
      { title: "This page is past the end" },
      h("a.button", { href: hrefWith({ page: null }) }, "Go to the first page"),
    );
  if (unfiltered)
    return emptyState(
      { title: "No row meets these filters", symbol: "filter" },
      h("a.button", { href: hrefWith(NO_FILTERS) }, "Remove the filters"),
    );
  return emptyState(
    {
      title: "This table is empty",
      text: "Nothing that was read so far belongs here. To read more:",
      symbol: "columns",
    },
    command("crawl URL"),
  );
}

/** For a phone, where the rows have no header to click. */
function sortMenu({ shown }, { by, hrefFor }) {
  const entry = ({ name }) =>
    h(
      "a",
      { href: hrefFor(by === name ? `-${name}` : name) },
      h("span.tick", by === name ? icon("up") : by === `-${name}` && icon("down")),
      words(name),
    );
  return h(
    ".phone-only",
    menu(
      "Sort",
      null,
      h("a", { href: hrefFor(null) }, h("span.tick", !by && icon("check")), "Usual order"),
      shown.map(entry),
    ),
  );
}

async function chooseColumns({ optional, shown, title }) {
  const boxes = optional.map((column) =>
    h("input", { type: "checkbox", value: column.name, checked: shown.includes(column) }),
  );
  const choice = (column, index) =>
    h("label.choice", { class: column.filled ? null : "muted" }, boxes[index], words(column.name));
  const content = [h(".choices", optional.map(choice)), h("p.hint", "Downloads always have all columns.")];
  const submit = () => [title.name, ...boxes.filter((box) => box.checked).map((box) => box.value)];
  const column = await formDialog({ title: "Columns", content, submitLabel: "Apply", submit });
  if (column) go(hrefWith({ column }));
}
