// One piece of evidence: the page's text with the span marked, and the rule that read it.

import { badge, button, iconButton } from "../parts/controls.js";
import { externalLink } from "../parts/links.js";
import { loadingState } from "../parts/states.js";
import { addLabel } from "../review/label.js";
import { get } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { moment, words } from "../shell/format.js";
import { mayWrite } from "../shell/session.js";

const LONGEST_LABEL = 60;
const ORIGINS = {
  attribute: ["From an attribute", "The value stands in an attribute of the HTML, such as a link's target."],
  markup: ["From markup", "The value stands in the page's JSON-LD or microdata, not in its visible text."],
  inference: ["Inferred", "The value does not stand on the page as such. It follows from what does."],
  user: ["From a user", "A user gave or judged this value. That holds when the site is read again."],
};

/** Fetches each page once. */
export function pageLoader(signal) {
  const pages = new Map();
  return (site, url) => {
    const key = `${site} ${url}`;
    const forget = (error) => {
      pages.delete(key);
      throw error;
    };
    if (!pages.has(key)) pages.set(key, get("/api/page", { site, url }, signal).catch(forget));
    return pages.get(key);
  };
}

/** The strongest first, but a user's word before all. `onStep(position)` is to show another one; positions begin at 0. */
export function sourceView({ evidence, site, position, pageOf, onStep, isStored = true }) {
  if (!evidence.length) return h("p.muted", "No evidence is stored for this value.");
  const rank = ({ origin, weight, start }) => (origin === "user") * 4 + (start !== null) * 2 + weight;
  const at = Math.min(Math.max(position, 0), evidence.length - 1);
  const piece = evidence.toSorted((one, other) => rank(other) - rank(one))[at];
  const step = (symbol, label, by) =>
    iconButton(symbol, label, () => onStep((at + by + evidence.length) % evidence.length), { "data-key": label });
  const stepper =
    evidence.length > 1 &&
    h(
      ".stepper",
      step("left", "Previous source", -1),
      `Source ${at + 1} of ${evidence.length}`,
      step("right", "Next source", 1),
    );
  const [origin, explanation] = ORIGINS[piece.origin] ?? [];
  return h(
    ".stack.tight.source",
    h(
      ".row.spread",
      h(
        "p.small",
        h("span.muted", "Rule "),
        h("strong", { title: piece.rule }, words(piece.rule)),
        h("span.muted", ` · weight ${piece.weight.toFixed(2)}`),
      ),
      stepper,
    ),
    origin && h("p.small.muted", badge(origin, piece.origin === "user" ? "good" : "accent"), " ", explanation),
    piece.note && h("p.small", h("span.muted", "Note "), piece.note),
    piece.origin !== "user" && pageExcerpt(piece, pageOf(site, piece.url), isStored ? site : null),
  );
}

function pageExcerpt(piece, loading, site) {
  const figure = h("figure.page", loadingState("Loading the page's text…"));
  const quote = piece.quote && h("blockquote", h("mark", piece.quote));
  const caption = (page, ...more) =>
    h(
      "figcaption",
      h("span", externalLink(piece.url)),
      page?.fetched_at && h("span.muted", moment(page.fetched_at)),
      more,
    );
  const show = (page) => {
    if (!page?.text)
      return fill(figure, caption(page), quote, h("p.hint", "The store does not keep this page's text."));
    const text = h(
      ".page-text",
      { tabindex: 0, role: "group", "aria-label": "Text of the page", lang: page.language },
      marked(page.text, piece),
    );
    fill(
      figure,
      caption(page),
      piece.start === null && quote,
      text,
      mayWrite() && labelOffer(text, site, page.language),
    );
    // It has no size until it is shown.
    const centre = new ResizeObserver(() => {
      const mark = text.querySelector("mark");
      if (!text.clientHeight) return;
      if (mark) text.scrollTop = mark.offsetTop - Math.max(24, (text.clientHeight - mark.offsetHeight) / 2);
      centre.disconnect();
    });
    centre.observe(text);
  };
  const failed = (error) =>
    error.status === 404 ? show(null) : fill(figure, caption(null), quote, h("p.hint", error.message));
  Promise.resolve(loading).then(show, failed);
  return figure;
}

/** Offsets count code points, but a string's indexes count UTF-16 units, of which an emoji has two. */
function marked(text, { start, end }) {
  if (start === null) return text;
  const points = Array.from(text);
  const part = (from, to) => points.slice(from, to).join("");
  return [part(0, start), h("mark", part(start, end)), part(end)];
}

function labelOffer(text, site, language) {
  const label = h("span", "Add a missed label");
  const hint = h("span.hint", "Select a word that getess should know.");
  let word = "";
  const follow = () => {
    if (!text.isConnected) return document.removeEventListener("selectionchange", follow);
    const selection = getSelection();
    if (!text.contains(selection.anchorNode)) return;
    word = selection
      .toString()
      .replace(/\s+/g, " ")
      .replace(/^[\s,;(]+|[\s:,;)]+$/g, "");
    if (word.length > LONGEST_LABEL) word = "";
    fill(label, word ? `Add “${word}” as a label` : "Add a missed label");
    hint.hidden = word !== "";
  };
  document.addEventListener("selectionchange", follow);
  return h(
    ".row.label-offer",
    button(label, () => addLabel({ word, site, language }), { kind: "small quiet", symbol: "tag" }),
    hint,
  );
}
