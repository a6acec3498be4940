// Colours for SPARQL. It only tells tokens apart; the server parses.

import { h } from "../shell/dom.js";

const TOKENS = new RegExp(
  [
    /(?<term><[^<>"\s]*>|[A-Za-z][\w-]*:[\w-]*)/,
    /(?<literal>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\b\d+(?:\.\d+)?\b)/,
    /(?<comment>#.*)/,
    /(?<variable>[?$][\p{L}\d_]+)/u,
    /(?<keyword>[A-Za-z][\w-]*)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gu",
);

export function highlighted(text) {
  const nodes = document.createDocumentFragment();
  let done = 0;
  for (const match of text.matchAll(TOKENS)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    nodes.append(text.slice(done, match.index), h("span", { class: `token-${kind}` }, match[0]));
    done = match.index + match[0].length;
  }
  nodes.append(text.slice(done));
  return nodes;
}
