// All views, by domain.

import { pageHead } from "../parts/controls.js";
import { get } from "../shell/api.js";
import { fill, h, withCode } from "../shell/dom.js";
import { count, words } from "../shell/format.js";
import { href } from "../shell/router.js";
import { emptyStore } from "../shell/session.js";

const BOOKKEEPING = "core";

export async function overview({ signal, lifetime }) {
  const [{ views }, summary] = await Promise.all([get("/api/views", {}, signal), get("/api/summary", {}, signal)]);
  if (!summary.sites) return emptyStore("h1");
  const counts = new Map(views.map((view) => [view, h("span.count", view.error ? "broken" : "…")]));
  const card = (view) =>
    h(
      "a.card",
      { href: viewHref(view.name) },
      h(".row.spread", h("h3", words(view.name)), counts.get(view)),
      h("p.muted.small", withCode(view.error ?? view.description)),
    );
  const { own = [], bookkeeping = [] } = Object.groupBy(views, ({ domain }) =>
    domain === BOOKKEEPING ? "bookkeeping" : "own",
  );
  const byDomain = own.toSorted((one, other) => one.domain.localeCompare(other.domain));
  fillCounts([...byDomain, ...bookkeeping], counts, lifetime);
  return h(
    ".stack.loose",
    pageHead("Tables", "Each table is a saved query that you can filter, sort and download."),
    h("section.stack", h("h2.eyebrow", "What the sites say"), h(".cards.views", byDomain.map(card))),
    h("section.stack", h("h2.eyebrow", "What was read"), h(".cards.views", bookkeeping.map(card))),
  );
}

export function viewHref(name) {
  return href(`/views/${encodeURIComponent(name)}`);
}

/** One after the other, so that a large store's views do not take all of the server's workers. */
async function fillCounts(views, counts, signal) {
  for (const view of views.filter(({ error }) => !error)) {
    const table = await get(`/api/views/${encodeURIComponent(view.name)}`, { limit: 0 }, signal).catch(() => null);
    fill(counts.get(view), table && count(table.total, "row"));
    counts
      .get(view)
      .closest(".card")
      ?.classList.toggle("vacant", table?.total === 0);
  }
}
