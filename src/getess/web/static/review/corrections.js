// The corrections that were made, with undo, export and import.

import { badge, button, field } from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { entityLink } from "../parts/links.js";
import { offsetOf, pager } from "../parts/pager.js";
import { emptyState, notice } from "../parts/states.js";
import { toast } from "../parts/toast.js";
import { apiUrl, get, send } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { capital, count, moment, number } from "../shell/format.js";
import { href, hrefWith, reload } from "../shell/router.js";
import { mayWrite, readOnlyNotice } from "../shell/session.js";
import { undo } from "./actions.js";
import { reviewHead } from "./head.js";

const PAGE_SIZE = 50;
const ACTIONS = {
  confirm: ["Confirmed", "good"],
  correct: ["Corrected", "accent"],
  reject: ["Rejected", "danger"],
  add: ["Added", "accent"],
};
const TROUBLES = { changed: "The page now says something else", lost: "Its thing is not in the store now" };

export async function corrections({ query, signal, setTitle }) {
  setTitle("Corrections");
  const [site, offset] = [query.get("site"), offsetOf(query, PAGE_SIZE)];
  const { total, items } = await get("/api/corrections", { site, offset, limit: PAGE_SIZE }, signal);
  const text = "Decide on a fact in the queue or on the page of its thing, or import a file of corrections.";
  const nothing = emptyState(
    { title: "No corrections yet", text, symbol: "edit" },
    h("a.button", { href: href("/review") }, "Open the queue"),
  );
  const siteFilter =
    site &&
    h(
      "a.chip.set",
      { href: hrefWith({ site: null, page: null }), "aria-label": `Remove the filter: ${site}` },
      site,
      icon("close"),
    );
  return h(
    ".stack",
    reviewHead(
      mayWrite() && button("Import", importFile, { symbol: "upload", "data-key": "import" }),
      (total > 0 || site) &&
        h("a.button", { href: apiUrl("/api/corrections/export"), download: true }, icon("download"), "Export all"),
    ),
    readOnlyNotice("undo or import corrections"),
    (total > 0 || site) && h(".row", h("span.muted.small", count(total, "correction")), siteFilter),
    total ? h("ul.card.list.corrections", items.map(entry)) : h(".card", nothing),
    pager({ total, offset, size: PAGE_SIZE }),
  );
}

function entry(one) {
  const name = one.name || one.site;
  const isGone = !one.thing || (one.action === "reject" && !one.property);
  const old = one.value && h(["correct", "reject"].includes(one.action) ? "del" : "strong", one.value);
  const what = one.property
    ? [`${capital(one.property_label)}: `, old, old && one.new && " → ", one.new && h("strong", one.new)]
    : "The thing as a whole";
  return h(
    "li",
    h("div", badge(...ACTIONS[one.action])),
    h(
      "div",
      h("p", what, " ", one.status in TROUBLES && badge(TROUBLES[one.status], "warning")),
      h("p.muted.small", isGone ? name : entityLink(one.thing, name), ` · ${one.site} · ${moment(one.made_at)}`),
    ),
    mayWrite() && button("Undo", () => undo(one.id), { kind: "small quiet", symbol: "undo", "data-key": "undo" }),
  );
}

async function importFile() {
  const input = h("input", { type: "file", required: true });
  const content = field("File", input, "A text file as Export writes it. If one line is wrong, nothing is changed.");
  const result = await formDialog({
    title: "Import corrections",
    content,
    submitLabel: "Import",
    submit: () => send("POST", "/api/corrections/import", input.files[0]),
  });
  if (!result) return;
  await reload();
  const summary = `${count(result.added, "correction")} added, ${number(result.unchanged)} unchanged${result.removed ? `, ${number(result.removed)} removed` : ""}.`;
  if (!result.left_out.length) return toast(summary);
  await formDialog({
    title: "Some lines were left out",
    content: [h("p", summary), notice("warning", result.left_out.join("\n"))],
  });
}
