// The answer to a plain question, and how the question was understood.

import { icon } from "../parts/icons.js";
import { emptyState, notice } from "../parts/states.js";
import { announce } from "../parts/toast.js";
import { get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { count, number } from "../shell/format.js";
import { href, hrefWith } from "../shell/router.js";
import { highlighted } from "../sparql/highlight.js";
import { describeColumns, layOut } from "../views/columns.js";
import { dataTable } from "../views/table.js";
import { questionHref } from "./box.js";

const FIRST_ROWS = 20;
const MOST_ROWS = 1000;

export async function answerSection({ text, query, signal }) {
  const limit = Math.min(MOST_ROWS, Math.max(FIRST_ROWS, Number.parseInt(query.get("rows"), 10) || 0));
  const answer = await get("/api/ask", { q: text, as_of: query.get("as_of"), limit }, signal);
  if (answer.sparql === null) {
    announce("The question was not understood.");
    return h(
      ".stack.tight.remark",
      unknownWords(answer),
      answer.notes.map((note) => h("p.muted.small", note)),
    );
  }
  announce(count(answer.total, "result"));
  return h(
    "section.stack",
    { "aria-label": "Answer" },
    understanding(answer),
    unknownWords(answer),
    answer.total ? rows(answer, limit) : noRows(answer),
  );
}

function understanding({ phrases, notes, sparql }) {
  const phrase = ({ text, meaning }) => h("li", h("strong", text), h("span", meaning));
  return h(
    ".stack.tight",
    h("ul.plain.row.phrases", { "aria-label": "Understood as" }, phrases.map(phrase)),
    notes.map((note) => h("p.muted.small", note)),
    h(
      "details.fold",
      h("summary", "Show the SPARQL"),
      h(
        ".card.padded.stack",
        h("div", h("a.button", { href: href("/sparql", { query: sparql }) }, icon("code"), "Open in the editor")),
        h("pre.sparql.excerpt", { tabindex: 0 }, highlighted(sparql)),
      ),
    ),
  );
}

function unknownWords({ unknown, phrases, sparql }) {
  if (!unknown.length) return null;
  const named = (opening, words) => words.length > 0 && `${opening}: ${words.map(({ text }) => `“${text}”`).join(", ")}.`;
  const suggestions = unknown
    .filter(({ question }) => question)
    .map(({ suggestion, question }) => [" Did you mean ", h("a", { href: questionHref(question) }, suggestion), "?"]);
  // Words that make no question at all are most likely meant for the full text, and no cause for alarm.
  if (!sparql) return h("p.muted.small", named("Not understood as a question", unknown), suggestions);
  // A misspelt town or name stays a condition.
  const wasSought = (word) => phrases.some(({ start, end }) => start <= word.start && word.end <= end);
  const { sought = [], passed = [] } = Object.groupBy(unknown, (word) => (wasSought(word) ? "sought" : "passed"));
  const sentences = [named("Not understood, and so left out", passed), named("Not in the store", sought)];
  return notice("warning", sentences.filter(Boolean).join(" "), suggestions);
}

function verdictOf({ verdict }) {
  if (verdict === null) return null;
  return verdict
    ? notice("good", h("strong", "Yes."), " The pages say so.")
    : notice("", h("strong", "Not as far as the store knows."), " The pages do not say so.");
}

function rows(answer, limit) {
  const more = Math.min(answer.total, MOST_ROWS, limit * 5);
  const layout = layOut(describeColumns(answer.columns, answer.rows), answer.rows, { most: Infinity });
  return h(
    ".stack.tight",
    verdictOf(answer),
    answer.count !== null && h("p.tally", h("span.unseen", "The answer is "), number(answer.count)),
    h("h2", count(answer.total, "result")),
    dataTable("Results", layout, answer.rows),
    answer.rows.length < answer.total &&
      h(
        ".row.spread.small",
        h("span.muted", `The first ${number(answer.rows.length)} are shown.`),
        more > limit
          ? h("a.button", { href: hrefWith({ rows: more }), "data-key": "more" }, "Show more")
          : h("a", { href: href("/sparql", { query: answer.sparql }) }, "Get all in the editor"),
      ),
  );
}

function noRows(answer) {
  const { relaxations } = answer;
  if (answer.verdict !== null && !relaxations.length) return verdictOf(answer);
  const offer = ({ drop, rows, question }) =>
    h("a.chip", { href: questionHref(question) }, `Without “${drop}”`, h("span.count", count(rows, "result")));
  const text = relaxations.length
    ? "Nothing meets all conditions. With fewer, there is something:"
    : "The question was understood, but the store holds nothing that fits.";
  return [verdictOf(answer), h(".card", emptyState({ title: "No results", text }, h(".row", relaxations.map(offer))))];
}
