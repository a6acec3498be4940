// The header and footer, and the key that leads to the search.

import { button, iconButton } from "../parts/controls.js";
import { searchBox } from "../search/box.js";
import { fill, h, isTaken } from "./dom.js";
import { href, navigationEntries } from "./router.js";
import { askForToken, forgetToken, mayWrite, status } from "./session.js";

export function startFrame() {
  const main = document.getElementById("main");
  const links = new Map(navigationEntries().map(({ path, nav }) => [path, h("a", { href: href(path) }, nav.label)]));
  const toggle = () => (opener.ariaExpanded = opener.ariaExpanded !== "true");
  const opener = iconButton("menu", "Menu", toggle, {
    kind: "quiet square opener",
    "aria-expanded": false,
    "aria-controls": "sections",
  });
  const sections = h(
    "nav.sections",
    { id: "sections", "aria-label": "Sections", onclick: () => (opener.ariaExpanded = false) },
    [...links.values()],
  );
  const brand = h(
    "a.brand",
    { href: href("/") },
    h("img", { src: "static/icon.svg", alt: "", width: 26, height: 26 }),
    "getess",
  );
  const box = searchBox();
  const locked = button(h("span", "Read-only"), askForToken, {
    kind: "quiet locked",
    symbol: "lock",
    "aria-label": "Read-only: unlock changes",
  });
  fill(document.querySelector(".top"), h(".top-row", brand, opener, sections, box, locked));

  const showStatus = () => {
    locked.hidden = mayWrite();
    fill(
      document.querySelector(".bottom"),
      h("span", `getess ${status.version}`),
      mayWrite() && h("button.link", { type: "button", onclick: forgetToken }, "Make read-only"),
      h("a", { href: href("/api") }, "HTTP API"),
    );
  };
  showStatus();
  addEventListener("statuschange", showStatus);

  addEventListener("screenshown", ({ detail }) => {
    for (const [path, link] of links) link.ariaCurrent = path === detail.section ? "page" : null;
    opener.ariaExpanded = false;
    box.hidden = main.querySelector(".search-box.large") !== null;
    if (box.hidden) box.reset();
  });
  // The fragment belongs to the router.
  document.querySelector(".skip").addEventListener("click", (event) => {
    event.preventDefault();
    main.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTaken(event)) return;
    event.preventDefault();
    const input = (main.querySelector(".search-box.large") ?? box).querySelector("input");
    input.focus();
    input.select();
  });
}
