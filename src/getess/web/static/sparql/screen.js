// The SPARQL editor. The parameter `query` is what was run, `draft` what has been typed since.

import { button, pageHead } from "../parts/controls.js";
import { menu } from "../parts/menu.js";
import { loadingState, notice } from "../parts/states.js";
import { announce } from "../parts/toast.js";
import { get, latest } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { capital, number, words } from "../shell/format.js";
import { addScreen, go, here, href, hrefWith } from "../shell/router.js";
import { status } from "../shell/session.js";
import { queryEditor } from "./editor.js";
import { runQuery, showAnswer, summaryOf } from "./results.js";

const FIRST_QUERY = `SELECT ?class (COUNT(?thing) AS ?things)
WHERE { ?thing a ?class }
GROUP BY ?class
ORDER BY DESC(?things)`;

addScreen({ path: "/sparql", nav: { label: "SPARQL", order: 40 }, render });

async function render({ query, signal, lifetime, onQuery }) {
  const { examples } = await get("/api/examples", {}, signal);
  const nextRun = latest(lifetime);
  const results = h("section.stack.tight", { "aria-label": "Answer" });
  let answer = null;

  const run = () => {
    answer = null;
    if (editor.text().trim()) return go(href("/sparql", { query: editor.text() }));
    fill(results, notice("", "Write a query, or choose an example."));
  };
  const keepDraft = () => {
    const draft = editor.text() === here().query.get("query") ? null : editor.text();
    if (here().path === "/sparql") history.replaceState(history.state, "", hrefWith({ draft }));
  };
  const editor = queryEditor({ onRun: run, onLeave: keepDraft });
  const runButton = button("Run", run, {
    kind: "primary",
    symbol: "play",
    key: "Ctrl+Enter",
    "aria-keyshortcuts": "Control+Enter",
  });
  const cancel = button("Cancel", () => {
    nextRun();
    settle(notice("", "The query was cancelled."));
    announce("Cancelled");
  });
  const settle = (content) => {
    if (document.activeElement === cancel) runButton.focus();
    cancel.hidden = true;
    fill(results, content);
  };

  const update = async ({ query }) => {
    const [sparql, running] = [query.get("query"), nextRun()];
    editor.setText(query.get("draft") ?? sparql ?? FIRST_QUERY);
    if (!sparql) return settle(null);
    try {
      if (answer?.sparql !== sparql) {
        cancel.hidden = false;
        fill(results, loadingState("Running…"));
        answer = await runQuery(sparql, running);
      }
      settle(showAnswer(answer, query));
      announce(summaryOf(answer));
    } catch (error) {
      if (!running.aborted) settle(problem(error, editor.text() === sparql && editor));
    }
  };
  // Not awaited: a query may run long, and the screen with its Cancel must be there meanwhile.
  onQuery((context) => void update(context));
  update({ query });

  const { query_seconds: seconds, rows } = status.limits;
  return h(
    ".stack",
    pageHead(
      "SPARQL",
      `Read-only, for up to ${number(seconds)} seconds and ${number(rows)} rows a query.`,
      prefixMenu(),
      exampleMenu(examples),
    ),
    editor.element,
    h(".row", runButton, cancel),
    results,
  );
}

function problem(error, editor) {
  const { line, column = 1 } = error.details ?? {};
  if (!line || !editor) return notice("danger", error.message);
  editor.markLine(line);
  // The message's further lines quote the place, which the editor shows.
  return notice(
    "danger",
    error.message.split("\n")[0],
    "\n",
    h("button.link", { type: "button", onclick: () => editor.moveTo(line, column) }, `Go to line ${line}`),
  );
}

function exampleMenu(examples) {
  const entry = ({ title, sparql, view }) =>
    h("a", { href: href("/sparql", { query: sparql }) }, view ? `The table “${words(view)}”` : capital(title));
  return menu("Examples", null, examples.map(entry));
}

function prefixMenu() {
  const entries = Object.entries(status.prefixes).map(([name, iri]) => [h("dt", `${name}:`), h("dd", iri)]);
  return menu("Prefixes", null, h(".prefixes", h("p.muted", "These need no declaration."), h("dl", entries)));
}
