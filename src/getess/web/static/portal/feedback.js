// What users say about pages and topics.

import { field } from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { toast } from "../parts/toast.js";
import { request, send } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { count, shortUrl } from "../shell/format.js";
import { askForToken, mayWrite } from "../shell/session.js";
import { chosenTopic, topicLabel, topicSelect } from "./topics.js";

/** Asks for the token if need be. */
export async function unlocked() {
  if (!mayWrite()) await askForToken();
  return mayWrite();
}

/** Gives what has changed in the hit. A visit that cannot be counted is no reason to trouble the visitor. */
export async function countVisit(url) {
  if (!mayWrite()) return {};
  const options = {
    method: "POST",
    keepalive: true,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ url }),
  };
  return request("/api/feedback/visits", options).then(
    (response) => response.json(),
    () => ({}),
  );
}

/** Gives what has changed in the hit. */
export async function rate(url, stars) {
  if (!(await unlocked())) return {};
  try {
    const rating = await send("POST", "/api/feedback/ratings", { url, stars });
    toast(`Rated with ${count(stars, "star")}.`);
    return { rating: rating.mean, ratings: rating.count };
  } catch (error) {
    toast(error.message, { kind: "error" });
    return {};
  }
}

export async function reportTopic(hit, filing, trees) {
  const right = topicSelect(
    trees.filter(({ name }) => name === filing.tree),
    { first: "I do not know", others: true, without: filing.topic },
  );
  const content = [
    h(
      "p",
      h("strong", hit.title || shortUrl(hit.url)),
      ` is filed under “${topicLabel(trees, filing.tree, filing.topic)}”.`,
    ),
    field("The right topic", right, "The next training learns from your report."),
  ];
  const dialog = { title: "Report a wrong topic", content, submitLabel: "Report" };
  await submitted(
    dialog,
    "reports",
    () => ({ url: hit.url, ...chosenTopic(right) }),
    "Reported. It counts from the next training on.",
  );
}

/** This and the next two tell whether it was done. */
export function proposePage(trees) {
  const url = h("input", { required: true, inputmode: "url", autocomplete: "off", placeholder: "https://" });
  const topic = topicSelect(trees, { first: "Let getess decide" });
  const note = h("input", { maxlength: 500 });
  const content = [
    field("Address", url, "The next topic crawl starts there too."),
    field("Topic", topic),
    field("Note (optional)", note),
  ];
  const body = () => ({ kind: "page", url: url.value, note: note.value, ...chosenTopic(topic) });
  return submitted(
    { title: "Propose a page", content, submitLabel: "Propose" },
    "proposals",
    body,
    "The page is proposed.",
  );
}

export function proposeTopic(trees) {
  const label = h("input", { required: true, maxlength: 100, autocomplete: "off" });
  const parent = topicSelect(trees, { first: "At the top" });
  const note = h("input", { maxlength: 500 });
  const content = [field("Name", label), field("Place", parent), field("Note (optional)", note, "What belongs in it?")];
  const body = () => ({ kind: "topic", label: label.value, note: note.value, ...chosenTopic(parent) });
  return submitted(
    { title: "Propose a topic", content, submitLabel: "Propose" },
    "proposals",
    body,
    "The topic is proposed.",
  );
}

export function acceptCluster({ id, label }) {
  const name = h("input", { required: true, maxlength: 100, autocomplete: "off", value: label });
  const content = field(
    "Name",
    name,
    "Its most typical pages become its examples, and the tree is trained anew. That takes a moment.",
  );
  const dialog = { title: "Make it a topic", content, submitLabel: "Add to the tree" };
  return submitted(dialog, `proposals/${id}/accept`, () => ({ label: name.value }), "The tree has the new topic.");
}

async function submitted(dialog, path, body, thanks) {
  const submit = () => send("POST", `/api/feedback/${path}`, body()).then(() => true);
  const isDone = (await unlocked()) && (await formDialog({ ...dialog, submit }));
  if (isDone) toast(thanks);
  return Boolean(isDone);
}
