// Without this script all pages are shown, and marks and quotes are plain links to one another.
"use strict";
const byId = (id) => document.getElementById(id);
const chooser = byId("pages");
const inspector = byId("inspector");

function make(name, className, ...content) {
  const element = document.createElement(name);
  element.className = className;
  element.append(...content);
  return element;
}

function showPage(id) {
  if (byId(id).hidden) byId("text").scrollTop = 0;
  chooser.value = id;
  for (const page of document.querySelectorAll("article")) page.hidden = page.id !== id;
}

function highlight(elements, pane) {
  for (const old of pane.querySelectorAll(".current")) old.classList.remove("current");
  for (const element of elements) element.classList.add("current");
}

function wordsFrom(first, end) {
  const position = (words) => Number(words.id.split("-")[1]);
  const all = [...first.closest("article").querySelectorAll(".words > [id]")];
  return all.filter((words) => position(words) >= position(first) && position(words) < end);
}

function inspect(words) {
  const links = (words.dataset.about || "").split(" ").filter(Boolean).map((id) => {
    const link = make("a", "row", byId(id).querySelector(".brief").cloneNode(true));
    link.href = "#" + id;
    return link;
  });
  const meanings = words.title.split("\n").filter(Boolean).join(" · ");
  const heading = make("p", "", make("bdi", "chosen", words.textContent), " ", make("span", "place", meanings));
  inspector.replaceChildren(heading, ...links);
}

function reveal(target, end) {
  const page = target.closest("article");
  if (page) showPage(page.id);
  for (let box = target; box; box = box.parentElement) if (box.tagName === "DETAILS") box.open = true;
  const isSection = target.tagName === "SECTION";
  if (!isSection) highlight(page && end ? wordsFrom(target, end) : [target], target.closest(".pane"));
  if (page && !target.hasAttribute("tabindex")) target.tabIndex = -1;
  const stop = target.tagName === "DETAILS" ? target.querySelector("summary") : target;
  stop.focus({ preventScroll: true });
  stop.scrollIntoView({ block: isSection ? "start" : "center" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const words = event.target.closest(".words > [id]");
  if (words) {
    highlight([words], byId("text"));
    inspect(words);
  }
  if (link) {
    event.preventDefault();
    reveal(byId(link.hash.slice(1)), Number(link.dataset.end));
  }
});
document.addEventListener("focusin", (event) => {
  if (event.target.matches(".words > [id]")) inspect(event.target);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  const other = document.activeElement.closest(".findings") ? byId("text") : byId("findings");
  const stops = [...other.querySelectorAll(".current"), ...other.querySelectorAll("summary, [tabindex='0']")];
  const stop = stops.find((element) => element.offsetParent);
  if (stop) (stop.querySelector("summary") || stop).focus();
});
chooser.addEventListener("change", () => showPage(chooser.value));

document.body.classList.add("has-script");
showPage(chooser.value);
const asked = document.querySelector(".remark a.quote");
const first = byId(location.hash.slice(1)) || (asked && byId(asked.hash.slice(1)));
if (first && first.closest(".pane")) reveal(first, asked && !location.hash ? Number(asked.dataset.end) : 0);
