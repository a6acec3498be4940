// Links whose target comes from data.

import { h } from "../shell/dom.js";
import { shortUrl } from "../shell/format.js";
import { href } from "../shell/router.js";

const HARMLESS = /^(https?:\/\/|mailto:|tel:)/i;

/** A link that leaves the page. With any other scheme it is only text. */
export function externalLink(url, text = shortUrl(url), attributes = {}) {
  if (!HARMLESS.test(url)) return h("span", text);
  const target = /^http/i.test(url) ? "_blank" : null;
  return h("a", { class: target && "external", ...attributes, href: url, rel: "noreferrer", target }, text);
}

export function entityHref(iri, query) {
  return href(`/things/${encodeURIComponent(iri)}`, query);
}

export function entityLink(iri, text) {
  return h("a", { href: entityHref(iri) }, text);
}
