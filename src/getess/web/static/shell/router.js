// Shows the screen that the URL's fragment names: #/path?query. Every state is in there, so Back and links work.

import { errorState, emptyState } from "../parts/states.js";
import { searchParams } from "./api.js";
import { fill, h } from "./dom.js";

const screens = [];
const scrolled = new Map();
const main = document.getElementById("main");
let shown = null;
let loading = new AbortController();
let entry = null;

/**
 * path: such as "/views/:name". nav: {label, order} for an entry in the header. section: the path of the entry to mark.
 * render({params, query, signal, lifetime, setTitle, onQuery}) gives the screen's nodes, or a promise of them.
 * A screen that passes a function to onQuery stays, and is told ({query, signal}) when only the query has changed.
 * `signal` ends at the next change of the URL, `lifetime` when the screen goes.
 */
export function addScreen(screen) {
  screens.push(screen);
}

export function navigationEntries() {
  return screens.filter((screen) => screen.nav).sort((one, other) => one.nav.order - other.nav.order);
}

export function href(path, query = {}) {
  const text = searchParams(query).toString();
  return `#${path}${text && "?"}${text}`;
}

export function here() {
  const [, path, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { path: path || "/", query: new URLSearchParams(query) };
}

/** The current URL with some parameters changed. Null or "" removes one. */
export function hrefWith(changes) {
  const { path, query } = here();
  for (const name of Object.keys(changes)) query.delete(name);
  return href(path, new URLSearchParams([...query, ...searchParams(changes)]));
}

export function go(target, { replace = false } = {}) {
  if (replace || target === location.hash) history.replaceState(history.state, "", target);
  else history.pushState(null, "", target);
  return show();
}

/** Builds the current screen anew, in place: for when the data has changed. */
export function reload() {
  // Not only this once: if the URL changes meanwhile, the old screen must not carry on with old data.
  if (shown) shown.update = null;
  return show();
}

export function startRouter() {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => show());
  return show();
}

async function show() {
  loading.abort();
  const { signal } = (loading = new AbortController());
  const { path, query } = here();
  const returnTo = enterHistory();
  const stays = shown?.path === path;
  document.body.classList.add("loading");
  try {
    if (stays && shown.update) await shown.update({ query, signal });
    else await build(path, query, signal, stays);
  } catch (error) {
    if (signal.aborted) return;
    replace({ path, lifetime: new AbortController() }, errorState(error, reload, "h1", homeLink()), "Error", false);
  }
  if (signal.aborted) return;
  if (returnTo !== undefined) scrollTo(0, returnTo);
  document.body.classList.remove("loading");
  dispatchEvent(new CustomEvent("screenshown", { detail: { section: shown.section, query } }));
}

async function build(path, query, signal, stays) {
  const [screen, params] = match(path);
  const next = { path, section: screen.section ?? screen.path, lifetime: new AbortController() };
  let title = screen.nav?.label;
  const setTitle = (text) => (shown === next ? showTitle(text) : (title = text));
  const onQuery = (update) => (next.update = update);
  try {
    const content = await screen.render({ params, query, signal, lifetime: next.lifetime.signal, setTitle, onQuery });
    signal.throwIfAborted();
    replace(next, content, title, stays);
  } catch (error) {
    next.lifetime.abort();
    throw error;
  }
}

function replace(next, content, title, stays) {
  const first = shown === null;
  shown?.lifetime.abort();
  shown = next;
  fill(main, content);
  showTitle(title);
  if (stays && document.activeElement !== document.body) return;
  if (!stays) scrollTo(0, 0);
  if (!first) (main.querySelector("[data-autofocus]") ?? main).focus({ preventScroll: true });
}

function showTitle(title) {
  document.title = title ? `${title} · getess` : "getess";
}

/** Notes how far the entry that is left was scrolled. Gives the same for this one, if the user has come back to it. */
function enterHistory() {
  if (!history.state) history.replaceState(Math.random(), "");
  if (history.state === entry) return undefined;
  scrolled.set(entry, scrollY);
  entry = history.state;
  return scrolled.get(entry);
}

function match(path) {
  for (const screen of screens) {
    const found = path.match(`^${screen.path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}$`);
    if (!found) continue;
    try {
      return [
        screen,
        Object.fromEntries(Object.entries(found.groups ?? {}).map(([k, v]) => [k, decodeURIComponent(v)])),
      ];
    } catch {
      break; // A link that was cut off within an escape.
    }
  }
  return [{ path, render: notFound }, {}];
}

function notFound({ setTitle }) {
  setTitle("Not found");
  return emptyState({ title: "There is no such screen", text: "The link may be incomplete.", level: "h1" }, homeLink());
}

function homeLink() {
  return h("a.button", { href: href("/") }, "Go to the search");
}
