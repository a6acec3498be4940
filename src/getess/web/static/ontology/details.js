// One class or property: what it is, the words for it, and what was found.

import { badge } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { entityLink } from "../parts/links.js";
import { offsetOf, pager } from "../parts/pager.js";
import { get } from "../shell/api.js";
import { h, joined } from "../shell/dom.js";
import { capital, count, localName, number, words } from "../shell/format.js";
import { href, hrefWith } from "../shell/router.js";
import { scrolling } from "../views/table.js";

const PAGE_SIZE = 10;

export function classHref(iri) {
  return hrefWith({ class: iri, page: null });
}

export async function classDetails(term, ontology, query, signal) {
  const offset = offsetOf(query, PAGE_SIZE);
  const found =
    term.count > 0 && (await get("/api/ontology/things", { class: term.iri, offset, limit: PAGE_SIZE }, signal));
  const properties = term.properties.map((iri) => ontology.properties.get(iri)).filter(Boolean);
  const sparql = `SELECT ?thing ?name ?site\nWHERE {\n  ?thing a ${spelling(term)} ; gx:site ?site .\n  OPTIONAL { ?thing schema:name ?name }\n}`;
  const entries = [
    ["Kind of", joined(term.parents.map((iri) => termLink(iri, ontology)))],
    ["Found", [count(term.count, "thing"), term.mentions > 0 && `; mentioned on ${count(term.mentions, "page")}`]],
  ];
  return [
    heading(term, entries, sparql),
    found &&
      h(
        "section.stack.tight",
        h("h3", "Things"),
        h("ul.card.list.things", found.things.map(thing)),
        pager({ total: found.total, offset, size: PAGE_SIZE }),
      ),
    properties.length > 0 && h("section.stack.tight", h("h3", "Properties"), propertyTable(properties, ontology)),
  ];
}

export function propertyDetails(term, ontology) {
  const entries = [
    ["Property of", joined(term.domains.map((iri) => termLink(iri, ontology)))],
    ["Value", term.range ? [termLink(term.range, ontology)] : []],
    ["Found", [count(term.count, "fact")]],
  ];
  return heading(term, entries, `SELECT ?thing ?value\nWHERE { ?thing ${spelling(term)} ?value }\nLIMIT 1000`);
}

/** A thing in a list: its name, what and whose it is, and its site. */
export function thing({ id, name, class: kind, site, owner }, note) {
  const label = capital(kind?.label ?? "thing");
  const whose = owner && h("span.muted", " of ", entityLink(owner.id, owner.name ?? owner.class?.label ?? owner.site));
  return h(
    "li",
    h("span", entityLink(id, name ?? label), whose, " ", name && kind && badge(label)),
    h("span.muted.small", typeof note === "string" ? note : site),
  );
}

function heading(term, entries, sparql) {
  const spoken = Object.entries(term.words).map(([language, list]) => [
    language ? `Words (${language})` : "Words",
    [list.join(", ")],
  ]);
  const pairs = [...entries, ...spoken].filter(([, content]) => content.length);
  const title = h("div", h("h2.large", capital(term.label)), h("code.muted", { title: term.iri }, term.name));
  return h(
    ".card.padded.stack",
    h(
      ".row.spread.top-aligned",
      title,
      h("a.button", { href: href("/sparql", { query: sparql }) }, icon("code"), "Query"),
    ),
    term.comment && h("p", term.comment),
    h(
      "dl.pairs.small",
      pairs.map(([name, content]) => [h("dt", name), h("dd", content)]),
    ),
  );
}

function propertyTable(properties, ontology) {
  const line = (one) =>
    h(
      "tr",
      h("th", { scope: "row" }, termLink(one.iri, ontology)),
      h("td", h("code.muted", one.name)),
      h("td", one.range && termLink(one.range, ontology)),
      h("td.number", number(one.count)),
    );
  const header = h(
    "tr",
    ["Property", "In SPARQL", "Value"].map((text) => h("th", { scope: "col" }, text)),
    h("th.number", { scope: "col" }, "Facts in all"),
  );
  const sorted = properties.toSorted((one, other) => other.count - one.count);
  return scrolling("Properties", h("table.data", h("thead", header), h("tbody", sorted.map(line))));
}

function termLink(iri, { classes, properties }) {
  const term = classes.get(iri) ?? properties.get(iri);
  return term ? h("a", { href: classHref(iri) }, capital(term.label)) : words(localName(iri));
}

function spelling({ iri, name }) {
  return /^[\w-]*:[\w-]+$/.test(name) ? name : `<${iri}>`;
}
