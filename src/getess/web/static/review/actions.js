// Confirming, correcting, rejecting and adding a fact, and taking that back.

import { button, field, select } from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { toast } from "../parts/toast.js";
import { get, send } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { capital } from "../shell/format.js";
import { reload } from "../shell/router.js";

const made = []; // In this tab, the latest last.

/** What a thing can take. Nothing for one that cannot be corrected, such as a page. */
export async function propertiesOf(thing, signal) {
  try {
    return (await get("/api/review/properties", { thing }, signal)).properties;
  } catch (error) {
    if (error.status === 400 || error.status === 404) return [];
    throw error;
  }
}

export async function decide(correction, message) {
  await finish(await send("POST", "/api/corrections", correction), message);
}

/** about: {thing, property, value}. */
export async function correctFact(about, { label, text }) {
  const property = (await propertiesOf(about.thing)).find((one) => one.property === about.property);
  const input = valueInput(property, text);
  const content = [
    h("p", h("span.muted", "It now reads "), h("strong", text)),
    field("Right value", input, hintFor(property)),
  ];
  await editDialog(
    `Correct: ${label}`,
    content,
    () => ({ ...about, action: "correct", new: input.value }),
    "Corrected.",
  );
}

export async function addFact(thing, name, properties) {
  const sorted = properties.toSorted((one, other) => one.label.localeCompare(other.label));
  const property = choice(sorted.map((one) => [one.property, capital(one.label)]));
  const value = h("div");
  let input;
  const adapt = () => {
    const chosen = sorted.find((one) => one.property === property.value);
    input = valueInput(chosen, "");
    fill(value, field("Value", input, hintFor(chosen)));
  };
  property.addEventListener("change", adapt);
  adapt();
  await editDialog(
    `Add a fact to ${name}`,
    [field("Property", property), value],
    () => ({ thing, action: "add", property: property.value, new: input.value }),
    "Added.",
  );
}

export async function undo(id) {
  try {
    await send("DELETE", `/api/corrections/${encodeURIComponent(id)}`);
  } catch (error) {
    // One that the server no longer has must not block those before it.
    if (error.status === 400 || error.status === 404) forget(id);
    throw error;
  }
  forget(id);
  toast("Undone. What the page says holds again.");
  await reload();
}

export function undoLatest() {
  return made.length ? undo(made.at(-1)) : toast("There is nothing to undo in this tab.");
}

function forget(id) {
  if (made.includes(id)) made.splice(made.indexOf(id), 1);
}

async function editDialog(title, content, correction, message) {
  const submit = async () => ({ saved: await send("POST", "/api/corrections", correction()) });
  const result = await formDialog({ title, content, submit });
  if (result) await finish(result.saved, message);
}

async function finish(saved, message) {
  if (saved) {
    forget(saved.id);
    made.push(saved.id);
  }
  await reload();
  toast(message, { action: saved && button("Undo", () => undo(saved.id), { kind: "small", symbol: "undo" }) });
}

function valueInput(property, text) {
  if (!property?.choices.length) return h("input", { value: text, required: true, autocomplete: "off" });
  const choices = property.choices.toSorted((one, other) => one.label.localeCompare(other.label));
  const current = choices.find(({ label, value }) =>
    [label, value].some((one) => one.toLowerCase() === text.toLowerCase()),
  );
  return choice(
    choices.map(({ value, label }) => [value, capital(label)]),
    current?.value,
  );
}

/** Nothing is chosen for the user, or a stray Enter would store the first option as a fact. */
function choice(options, chosen = "") {
  return select([["", "Choose…"], ...options], chosen, { required: true });
}

function hintFor(property) {
  return property?.example && !property.choices.length ? `As a page would write it, such as ${property.example}` : null;
}
