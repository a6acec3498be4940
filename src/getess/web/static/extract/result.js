// What an extraction found, with the same evidence as for things in the store.

import { inspector } from "../entity/inspector.js";
import { entityName } from "../entity/model.js";
import { badge, button } from "../parts/controls.js";
import { entityLink } from "../parts/links.js";
import { emptyState, notice } from "../parts/states.js";
import { h } from "../shell/dom.js";
import { capital, count } from "../shell/format.js";
import { mayWrite } from "../shell/session.js";

const OPEN_AT_FIRST = 2;

/** onFollow: reads the site's other pages too, where that is still to be tried. */
export function extractionResult({ saved, site, entities, total, pages, problems }, { lifetime, onSave, onFollow }) {
  const title = h("h2", { tabindex: -1 }, `${count(total, "thing")} on ${count(pages.length, "page")} of ${site}`);
  const state = saved
    ? badge("Saved in the store", "good")
    : mayWrite() && button("Save to the store", onSave, { kind: entities.length ? "primary" : "", symbol: "plus" });
  const head = [h(".row.spread", title, state), problems.length > 0 && notice("warning", problems.join("\n"))];
  if (!entities.length) {
    const text = onFollow
      ? "This page says nothing that the loaded domains describe. Other pages of its site may."
      : "What was read says nothing that the loaded domains describe. If scripts build the page, try getess extract --render.";
    const follow = onFollow && button("Follow the site's links", onFollow, { kind: "primary" });
    return [head, h(".card", emptyState({ title: "Nothing found", text, level: "h3" }, follow))];
  }
  const pageOf = (_, url) => pages.find((page) => page.url === url);
  const view = inspector({ pageOf, lifetime, linked: saved, onChoose: (key, position) => view.choose(key, position) });
  const card = (entity, index) =>
    h(
      "details.card.fact-card",
      { open: index < OPEN_AT_FIRST },
      h("summary", h("strong", entityName(entity)), " ", entity.classes[0] && badge(capital(entity.classes[0].label))),
      view.listOf(entity),
      saved && h("p.small", entityLink(entity.id, "Open in the store")),
    );
  view.left.append(...entities.map(card));
  view.choose(null);
  return [head, view.element, total > entities.length && h("p.muted.small", `The first ${entities.length} are shown.`)];
}
