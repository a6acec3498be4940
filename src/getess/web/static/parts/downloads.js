// The menu of formats to download.

import { h } from "../shell/dom.js";
import { menu } from "./menu.js";

const FORMATS = {
  spreadsheet: "CSV for spreadsheets",
  csv: "CSV for spreadsheets",
  "csv-exact": "CSV for programs",
  ics: "Calendar (iCalendar)",
  jsonl: "JSON lines",
  json: "JSON",
  xml: "XML",
  tsv: "TSV",
  turtle: "Turtle",
  ntriples: "N-Triples",
  nquads: "N-Quads, with evidence",
  jsonld: "JSON-LD",
  rdfxml: "RDF/XML",
};

/** Give urlOf(format) for plain links, or save(format) to fetch the file yourself. */
export function downloadMenu(formats, { urlOf, save }) {
  const entry = (format) => {
    const label = FORMATS[format] ?? format;
    return urlOf
      ? h("a", { href: urlOf(format), download: true }, label)
      : h("button", { type: "button", onclick: () => save(format) }, label);
  };
  return menu("Download", "download", formats.map(entry));
}

export function saveFile(blob, name) {
  const url = URL.createObjectURL(blob);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}
