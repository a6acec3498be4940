// Runs a query and shows its answer: a table, yes or no, or a graph.

import { downloadMenu, saveFile } from "../parts/downloads.js";
import { entityLink, externalLink } from "../parts/links.js";
import { offsetOf, pager } from "../parts/pager.js";
import { emptyState, notice } from "../parts/states.js";
import { toast } from "../parts/toast.js";
import { kindOf, prefixed, shortIri } from "../parts/values.js";
import { request } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { count } from "../shell/format.js";
import { href } from "../shell/router.js";
import { scrolling } from "../views/table.js";
import { highlighted } from "./highlight.js";

const PAGE_SIZE = 100;
const MOST_CHARACTERS = 50000;
const TABLE_FILES = { spreadsheet: "csv", tsv: "tsv", json: "json", xml: "xml" };
const GRAPH_FILES = { turtle: "ttl", ntriples: "nt", jsonld: "jsonld", rdfxml: "rdf" };

export async function runQuery(sparql, signal) {
  const began = performance.now();
  const response = await post(sparql, {}, signal);
  const isGraph = response.headers.get("Content-Type").includes("turtle");
  const answer = isGraph ? { turtle: await response.text() } : await response.json();
  return { ...answer, sparql, seconds: (performance.now() - began) / 1000 };
}

export function summaryOf(answer) {
  if (answer.results) return count(answer.results.bindings.length, "row");
  return "turtle" in answer ? "A graph" : answer.boolean ? "Yes" : "No";
}

export function showAnswer(answer, query) {
  const files = "turtle" in answer ? GRAPH_FILES : TABLE_FILES;
  const save = (format) =>
    post(answer.sparql, { format })
      .then(async (response) => saveFile(await response.blob(), `results.${files[format]}`))
      .catch((error) => toast(error.message, { kind: "error" }));
  const title = h(
    ".row.baseline",
    h("h2", summaryOf(answer)),
    h("span.muted.small", `in ${answer.seconds.toFixed(2)} s`),
  );
  const head = h(".row.spread", title, !("boolean" in answer) && downloadMenu(Object.keys(files), { save }));
  return [
    head,
    answer.results ? table(answer, offsetOf(query, PAGE_SIZE)) : "turtle" in answer && graph(answer.turtle),
  ];
}

function post(sparql, query, signal) {
  const headers = {
    "Content-Type": "application/sparql-query",
    Accept: "application/sparql-results+json, text/turtle",
  };
  return request("/sparql", { method: "POST", body: sparql, query, headers, signal });
}

function table({ head, results: { bindings } }, offset) {
  if (!bindings.length) {
    const text = "Names have no language tag, a date never matches a dateTime, and evidence lies in named graphs.";
    return h(
      ".card",
      emptyState(
        { title: "Nothing matches", text, level: "h3" },
        h("a", { href: href("/ontology") }, "Look up classes and properties"),
      ),
    );
  }
  const rows = bindings.slice(offset, offset + PAGE_SIZE);
  const line = (row) =>
    h(
      "tr",
      head.vars.map((name) => h("td", Object.hasOwn(row, name) && h("div", term(row[name], name)))),
    );
  const header = h(
    "tr",
    head.vars.map((name) => h("th", { scope: "col" }, h("code", `?${name}`))),
  );
  return [
    scrolling("Results", h("table.data.raw", h("thead", header), h("tbody", rows.map(line)))),
    pager({ total: bindings.length, offset, size: PAGE_SIZE }),
  ];
}

/** Values stay as a query would have to spell them. */
function term({ type, value, "xml:lang": language }, variable) {
  if (type === "bnode") return `_:${value}`;
  if (type !== "uri") return [String(value), language && h("span.muted", `@${language}`)];
  if (prefixed(value))
    return h("a.whole", { href: href("/ontology", { class: value }), title: value }, prefixed(value));
  // Things may have a base of the user's choosing, which looks like any other address.
  return kindOf(value) === "url" && /url|source|link/i.test(variable)
    ? externalLink(value)
    : entityLink(value, shortIri(value));
}

function graph(turtle) {
  if (!turtle.trim()) return h(".card", emptyState({ title: "The graph is empty", level: "h3" }));
  const cut =
    turtle.length > MOST_CHARACTERS && notice("warning", "Only the beginning is shown. The download has all of it.");
  return [cut, h("pre.sparql.card.padded", highlighted(turtle.slice(0, MOST_CHARACTERS)))];
}
