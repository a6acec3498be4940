// A plain textarea over a coloured, numbered copy of its text. So undo, selection and screen readers work as ever.

import { fill, h } from "../shell/dom.js";
import { highlighted } from "./highlight.js";

export function queryEditor({ onRun, onLeave }) {
  const copy = h("pre.sparql", { "aria-hidden": true });
  const draw = () =>
    fill(
      copy,
      area.value.split("\n").map((line) => h(".line", highlighted(line))),
    );
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      return onRun();
    }
    const indent = area.value
      .slice(0, area.selectionStart)
      .split("\n")
      .at(-1)
      .match(/^[ \t]*/)[0];
    // The only way to insert text that Ctrl+Z can take back.
    if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  };
  const area = h("textarea", {
    "aria-label": "Query",
    "data-autofocus": matchMedia("(pointer: fine)").matches,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    oninput: draw,
    onkeydown,
    onchange: onLeave,
  });
  return {
    element: h(".editor", copy, area),
    text: () => area.value,
    setText(text) {
      if (area.value !== text) area.value = text;
      draw();
    },
    markLine: (line) => copy.children[Math.min(line, copy.children.length) - 1]?.classList.add("wrong"),
    /** Both count from 1, the column in code points. */
    moveTo(line, column) {
      const lines = area.value.split("\n");
      const at = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join(
        "\n",
      ).length;
      area.focus();
      area.setSelectionRange(at, at);
    },
  };
}
