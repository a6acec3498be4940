// What was extracted from one site: the way from a hit to facts.

import { pageHead } from "../parts/controls.js";
import { entityLink } from "../parts/links.js";
import { offsetOf, pager } from "../parts/pager.js";
import { emptyState } from "../parts/states.js";
import { get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { localName, words } from "../shell/format.js";
import { href } from "../shell/router.js";

const PAGE_SIZE = 25;

export function siteHref(site) {
  return href(`/sites/${encodeURIComponent(site)}`);
}

export async function siteScreen({ params: { site }, query, signal, setTitle }) {
  setTitle(site);
  const sparql = `SELECT ?thing ?class (MIN(?names) AS ?name) WHERE {
    ?site gx:site ${JSON.stringify(site)} ; gx:abstract ?thing .
    GRAPH ?site { ?thing gx:mostSpecificClass ?class }
    OPTIONAL { ?thing schema:name ?names }
  } GROUP BY ?thing ?class ORDER BY ?class ?name`;
  const { results } = await get("/sparql", { query: sparql, format: "json" }, signal);
  // The rarest class comes first, so that a long list hides nothing.
  const things = [...Map.groupBy(results.bindings, (row) => row.class.value).values()]
    .sort((one, other) => one.length - other.length)
    .flat();
  const offset = offsetOf(query, PAGE_SIZE);
  const item = ({ thing, name, class: kind }) => {
    const label = words(localName(kind.value));
    return h("li", entityLink(thing.value, name?.value ?? label), h("span.muted.small", label));
  };
  const none = {
    title: "No facts from this site",
    text: "Its pages can be searched, but they describe nothing that the loaded domains know.",
  };
  return h(
    ".stack.site-facts",
    pageHead(
      site,
      "What getess has found on this site.",
      h("a.button", { href: href("/topics", { site }) }, "Search its pages"),
    ),
    things.length
      ? h("ul.card.list.things", things.slice(offset, offset + PAGE_SIZE).map(item))
      : h(".card", emptyState(none)),
    pager({ total: things.length, offset, size: PAGE_SIZE }),
  );
}
