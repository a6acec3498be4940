// Line icons on a grid of 24.

const SVG = "http://www.w3.org/2000/svg";
const PATHS = {
  alert: "M12 4 3 20h18zM12 10v4M12 17v.01",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  code: "m8 7-5 5 5 5M16 7l5 5-5 5",
  columns: "M4 5h16v14H4zM9.3 5v14M14.7 5v14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  down: "m6 9 6 6 6-6",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  edit: "M4 20l1-4.5L16 4.5 19.5 8 8.5 19zM13.5 7l3.5 3.5",
  external: "M8 16 17 7M9 7h8v8",
  filter: "M4 7h16M7 12h10M10 17h4",
  left: "m15 6-6 6 6 6",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  play: "M7 5v14l12-7z",
  plus: "M12 5v14M5 12h14",
  quote: "M4 6h16M4 12h3M11 10h9v4h-9zM4 18h11",
  right: "m9 6 6 6-6 6",
  search: "M4 11a7 7 0 1 0 14 0 7 7 0 0 0-14 0M16 16l4.5 4.5",
  star: "m12 4 2.4 5.3 5.6.6-4.2 3.9 1.2 5.7-5-2.9-5 2.9 1.2-5.7L4 9.9l5.6-.6z",
  tag: "M4 4h8l8 8-8 8-8-8zM8.5 8.5v.01",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  up: "m6 15 6-6 6 6",
  upload: "M12 16V5M7.5 9 12 4.5 16.5 9M5 20h14",
};

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
