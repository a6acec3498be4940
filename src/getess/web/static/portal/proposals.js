// New topics that the clustering has found, and the topics and pages that users have proposed.

import { badge, button } from "../parts/controls.js";
import { externalLink } from "../parts/links.js";
import { emptyState } from "../parts/states.js";
import { toast } from "../parts/toast.js";
import { get, send } from "../shell/api.js";
import { h, joined } from "../shell/dom.js";
import { count, day, shortUrl } from "../shell/format.js";
import { href, reload } from "../shell/router.js";
import { command, readOnlyNotice } from "../shell/session.js";
import { acceptCluster, proposePage, proposeTopic, unlocked } from "./feedback.js";
import { loadTrees, noTrees, portalHead, topicLabel } from "./topics.js";

export async function proposalsScreen({ signal, setTitle }) {
  setTitle("Proposals");
  const [trees, { proposals }] = await Promise.all([loadTrees(signal), get("/api/feedback/proposals", {}, signal)]);
  const proposing = (label, propose) =>
    button(label, async () => (await propose(trees)) && reload(), { symbol: "plus", "data-key": label });
  const actions = trees.length > 0 && [
    proposing("Propose a page", proposePage),
    proposing("Propose a topic", proposeTopic),
  ];
  const head = portalHead("What the trees may lack, as getess and its users see it.", actions);
  if (!trees.length && !proposals.length) return h(".stack", head, h(".card.padded", noTrees()));
  const [clusters, wishes] = [true, false].map((isFound) =>
    proposals.filter(({ kind }) => (kind === "cluster") === isFound),
  );
  const noClusters = {
    title: "No new topics found yet",
    text: "getess can group the pages that fit no topic, and name each group by its telling words.",
    symbol: "tag",
    level: "h3",
  };
  return h(
    ".stack",
    head,
    readOnlyNotice("propose or dismiss"),
    h(
      ".stack.loose",
      h(
        "section.stack.tight",
        h("h2", "Topics found among the other pages"),
        clusters.length
          ? h(
              "ul.plain.cards.clusters",
              clusters.map((one) => cluster(one, trees)),
            )
          : h(".card", emptyState(noClusters, command("topics propose"))),
      ),
      h(
        "section.stack.tight",
        h("h2", "Proposed by users"),
        wishes.length
          ? h(
              "ul.card.list",
              wishes.map((one) => wish(one, trees)),
            )
          : h("p.muted", "Nobody has proposed a page or a topic yet."),
      ),
    ),
  );
}

function cluster(proposal, trees) {
  const { label, tree, topic, terms, members, url } = proposal;
  const term = (word) => h("li", h("a.chip", { href: href("/topics", { q: word }) }, word));
  return h(
    "li.card.padded.stack.tight",
    h("h3", label),
    h("p.muted.small", `${count(members.length, "page")} · in ${topicLabel(trees, tree, topic)}`),
    h("ul.plain.row", { "aria-label": "Telling words" }, terms.map(term)),
    url &&
      h(
        "p.small.address",
        h("span.muted", "Typical page: "),
        externalLink(url),
        " · ",
        h("a", { href: href("/topics", { like: url }) }, "Similar pages"),
      ),
    h(
      ".actions",
      button("Make it a topic", async () => (await acceptCluster(proposal)) && reload(), { kind: "small" }),
      dismissal(proposal),
    ),
  );
}

function wish(proposal, trees) {
  const { kind, label, url, tree, topic, note, made_at } = proposal;
  const about = [tree && `in ${topicLabel(trees, tree, topic)}`, day(made_at), note || null];
  return h(
    "li.wish",
    h(
      "div",
      h(
        "p.address",
        badge(kind === "page" ? "Page" : "Topic"),
        " ",
        kind === "page" ? externalLink(url) : h("strong", label),
      ),
      h("p.muted.small", joined(about, " · ")),
    ),
    dismissal(proposal),
  );
}

function dismissal({ id, label, url }) {
  const dismiss = async () => {
    if (!(await unlocked())) return;
    await send("DELETE", `/api/feedback/proposals/${id}`);
    toast("Dismissed.");
    await reload();
  };
  return button("Dismiss", dismiss, { kind: "quiet small", "aria-label": `Dismiss ${label || shortUrl(url ?? "")}` });
}
