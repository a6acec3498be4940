// A form in a modal dialog. The browser traps the focus, closes it on Escape and gives the focus back.

import { fill, h, newId } from "../shell/dom.js";
import { button, iconButton, whileBusy } from "./controls.js";
import { notice } from "./states.js";

/**
 * Resolves to what `submit` gave, or to undefined if the user left. If `submit` throws, the dialog stays and shows why,
 * so nothing that was typed is lost. Without `submit` it only informs.
 */
export function formDialog({ title, content, submitLabel = "Save", submit }) {
  const heading = h("h2", { id: newId() }, title);
  const problem = h(".problem");
  const confirm = submit && button(submitLabel, null, { kind: "primary", type: "submit" });
  const close = () => dialog.close();
  let result, submitting;
  const onsubmit = (event) => {
    event.preventDefault();
    const work = async () => {
      result = await submit();
      close();
    };
    submitting ??= whileBusy(confirm, work, (error) => fill(problem, notice("danger", error.message))).then(
      () => (submitting = null),
    );
  };
  const form = h(
    "form",
    { onsubmit },
    h("header", heading, iconButton("close", "Close", close)),
    h(".stack", content, problem),
    h("footer.actions", button(submit ? "Cancel" : "Close", close), confirm),
  );
  const dialog = h("dialog", { "aria-labelledby": heading.id }, form);
  document.body.append(dialog);
  dialog.showModal();
  const first = form.querySelector("[data-autofocus]") ?? form.querySelector("input, select, textarea");
  first?.focus();
  first?.select?.();
  addEventListener("hashchange", close);
  return new Promise((resolve) => {
    dialog.addEventListener("close", async () => {
      removeEventListener("hashchange", close);
      dialog.remove();
      await submitting; // What was sent is not taken back by leaving, so the caller must hear of it.
      resolve(result);
    });
  });
}
