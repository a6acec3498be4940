// What the portal's screens share: their head, and the topic trees.

import { pageHead, select, tabs } from "../parts/controls.js";
import { tree } from "../parts/tree.js";
import { get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { here, href, hrefWith } from "../shell/router.js";
import { command } from "../shell/session.js";

export const OTHERS = "OTHERS";
const OTHERS_LABEL = "Other pages";
const SCREENS = { "/topics": "Pages", "/topics/sources": "Search forms", "/topics/proposals": "Proposals" };

export async function loadTrees(signal) {
  return (await get("/api/topics", {}, signal)).trees;
}

export function portalHead(text, ...actions) {
  const entries = Object.entries(SCREENS).map(([path, label]) => ({
    label,
    href: href(path),
    current: path === here().path,
  }));
  return [pageHead("Topics", text, ...actions), tabs("Parts of the portal", entries)];
}

/** "Ratgeber › Essen" */
export function topicLabel(trees, name, path) {
  if (!path) return name;
  const topics = trees.find((one) => one.name === name)?.topics ?? [];
  const steps = path.split("/");
  const label = (step, index) =>
    topics.find((one) => one.path === steps.slice(0, index + 1).join("/"))?.label ??
    (step === OTHERS ? OTHERS_LABEL : step);
  return steps.map(label).join(" › ");
}

/** counts(tree, path) gives the number beside a topic. One element, so that one Tab passes all trees. */
export function topicTree(trees, query, { all, total, counts }) {
  const node = (id, label, count, changes, children) => ({
    id,
    label,
    count,
    children,
    get href() {
      return hrefWith({ ...changes, page: null });
    },
  });
  const topicNode = (one, path, label) =>
    node(`${one.name}\n${path}`, label, counts(one.name, path), { tree: one.name, topic: path }, below(one, path));
  const below = (one, parent) =>
    one.topics.filter((topic) => topic.parent === parent).map(({ path, label }) => topicNode(one, path, label));
  const treeNode = (one) => {
    const topics = below(one, "");
    const sum = topics.reduce((count, topic) => count + topic.count, 0);
    return node(`${one.name}\n`, one.name, sum, { tree: one.name, topic: null }, [
      ...topics,
      topicNode(one, OTHERS, OTHERS_LABEL),
    ]);
  };
  const nodes = [node("", all, total, { tree: null, topic: null }), ...trees.map(treeNode)];
  const element = tree("Topics", nodes, { open: ({ id }) => id.endsWith("\n") });
  element.choose(query.get("tree") ? `${query.get("tree")}\n${query.get("topic") ?? ""}` : "");
  return element;
}

/** Replaces a tree whose counts have changed. The focus stays in it. */
export function redrawTree(holder, element) {
  const hadFocus = holder.contains(document.activeElement);
  holder.replaceChildren(element);
  if (hadFocus) element.querySelector('[tabindex="0"]')?.focus({ preventScroll: true });
}

export function noTrees() {
  return h(
    ".stack.tight.no-trees",
    h("h2", "No topics yet"),
    h(
      "p.muted.small",
      "Give each topic 10 to 15 examples, as folders or bookmarks. getess then files every page under one.",
    ),
    command("topics train FOLDER"),
  );
}

/** Its value is read with `chosenTopic`. first: [label] of the choice that names no topic. */
export function topicSelect(trees, { first, others = false, without = "" } = {}) {
  const options = (one) => {
    const paths = ["", ...one.topics.map(({ path }) => path), ...(others ? [OTHERS] : [])].filter(
      (path) => !path || path !== without,
    );
    const label = (path) =>
      !path ? first : path === OTHERS ? "None of these topics" : topicLabel(trees, one.name, path);
    return paths.map((path) => [
      JSON.stringify([one.name, path]),
      trees.length > 1 ? `${one.name}: ${label(path)}` : label(path),
    ]);
  };
  return select(trees.flatMap(options));
}

export function chosenTopic(control) {
  const [tree, topic] = JSON.parse(control.value || "[]");
  return { tree, topic: topic || null };
}
