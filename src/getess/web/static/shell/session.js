// What the server says about itself, and whether this browser may change anything.

import { button, copyable, field } from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { emptyState } from "../parts/states.js";
import { toast } from "../parts/toast.js";
import { get } from "./api.js";
import { h } from "./dom.js";
import { href, reload } from "./router.js";
import { setToken } from "./token.js";

/** The answer of /api/status. */
export const status = {};

export async function loadStatus() {
  Object.assign(status, await get("/api/status"));
  dispatchEvent(new Event("statuschange"));
}

export function mayWrite() {
  return status.may_write;
}

export async function askForToken() {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const submit = async () => {
    setToken(input.value);
    await loadStatus();
    if (mayWrite()) return true;
    setToken(null);
    throw new Error("That is not this server's token. Take the link from its latest start.");
  };
  const content = [
    h(
      "p",
      "Without the token this page is read-only. When ",
      h("code", "getess serve"),
      " starts, it prints a link that holds the token. Open that link, or paste it here.",
    ),
    field("Link or token", input),
  ];
  if (!(await formDialog({ title: "Unlock changes", content, submitLabel: "Unlock", submit }))) return;
  toast("You can now make changes.");
  await reload();
}

export async function forgetToken() {
  setToken(null);
  await loadStatus();
  await reload();
}

/** Nothing with the token. `purpose` goes on from "to": "correct facts". */
export function readOnlyNotice(purpose) {
  if (mayWrite()) return null;
  const unlock = h("button.link", { type: "button", onclick: askForToken }, "enter the token");
  return h(
    ".notice.small",
    icon("lock"),
    h("div", `Read-only. To ${purpose}, open the link that getess serve printed, or `, unlock, "."),
  );
}

/** A command line that works on this store. */
export function command(words, after = "") {
  const isPlain = /^[\w./:\\-]+$/.test(status.store);
  return copyable(
    `getess ${words} --store ${isPlain ? status.store : `'${status.store.replaceAll("'", "'\\''")}'`} ${after}`.trim(),
  );
}

export function emptyStore(level = "h2") {
  const text =
    "Fill it with a website, a folder of pages or a WARC archive. What is found appears here without a restart.";
  return emptyState(
    { title: "This store is empty", text, symbol: "plus", level },
    command("extract SOURCE"),
    h(".row", h("a.button.primary", { href: href("/extract") }, "Extract a page here"), button("Look again", reload)),
  );
}
