// What both screens of Review begin with.

import { pageHead, tabs } from "../parts/controls.js";
import { here, href } from "../shell/router.js";

const TABS = { "/review": "Queue", "/review/corrections": "Corrections" };

export function reviewHead(...actions) {
  const entries = Object.entries(TABS).map(([path, label]) => ({
    label,
    href: href(path),
    current: here().path === path,
  }));
  return [
    pageHead("Review", "What you decide is kept apart, and holds when a site is read again.", ...actions),
    tabs("Review", entries),
  ];
}
