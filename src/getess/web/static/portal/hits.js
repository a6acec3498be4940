// A page that was found, and what can be done from it.

import { confidence } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { externalLink } from "../parts/links.js";
import { menu } from "../parts/menu.js";
import { fill, h, joined } from "../shell/dom.js";
import { count, day, shortUrl } from "../shell/format.js";
import { href } from "../shell/router.js";
import { countVisit, rate, reportTopic } from "./feedback.js";
import { siteHref } from "./site.js";
import { OTHERS, topicLabel } from "./topics.js";

const STARS = [5, 4, 3, 2, 1];
const MIDDLE_BUTTON = 1;

export function hitList(hits, trees) {
  return h(
    "ol.card.list.hits",
    { "aria-label": "Pages" },
    hits.map((hit) => hitItem(hit, trees)),
  );
}

/** The spans count code points, which a string's own indexes do not. */
function marked(text, spans) {
  const characters = [...text];
  const part = (start, end) => characters.slice(start, end).join("");
  return [
    spans.map(([start, end], index) => [part(spans[index - 1]?.[1] ?? 0, start), h("mark", part(start, end))]),
    part(spans.at(-1)?.[1] ?? 0),
  ];
}

function hitItem(hit, trees) {
  const standing = h("p.muted.small.standing");
  const update = (changes) => fill(standing, standingOf(Object.assign(hit, changes)));
  update({});
  // The link leads straight to the page, and the visit is counted beside it.
  const visited = (event) => event.button <= MIDDLE_BUTTON && countVisit(hit.url).then(update);
  const title = externalLink(hit.url, hit.title ? marked(hit.title, hit.title_marks) : shortUrl(hit.url), {
    onclick: visited,
    onauxclick: visited,
  });
  const scope = (label, query) => h("a", { href: href("/topics", query) }, label);
  const stars = (number) =>
    h(
      "button",
      { type: "button", "aria-label": count(number, "star"), onclick: () => rate(hit.url, number).then(update) },
      h("span.stars", "★".repeat(number), h("span.muted", "☆".repeat(5 - number))),
    );
  return h(
    "li.hit",
    h("h3", { lang: hit.language }, title),
    standing,
    hit.snippet && h("p.snippet", { lang: hit.language }, marked(hit.snippet.replace(/ …$/, "\u00a0…"), hit.marks)),
    h(
      ".row.spread.hit-foot",
      h(
        ".row",
        hit.topics.filter(({ topic }) => topic !== OTHERS).map((filing) => topicChip(filing, trees)),
      ),
      h(
        ".row.hit-actions",
        h("a.button.quiet.small", { href: siteHref(hit.site), "aria-label": `Facts of ${hit.site}` }, "Facts"),
        menu(
          "Related",
          null,
          scope("Similar pages", { like: hit.url }),
          scope("Linked pages", { near: hit.url }),
          scope("Pages of this site", { site: hit.site }),
        ),
        menu(
          "Feedback",
          null,
          STARS.map(stars),
          hit.topics.map((filing) =>
            h(
              "button",
              { type: "button", onclick: () => reportTopic(hit, filing, trees) },
              icon("tag"),
              hit.topics.length > 1 ? `Wrong topic in ${filing.tree}…` : "Wrong topic…",
            ),
          ),
        ),
      ),
    ),
  );
}

function standingOf({ url, title, date, authority, rating, ratings, visits }) {
  const parts = [
    Boolean(title) && h("span.address", shortUrl(url)),
    h("span.whole", day(date)),
    authority >= 0.005 && h("span.whole", `authority ${authority.toFixed(2)}`),
    rating !== null && h("span.whole", `★ ${rating.toFixed(1)} (${count(ratings, "rating")})`),
    visits > 0 && h("span.whole", count(visits, "visit")),
  ];
  return joined(parts, " · ");
}

function topicChip({ tree, topic, confidence: share }, trees) {
  return h(
    "a.chip",
    { href: href("/topics", { tree, topic }), title: `In the tree ${tree}` },
    topicLabel(trees, tree, topic),
    confidence(share),
  );
}
