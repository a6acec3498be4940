// One value, shown by its kind: text, number, boolean, date, time, datetime, url, entity or term.

import { h } from "../shell/dom.js";
import { DAY, MOMENT, day, localName, moment, shortUrl, words } from "../shell/format.js";
import { status } from "../shell/session.js";
import { entityLink, externalLink } from "./links.js";

const PHONE = /^\+\d{7,15}$/;
const EMAIL = /^[\w.+-]+@[\w-]+(\.[\w-]+)+$/;
const CODE = /^[a-z]+(_[a-z]+)+$/;
const SHORT_TEXT = 14;
const OWN_IRIS = "https://getess.example/id/";

export function valueText(value, kind) {
  if (kind === "boolean") return value ? "Yes" : "No";
  // Not grouped below 10,000, because it may be a year.
  if (kind === "number")
    return typeof value === "number" && Math.abs(value) >= 1e4 ? value.toLocaleString("en-GB") : String(value);
  const text = String(value);
  if (kind === "date") return day(text);
  if (kind === "datetime") return moment(text);
  if (kind === "time") return text.replace(/^(\d\d:\d\d):00$/, "$1");
  if (kind === "url") return shortUrl(text);
  if (kind === "term") return words(localName(text));
  if (kind === "entity") return shortIri(text);
  if (Object.hasOwn(status.codes ?? {}, text)) return status.codes[text];
  return CODE.test(text) ? text.replaceAll("_", " ") : text;
}

/** As valueText, and a link where the value leads somewhere. */
export function valueNode(value, kind) {
  const text = valueText(value, kind);
  if (kind === "entity") return entityLink(value, text);
  if (kind === "url") return externalLink(String(value), text, { title: value });
  if (kind === "text" && PHONE.test(value)) return externalLink(`tel:${value}`, text);
  if (kind === "text" && EMAIL.test(value)) return externalLink(`mailto:${value}`, text);
  return kind === "text" && text.length > SHORT_TEXT ? text : h("span.whole", text);
}

/** For values that come without a kind. */
export function kindOf(value) {
  if (typeof value !== "string") return typeof value;
  if (DAY.test(value)) return "date";
  if (MOMENT.test(value)) return "datetime";
  if (/^\d\d:\d\d(:\d\d)?$/.test(value)) return "time";
  if (value.startsWith(OWN_IRIS)) return "entity";
  if (prefixed(value)) return "term";
  return /^https?:\/\/\S+$/.test(value) ? "url" : "text";
}

/** "schema:name", or null if no prefix fits. */
export function prefixed(iri) {
  const fits = ([, namespace]) => iri.startsWith(namespace) && /^[\w-]+$/.test(iri.slice(namespace.length));
  const [prefix, namespace] = Object.entries(status.prefixes).find(fits) ?? [];
  return namespace ? `${prefix}:${iri.slice(namespace.length)}` : null;
}

export function shortIri(iri) {
  return prefixed(iri) ?? shortUrl(iri.replace(OWN_IRIS, ""));
}
