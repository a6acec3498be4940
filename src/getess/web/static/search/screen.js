// A question, its answer, and whatever other sections find for it.

import { emptyState, errorState, loadingState } from "../parts/states.js";
import { fill, h } from "../shell/dom.js";
import { addScreen } from "../shell/router.js";
import { answerSection } from "./answer.js";
import { searchBox } from "./box.js";
import { exampleQuestions, home } from "./home.js";
import { addSearchSection, sections } from "./sections.js";

addScreen({ path: "/", nav: { label: "Search", order: 10 }, render: home });
addScreen({ path: "/search", section: "/", render });
addSearchSection({ order: 10, render: answerSection });

function render({ query, signal, setTitle, onQuery }) {
  const box = searchBox({ large: true });
  const results = h(".stack.loose");
  let asked = null;
  const update = async ({ query, signal }) => {
    const text = query.get("q")?.trim() ?? "";
    box.querySelector("input").value = text;
    setTitle(text || "Search");
    // For the same question, what is shown stays until the next page of it is there.
    if (text !== asked)
      fill(
        results,
        h("div", text && loadingState("Looking…")),
        sections.map(() => h("div")),
      );
    asked = text;
    const slots = [...results.children]; // One for each section, and a last one for when none finds anything.
    const found = text
      ? await Promise.all(sections.map((section, index) => showSection(section, slots[index], { text, query, signal })))
      : [];
    if (!signal.aborted && !found.includes(true)) fill(slots.at(-1), nothingFound(text, signal));
  };
  onQuery(update);
  const first = update({ query, signal });
  // Coming back, the results must be there for the scroll position to be restored.
  const soon = Promise.race([first, new Promise((resolve) => setTimeout(resolve, 300))]);
  return soon.then(() => h(".stack.results", h("h1.unseen", "Search"), box, results));
}

async function showSection(section, slot, context) {
  let content;
  try {
    content = await section.render(context);
  } catch (error) {
    if (!context.signal.aborted) content = errorState(error);
  }
  if (!context.signal.aborted) fill(slot, content);
  return Boolean(content) && !content.classList?.contains("remark");
}

function nothingFound(text, signal) {
  const advice = "Ask for a kind of thing, with a place, a time or an amount if you like, or give a name.";
  return emptyState(
    { title: text ? `Nothing found for “${text}”` : "Ask a question", text: advice },
    exampleQuestions(signal),
  );
}
