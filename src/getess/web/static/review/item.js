// One item of the queue: its candidates, the evidence for the chosen one, and the buttons that decide.

import { sourceView } from "../entity/source.js";
import { badge, button, confidence } from "../parts/controls.js";
import { entityHref } from "../parts/links.js";
import { h } from "../shell/dom.js";
import { capital } from "../shell/format.js";
import { go, hrefWith } from "../shell/router.js";
import { mayWrite } from "../shell/session.js";
import { correctFact, decide } from "./actions.js";

export const KINDS = {
  changed: { label: "Changed", tone: "danger" },
  conflict: { label: "Conflict", tone: "warning" },
  doubtful: { label: "Doubtful" },
  suggested: { label: "Suggested", tone: "accent" },
};

export function itemTitle(item) {
  return item.property ? capital(item.property_label) : `Is there such a thing (${item.class_label})?`;
}

export function itemCard(item, { query, pageOf, stepper }) {
  const candidates = [item.value, ...item.rivals].filter(Boolean);
  const position = (name) => (Number.parseInt(query.get(name), 10) || 1) - 1;
  const chosen = candidates[position("value")] ?? candidates[0];
  const show = (changes) => void go(hrefWith(changes), { replace: true });
  const candidate = (one, index) => {
    const key = candidates.length > 1 && index < 9 && String(index + 1);
    const attributes = {
      type: "button",
      "aria-current": one === chosen ? "true" : null,
      "aria-keyshortcuts": key || null,
      "data-key": `value ${index}`,
    };
    const holds = candidates.length > 1 && one === item.value && badge("Holds now", "accent");
    const onclick = () => show({ value: index ? index + 1 : null, source: null });
    return h(
      "button.fact",
      { ...attributes, onclick },
      h("span.value", key && h("kbd", { "aria-hidden": true }, key), one.text),
      h("span.trust", holds, confidence(one.confidence)),
    );
  };
  const kind = KINDS[item.kind];
  const name = h(
    "a",
    { href: entityHref(item.thing), "aria-keyshortcuts": "O" },
    item.name ?? capital(item.class_label),
  );
  return h(
    "section.card.padded.stack.item",
    { "aria-label": "Current item" },
    h("header", h("div", h("h2", name), h("p.muted.small", `${capital(item.class_label)} · ${item.site}`)), stepper),
    h(
      ".stack.question",
      h(
        ".stack.tight",
        h("h3", itemTitle(item), " ", badge(kind?.label ?? item.kind, kind?.tone)),
        h("p.muted.small", item.reason),
      ),
      h(".candidates", candidates.map(candidate)),
      mayWrite() && decisions(item, chosen),
    ),
    chosen &&
      sourceView({
        evidence: chosen.evidence,
        site: item.site,
        position: position("source"),
        pageOf,
        onStep: (next) => show({ source: next ? next + 1 : null }),
      }),
  );
}

function decisions(item, chosen) {
  const about = item.property
    ? { thing: item.thing, property: item.property, value: chosen?.value }
    : { thing: item.thing };
  const act = (action, done) => async () => {
    // The next item takes this one's place, and must begin with its own first candidate.
    history.replaceState(history.state, "", hrefWith({ value: null, source: null }));
    await decide({ ...about, action }, `${done} “${(item.property && chosen?.text) || item.name || item.site}”.`);
  };
  const correct = () =>
    correctFact(
      { ...about, value: (item.value ?? chosen).value },
      { label: itemTitle(item), text: (item.value ?? chosen).text },
    );
  return h(
    ".actions",
    button("Confirm", act("confirm", "Confirmed"), { kind: "primary", key: "C", "data-key": "confirm" }),
    item.property && chosen && button("Correct", correct, { key: "E", "data-key": "correct" }),
    button("Reject", act("reject", "Rejected"), { kind: "danger", key: "X", "data-key": "reject" }),
  );
}
