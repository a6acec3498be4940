// Pages by their words and topics: the portal's first screen, and the hits beside the answer to a question.

import { button, select } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { offsetOf, pager } from "../parts/pager.js";
import { emptyState, errorState, loadingState } from "../parts/states.js";
import { announce } from "../parts/toast.js";
import { get } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { capital, count, shortUrl } from "../shell/format.js";
import { go, here, href, hrefWith, reload } from "../shell/router.js";
import { emptyStore } from "../shell/session.js";
import { proposePage, proposeTopic } from "./feedback.js";
import { hitList } from "./hits.js";
import { loadTrees, noTrees, portalHead, redrawTree, topicLabel, topicTree } from "./topics.js";

const PAGE_SIZE = 10;
const BESIDE_AN_ANSWER = 5;
const PATIENCE_MS = 1500;
const ORDERS = ["relevance", "confidence", "authority", "rating", "visits", "date"];
const OF_TOPICS = ["confidence", "authority"];
const SCOPES = {
  within: (words) => `Within “${words}”`,
  site: (site) => `On ${site}`,
  near: (url) => `Linked with ${shortUrl(url)}`,
  like: (url) => `Similar to ${shortUrl(url)}`,
};

export async function pagesSection({ text, signal }) {
  const [found, trees] = await Promise.all([
    get("/api/search", { q: text, limit: BESIDE_AN_ANSWER }, signal),
    loadTrees(signal),
  ]);
  if (!found.total) return null;
  const all = h(
    "a",
    { href: href("/topics", { q: text }) },
    found.total > BESIDE_AN_ANSWER ? `Show all ${count(found.total, "page")}` : "Order and narrow",
  );
  return h(
    "section.stack.tight.found-pages",
    { "aria-label": "Pages with these words" },
    h(".row.spread", h("h2", "Pages with these words"), all),
    hitList(found.hits, trees),
  );
}

export async function pagesScreen({ query, signal, setTitle, onQuery }) {
  const trees = await loadTrees(signal);
  const controls = searchControls(trees);
  const [branches, results] = [h(".branches"), h(".stack")];

  const update = async ({ query, signal }) => {
    controls.follow(query);
    setTitle(query.get("q") || topicLabel(trees, query.get("tree"), query.get("topic")) || "Topics");
    const slow = setTimeout(
      () => signal.aborted || fill(results, loadingState("Indexing the pages that are new. That is done once.")),
      PATIENCE_MS,
    );
    try {
      const offset = offsetOf(query, PAGE_SIZE);
      const asked = {
        q: query.get("q"),
        within: query.getAll("within"),
        site: query.get("site"),
        near: query.get("near"),
        like: query.get("like"),
      };
      const inTopic = {
        ...asked,
        tree: query.get("tree"),
        topic: query.get("topic"),
        order: query.get("order"),
        offset,
        limit: PAGE_SIZE,
      };
      // The tree counts the hits outside the chosen topic too.
      const isNarrowed = inTopic.tree || inTopic.topic;
      const [found, everywhere] = await Promise.all([
        get("/api/search", inTopic, signal),
        isNarrowed && get("/api/search", { ...asked, limit: 0 }, signal),
      ]);
      const { total, topics } = everywhere || found;
      const sizes = new Map(topics.map(({ tree, topic, pages }) => [`${tree}\n${topic}`, pages]));
      redrawTree(
        branches,
        topicTree(trees, query, {
          all: "All pages",
          total,
          counts: (tree, path) => sizes.get(`${tree}\n${path}`) ?? 0,
        }),
      );
      announce(count(found.total, "page"));
      fill(
        results,
        h(".row.spread", h("h2", count(found.total, "page")), found.total > 1 && orderChoice(query, trees)),
        found.hits.length ? hitList(found.hits, trees) : !found.total && nothing(query, total),
        pager({ total: found.total, offset, size: PAGE_SIZE }),
      );
    } catch (error) {
      signal.throwIfAborted();
      fill(results, h(".card", errorState(error, reload)));
    } finally {
      clearTimeout(slow);
    }
  };
  onQuery(update);
  await Promise.race([update({ query, signal }), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  const actions = trees.length > 0 && [
    button("Propose a page", () => proposePage(trees), { symbol: "plus" }),
    button("Propose a topic", () => proposeTopic(trees), { symbol: "plus" }),
  ];
  return h(
    ".stack",
    portalHead("Search the text of all stored pages, or browse them by topic.", actions),
    h(
      ".split.portal",
      { class: trees.length ? null : "without-trees" },
      h(".card.side", trees.length ? branches : noTrees()),
      h(".stack", controls, results),
    ),
  );
}

function searchControls(trees) {
  const input = h("input", {
    type: "search",
    "aria-label": "Words",
    placeholder: 'Words, "a phrase", -without',
    autocomplete: "off",
    enterkeyhint: "search",
  });
  const narrow = h("input", { type: "checkbox", onchange: () => narrow.checked && (input.focus(), input.select()) });
  const choice = h("label.choice.small.muted", narrow, "Search within these results");
  const chips = h(".row");
  const onsubmit = (event) => {
    event.preventDefault();
    const [{ query }, q] = [here(), input.value.trim()];
    const earlier = narrow.checked && query.get("q") !== q ? [query.get("q")] : [];
    go(hrefWith({ q, within: [...query.getAll("within"), ...earlier], page: null }));
  };
  const box = h(".search-box", icon("search"), input);
  const element = h(
    ".stack.tight",
    h(
      "form.word-search",
      { role: "search", "aria-label": "Pages", onsubmit },
      box,
      button("Search", null, { kind: "primary", type: "submit" }),
      choice,
    ),
    chips,
  );
  element.follow = (query) => {
    input.value = query.get("q") ?? "";
    narrow.checked = false;
    choice.hidden = !input.value;
    const hadFocus = chips.contains(document.activeElement);
    fill(chips, scopeChips(query, trees));
    if (hadFocus) input.focus();
  };
  return element;
}

function scopeChips(query, trees) {
  const chip = (text, changes) =>
    h(
      "a.chip.set",
      { href: hrefWith({ ...changes, page: null }), "aria-label": `${text}: remove` },
      text,
      icon("close"),
    );
  const [tree, topic] = [query.get("tree"), query.get("topic")];
  return [
    (tree || topic) && chip(`In ${topicLabel(trees, tree, topic)}`, { tree: null, topic: null }),
    Object.entries(SCOPES).map(([name, text]) =>
      query.getAll(name).map((value, _, all) => chip(text(value), { [name]: all.filter((other) => other !== value) })),
    ),
  ];
}

function orderChoice(query, trees) {
  const orders = ORDERS.filter((order) => trees.length || !OF_TOPICS.includes(order)).map((order) => [
    order,
    capital(order),
  ]);
  const onchange = ({ target }) =>
    go(hrefWith({ order: target.value === ORDERS[0] ? null : target.value, page: null }));
  return h(
    "label.choice.small.order",
    h("span.muted", "Order by"),
    select(orders, query.get("order"), { onchange, "data-key": "order" }),
  );
}

function nothing(query, elsewhere) {
  const isConfined = ["tree", "topic", ...Object.keys(SCOPES)].some((name) => query.has(name));
  if (!isConfined && !query.get("q")) return h(".card", emptyStore());
  if (elsewhere) {
    const wider = h(
      "a.button",
      { href: hrefWith({ tree: null, topic: null, page: null }) },
      `Show ${count(elsewhere, "page")} outside it`,
    );
    return h(".card", emptyState({ title: "Nothing in this topic" }, wider));
  }
  const text = query.get("q")
    ? "A page must have all the words, in any inflection. Try fewer or other ones."
    : "No stored page fits.";
  const wider = isConfined && h("a.button", { href: href("/topics", { q: query.get("q") }) }, "Search all pages");
  return h(".card", emptyState({ title: "No pages found", text }, wider));
}
