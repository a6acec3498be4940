// Hidden-web sources: the search forms of stored sites, each with a box to ask it.

import { badge, button, whileBusy } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { externalLink } from "../parts/links.js";
import { offsetOf, pager } from "../parts/pager.js";
import { emptyState, loadingState, notice } from "../parts/states.js";
import { announce } from "../parts/toast.js";
import { get, send } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { count, shortUrl } from "../shell/format.js";
import { readOnlyNotice } from "../shell/session.js";
import { unlocked } from "./feedback.js";
import { OTHERS, loadTrees, portalHead, redrawTree, topicLabel, topicTree } from "./topics.js";

const PAGE_SIZE = 20;

export async function sourcesScreen({ query, signal, lifetime, setTitle, onQuery }) {
  setTitle("Search forms");
  const [trees, { forms }] = await Promise.all([loadTrees(signal), get("/api/forms", {}, signal)]);
  const head = portalHead(
    "Some sites show what they hold only to those who ask. Ask them here, through their own search forms.",
  );
  if (!forms.length) {
    const text =
      "No stored page has a form that searches by GET. Forms that log in, order or send a message are never listed. A store that keeps no pages has no forms.";
    return h(".stack", head, h(".card", emptyState({ title: "No search forms", text })));
  }
  const inTopic = (tree, path) =>
    forms.filter(({ topics }) =>
      topics.some((one) => one.tree === tree && (path ? `${one.topic}/`.startsWith(`${path}/`) : one.topic !== OTHERS)),
    );
  const [branches, list] = [h(".branches"), h(".stack")];
  const update = ({ query }) => {
    const chosen = query.get("tree") ? inTopic(query.get("tree"), query.get("topic")) : forms;
    const offset = offsetOf(query, PAGE_SIZE);
    redrawTree(
      branches,
      topicTree(trees, query, {
        all: "All forms",
        total: forms.length,
        counts: (tree, path) => inTopic(tree, path).length,
      }),
    );
    const items = chosen.slice(offset, offset + PAGE_SIZE).map((form) => source(form, trees, lifetime));
    fill(
      list,
      readOnlyNotice("send a query"),
      h("h2", count(chosen.length, "search form")),
      chosen.length
        ? h("ul.card.list.hits", { "aria-label": "Search forms" }, items)
        : h(".card", emptyState({ title: "No search form in this topic" })),
      pager({ total: chosen.length, offset, size: PAGE_SIZE }),
    );
  };
  onQuery(update);
  update({ query });
  return h(".stack", head, trees.length ? h(".split.portal", h(".card.side", branches), list) : list);
}

function source(form, trees, signal) {
  const input = h("input", {
    type: "search",
    required: true,
    maxlength: 300,
    "aria-label": `Words for ${form.site}`,
    placeholder: form.hint || null,
    autocomplete: "off",
    enterkeyhint: "search",
  });
  const ask = button("Ask the site", null, { type: "submit" });
  const answer = h(".stack.tight");
  const work = async () => {
    if (!(await unlocked())) return;
    fill(answer, loadingState(`Asking ${form.site}…`));
    const { url, results } = await send("POST", `/api/forms/${form.id}/query`, { words: input.value }, { signal });
    announce(count(results.length, "result"));
    const summary = h(
      "p.muted.small",
      results.length ? `${count(results.length, "result")}. ` : "No results could be read from the site's answer. ",
      externalLink(url, "See its own page"),
    );
    fill(answer, summary, h("ol.plain.site-results", { "aria-label": `Results of ${form.site}` }, results.map(result)));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(ask, work, (error) => fill(answer, notice("danger", error.message)));
  };
  const topics = form.topics
    .filter(({ topic }) => topic !== OTHERS)
    .map(({ tree, topic }) => badge(topicLabel(trees, tree, topic), "accent"));
  return h(
    "li.hit.form-source",
    h(".row", h("h3", externalLink(form.url, form.title || form.site)), topics),
    h("p.muted.small", "Your words go to ", h("span.address", shortUrl(form.action))),
    h("form.word-search", { onsubmit }, h(".search-box", icon("search"), input), ask),
    answer,
  );
}

function result({ title, url, snippet }) {
  return h("li", externalLink(url, title), snippet && h("p.small.snippet", snippet));
}
