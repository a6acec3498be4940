// An entity's facts, arranged for showing: keyed, grouped by property, and with a text for each.

import { kindOf, valueText } from "../parts/values.js";
import { capital, money, words } from "../shell/format.js";

export const TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
const SCHEMA = "https://schema.org/";
const CORE = "https://getess.example/core#";
const NAME = `${SCHEMA}name`;
const CURRENCY = `${SCHEMA}priceCurrency`;
const POSTAL_CODE = `${SCHEMA}postalCode`;
const AMOUNTS = { [`${SCHEMA}price`]: "", [`${SCHEMA}minPrice`]: "from ", [`${SCHEMA}maxPrice`]: "up to " };
const FIRST = [
  NAME,
  TYPE,
  ...["streetAddress", "postalCode", "addressLocality"].map((name) => SCHEMA + name),
  ...Object.keys(AMOUNTS),
];
const BOOKKEEPING = ["kind", "site", "source"].map((name) => CORE + name);

/**
 * Gives {groups, lost}: the facts by property, and the values that lost with no winner beside them.
 * Each fact gains key, subject, text, children (groups), parent, rivals and `lost`, and is entered in `index` by key.
 */
export function arrange(entity, index, parent = null) {
  const currency = entity.facts.find(({ property }) => property.iri === CURRENCY)?.value;
  const enrich = (fact, lost) => {
    const one = { ...fact, key: keyOf(parent, entity, fact, lost), subject: entity, parent, lost, rivals: [] };
    if (fact.kind === "text" && kindOf(fact.value) === "url") one.kind = "url";
    index.set(one.key, one);
    const inner = fact.part ? arrange(fact.part, index, one).groups : [];
    const telling = inner.filter(({ property }) => property.iri !== TYPE);
    one.text = fact.part ? summary(fact, telling) : plainText(one, currency);
    one.children = telling.some(({ property }) => property.iri !== NAME) ? telling : [];
    return one;
  };
  const shown = (facts) => facts.filter(({ property }) => !BOOKKEEPING.includes(property.iri)).sort(byProperty);
  const [held, rejected] = [
    shown(entity.facts).map((fact) => enrich(fact, false)),
    shown(entity.rejected).map((fact) => enrich(fact, true)),
  ];
  const [heldBy, rejectedBy] = [held, rejected].map((facts) => Map.groupBy(facts, ({ property }) => property.iri));
  // Where several values hold, a rejected one did not lose to any of them.
  const hasWinner = ({ property }) => heldBy.get(property.iri)?.length === 1;
  for (const fact of held.filter(hasWinner)) fact.rivals = rejectedBy.get(fact.property.iri) ?? [];
  for (const fact of rejected.filter(hasWinner))
    fact.rivals = [heldBy, rejectedBy].flatMap((by) => by.get(fact.property.iri) ?? []).filter((one) => one !== fact);
  const groups = (by) => [...by.values()].map((facts) => ({ property: facts[0].property, facts }));
  return { groups: groups(heldBy), lost: groups(rejectedBy).filter((group) => !hasWinner(group)) };
}

export function propertyName({ iri, label }) {
  return iri === TYPE ? "Type" : words(label);
}

export function entityName({ name, classes, site }) {
  return name ?? `${capital(classes[0]?.label ?? "thing")} on ${site}`;
}

export function isByUser({ evidence }) {
  return evidence.some(({ origin }) => origin === "user");
}

function plainText({ property, value, kind, label }, currency) {
  if (kind === "number" && property.iri in AMOUNTS) return money(value, currency);
  return label && kind !== "url" ? (kind === "term" ? capital(label) : label) : valueText(value, kind);
}

/** A part in one line: its name or class, or for an address or an amount its values, as they could be typed. */
function summary({ part, label }, groups) {
  const facts = groups.flatMap((group) => group.facts);
  const own = facts.filter(
    ({ property, kind }) => property.iri in AMOUNTS || (kind === "text" && ![NAME, CURRENCY].includes(property.iri)),
  );
  if (own.some(({ property }) => FIRST.includes(property.iri))) {
    const piece = ({ property, text }) =>
      (AMOUNTS[property.iri] ?? "") + text + (property.iri === POSTAL_CODE ? " " : ", ");
    return `${part.name ? `${part.name}, ` : ""}${own.map(piece).join("")}`.replace(/,? $/, "");
  }
  if (part.name) return part.name;
  if (facts.length === 1 && facts[0].kind === "number") return `${propertyName(facts[0].property)} ${facts[0].text}`;
  return label ?? capital(part.classes[0]?.label ?? "thing");
}

/** Name and type, then days and times in their order, then other plain values, then parts; within a property the surest first. */
function byProperty(one, other) {
  const rank = ({ property, kind }) =>
    FIRST.includes(property.iri)
      ? FIRST.indexOf(property.iri)
      : FIRST.length + ({ date: 0, datetime: 0, entity: 2 }[kind] ?? 1);
  const inTime = rank(one) === FIRST.length && String(one.value).localeCompare(other.value);
  return (
    rank(one) - rank(other) ||
    inTime ||
    one.property.label.localeCompare(other.property.label) ||
    other.confidence - one.confidence
  );
}

/** The fact with this key. If a correction has taken it away, the user's value for the same property, or another. */
export function findFact(index, key) {
  if (!key || index.has(key)) return index.get(key);
  const alike = [...index.values()].filter((fact) => fact.key.split("-")[0] === key.split("-")[0]);
  const held = alike.filter(({ lost }) => !lost);
  return held.find(isByUser) ?? held[0] ?? alike[0];
}

function keyOf(parent, entity, { property, value }, lost) {
  return `${digest(`${parent?.key} ${entity.id} ${property.iri}`)}-${digest(`${value} ${lost}`)}`;
}

/** Short enough for a URL, and the same after a new extraction. */
function digest(text) {
  let hash = 0;
  for (const character of text) hash = (hash * 65599 + character.codePointAt(0)) % 68719476731;
  return hash.toString(36);
}
