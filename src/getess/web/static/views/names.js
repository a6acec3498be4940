// A column of things holds only their IRIs. This gives the links in it the things' names.

import { entityHref } from "../parts/links.js";
import { runQuery } from "../sparql/results.js";

const SAFE_IRI = /^[^\s<>"{}|^`\\]+$/;

export async function nameThings(table, { shown }, rows, signal) {
  const columns = shown.filter(({ kind }) => kind === "entity");
  const iris = new Set(columns.flatMap(({ name }) => rows.flatMap((row) => row[name] ?? [])));
  const values = [...iris].filter((iri) => SAFE_IRI.test(iri)).map((iri) => `<${iri}>`);
  if (!values.length) return;
  const sparql = `SELECT ?it ?name { VALUES ?it { ${values.join(" ")} } ?it schema:name ?name }`;
  // Without an answer the links keep their IRIs, which still work.
  const answer = await runQuery(sparql, signal).catch(() => null);
  const names = new Map(answer?.results.bindings.map(({ it, name }) => [entityHref(it.value), name.value]));
  for (const link of table.querySelectorAll("td.entity a")) {
    link.textContent = names.get(link.getAttribute("href")) ?? link.textContent;
  }
}
