// The ontology: a tree of classes with counts, beside the chosen class.

import { pageHead } from "../parts/controls.js";
import { emptyState, errorState } from "../parts/states.js";
import { tree } from "../parts/tree.js";
import { get } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { capital } from "../shell/format.js";
import { addScreen, go, hrefWith } from "../shell/router.js";
import { liveField } from "../views/filters.js";
import { classDetails, classHref, propertyDetails } from "./details.js";

addScreen({ path: "/ontology", nav: { label: "Ontology", order: 30 }, render });

async function render({ query, signal, lifetime, setTitle, onQuery }) {
  const answer = await get("/api/ontology", {}, signal);
  const byIri = (terms) => new Map(terms.map((term) => [term.iri, term]));
  const ontology = { classes: byIri(answer.classes), properties: byIri(answer.properties) };
  const isEmpty = answer.classes.every(({ count }) => !count);
  const largest = answer.classes.filter(({ subject }) => subject).sort((one, other) => other.count - one.count)[0];
  const finder = liveField("Find a class or word", lifetime, "find");
  const showAll = h("input", {
    type: "checkbox",
    onchange: () => go(hrefWith({ all: showAll.checked ? "yes" : null })),
  });
  const [branches, details] = [h(".branches"), h("section.stack.details", { "aria-label": "Details", tabindex: -1 })];
  let drawn, current, shownIri;

  const update = async ({ query, signal }) => {
    const iri = query.get("class") ?? largest?.iri;
    const [chosen, property] = [ontology.classes.get(iri), ontology.properties.get(iri)];
    const sought = query.get("find")?.toLowerCase() ?? "";
    const all = isEmpty || query.has("all") || chosen?.count === 0;
    finder.follow(query);
    showAll.checked = all;
    showAll.disabled = all && !query.has("all");
    if (drawn !== `${all} ${sought}`) {
      drawn = `${all} ${sought}`;
      const nodes = classNodes(answer.classes, (term) => (sought ? matches(term, sought) : all || term.count > 0));
      current = nodes.length ? tree("Classes", nodes, { open: () => sought !== "" }) : null;
      fill(branches, current ?? h("p.muted.small", "No class has such a name or word."));
    }
    current?.choose(iri);
    setTitle(capital((chosen ?? property)?.label ?? "Ontology"));
    const unknown = () =>
      emptyState({
        title: "Not in the ontology",
        text: `${iri} is no class or property of the domains that are loaded.`,
      });
    const failed = (error) => (signal.throwIfAborted(), errorState(error));
    fill(
      details,
      chosen
        ? await classDetails(chosen, ontology, query, signal).catch(failed)
        : property
          ? propertyDetails(property, ontology)
          : unknown(),
    );
    // On a phone the details lie below the tree.
    if (shownIri && shownIri !== iri) details.firstElementChild.scrollIntoView({ block: "nearest" });
    shownIri = iri;
    requestAnimationFrame(() => reveal(branches));
  };
  onQuery(update);
  await update({ query, signal });
  const side = h(
    ".card.side.stack.tight",
    finder,
    branches,
    h("label.choice.small.muted", showAll, "Show classes without things"),
  );
  return h(
    ".stack",
    pageHead("Ontology", "The kinds of thing that getess knows, and how many of each it has found."),
    h(".split", side, details),
  );
}

/** Scrolls only the box, and only if the chosen row is out of its sight. */
function reveal(box) {
  const top = box.querySelector("[aria-selected=true]")?.offsetTop;
  if (top < box.scrollTop || top > box.scrollTop + box.clientHeight - 20) box.scrollTop = top - box.clientHeight / 2;
}

function matches({ name, labels, words }, sought) {
  return [name, ...Object.values(labels), ...Object.values(words).flat()].some((text) =>
    text.toLowerCase().includes(sought),
  );
}

/** The wanted classes with all above them. */
function classNodes(classes, isWanted) {
  const known = new Set(classes.map(({ iri }) => iri));
  const sorted = classes.toSorted((one, other) => other.count - one.count || one.label.localeCompare(other.label));
  const nodes = (terms, above) =>
    terms.flatMap((term) => {
      const below = sorted.filter(({ iri, parents }) => parents.includes(term.iri) && !above.includes(iri));
      const children = nodes(below, [...above, term.iri]);
      const node = {
        id: term.iri,
        label: capital(term.label),
        count: term.count,
        children,
        get href() {
          return classHref(term.iri);
        },
      };
      return children.length || isWanted(term) ? [node] : [];
    });
  const roots = nodes(
    sorted.filter(({ parents }) => !parents.some((iri) => known.has(iri))),
    [],
  );
  // What sites are about comes before its parts, such as addresses, of which there are always more.
  const subjects = new Set(classes.filter(({ subject }) => subject).map(({ iri }) => iri));
  const hasSubject = ({ id, children }) => subjects.has(id) || children.some(hasSubject);
  return roots.sort((one, other) => hasSubject(other) - hasSubject(one));
}
