// One thing: its facts, their evidence, and what points at it.

import { button, pageHead } from "../parts/controls.js";
import { downloadMenu } from "../parts/downloads.js";
import { externalLink } from "../parts/links.js";
import { emptyState } from "../parts/states.js";
import { thing } from "../ontology/details.js";
import { addFact, correctFact, decide, propertiesOf } from "../review/actions.js";
import { apiUrl, get } from "../shell/api.js";
import { h, joined } from "../shell/dom.js";
import { MOMENT, capital, number, words } from "../shell/format.js";
import { addScreen, go, href, hrefWith } from "../shell/router.js";
import { mayWrite, readOnlyNotice } from "../shell/session.js";
import { inspector } from "./inspector.js";
import { TYPE, entityName, isByUser, propertyName } from "./model.js";
import { pageLoader } from "./source.js";

const FORMATS = ["turtle", "jsonld", "nquads", "rdfxml"];

addScreen({ path: "/things/:id", render });

async function render({ params: { id }, query, signal, lifetime, setTitle, onQuery }) {
  const entity = await get("/api/entity", { id }, signal).catch((error) =>
    error.status === 404 ? null : Promise.reject(error),
  );
  setTitle(entity ? entityName(entity) : "Not found");
  if (!entity) return unknown(id);
  const onChoose = (fact, position) =>
    go(hrefWith({ fact, source: position ? position + 1 : null }), { replace: true });
  const properties = mayWrite() ? await propertiesOf(id, signal) : [];
  const view = inspector({
    pageOf: pageLoader(lifetime),
    onChoose,
    lifetime,
    actionsFor: (fact) => factActions(fact, entity, properties),
  });
  view.left.append(
    ...[h(".card.fact-card", view.listOf(entity)), incoming(entity), readOnlyNotice("correct these facts")].filter(
      Boolean,
    ),
  );
  const update = ({ query }) => view.choose(query.get("fact"), (Number.parseInt(query.get("source"), 10) || 1) - 1);
  onQuery(update);
  update({ query });

  const kind =
    entity.classes[0] &&
    h("a", { href: href("/ontology", { class: entity.classes[0].iri }) }, capital(entity.classes[0].label));
  const name = entityName(entity);
  const head = pageHead(
    name,
    joined([kind, entity.site], " · "),
    properties.length > 0 && [
      button("Add a fact", () => addFact(id, name, properties), { symbol: "plus", "data-key": "add" }),
      button("Reject all", () => decide({ thing: id, action: "reject" }, `Rejected “${name}” as a whole.`), {
        kind: "danger",
        title: "There is no such thing: remove it with all its facts",
      }),
    ],
    downloadMenu(FORMATS, { urlOf: (format) => apiUrl("/api/entity", { id, format }) }),
  );
  return h(".stack", head, view.element);
}

function factActions(fact, entity, properties) {
  const isBookkeeping = fact.subject === entity && !properties.some(({ property }) => property === fact.property.iri);
  if (!mayWrite() || isBookkeeping) return null;
  const about = { thing: fact.subject.id, property: fact.property.iri, value: String(fact.value) };
  const act = (action, done) => () => decide({ ...about, action }, `${done} “${fact.text}”.`);
  const correct = () =>
    correctFact(about, {
      label: propertyName(fact.property),
      text: editable(fact),
    });
  const small = (symbol, key, kind = "") => ({ kind: `small ${kind}`, symbol, "data-key": key });
  if (fact.lost) return h(".actions", button("Use this value", act("confirm", "Confirmed"), small("check", "confirm")));
  return h(
    ".actions",
    !isByUser(fact) && button("Confirm", act("confirm", "Confirmed"), small("check", "confirm")),
    button("Correct", correct, small("edit", "correct")),
    fact.property.iri !== TYPE && button("Reject", act("reject", "Rejected"), small("close", "reject", "danger")),
    isByUser(fact) &&
      h("a.small", { href: href("/review/corrections", { site: entity.site }) }, "Corrections of this site"),
  );
}

/** In a form that the server reads back as the same value. A moment's day is a fact of its own. */
function editable({ kind, value, text }) {
  if (kind === "datetime") return value.match(MOMENT)?.[2] ?? value;
  return ["entity", "term", "time"].includes(kind) ? text : String(value);
}

function incoming({ incoming: links, incoming_total: total }) {
  const things = links.filter(({ property }) => !property.name.startsWith("gx:"));
  if (!things.length) return null;
  return h(
    "section.stack.tight",
    h("h2.eyebrow", "Referred to by"),
    h(
      "ul.card.list.things",
      things.map((link) => thing(link, `as ${words(link.property.label).toLowerCase()}`)),
    ),
    total > links.length && h("p.muted.small", `And ${number(total - links.length)} more.`),
  );
}

function unknown(id) {
  const text = "It may have been rejected, forgotten, or gone when its site was read again.";
  const address = h("p.small", id.startsWith("https://getess.example/") ? h("code", id) : externalLink(id));
  const corrections = h("a.button", { href: href("/review/corrections") }, "See the corrections");
  return emptyState({ title: "The store has no such thing", text, level: "h1" }, address, corrections);
}
