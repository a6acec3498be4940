// A form that reads a page from the web or from a file.

import { button, field, pageHead, tabs, whileBusy } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { loadingState, notice } from "../parts/states.js";
import { announce } from "../parts/toast.js";
import { latest, send } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { bytes } from "../shell/format.js";
import { addScreen, href } from "../shell/router.js";
import { mayWrite, readOnlyNotice, status } from "../shell/session.js";
import { extractionResult } from "./result.js";

addScreen({ path: "/extract", nav: { label: "Extract", order: 50 }, render });

/** A link must not make the server fetch anything, so the result is not in the URL. It is here for Back. */
let last = null;

function render({ query, lifetime }) {
  const isUpload = query.get("from") === "file";
  const source = isUpload ? fileSource() : webSource(last?.address ?? query.get("url"));
  const results = h("section.stack", { "aria-label": "Result" });
  const nextRun = latest(lifetime);
  const submit = button("Extract", null, { kind: "primary", type: "submit" });
  const cancel = () => {
    nextRun();
    fill(results);
    submit.focus();
  };
  const show = () => {
    const { answer, reader } = last;
    const onFollow = reader.wider && (() => run(reader.wider(), false));
    fill(results, extractionResult(answer, { lifetime, onSave: () => run(reader, true), onFollow }));
  };
  const run = (reader, save) => {
    const work = async () => {
      fill(
        results,
        h(
          ".row",
          loadingState(save ? "Reading and saving…" : "Reading…"),
          !save && button("Cancel", cancel, { kind: "small" }),
        ),
      );
      announce("Reading");
      last = { isUpload, address: source.address?.(), reader, answer: await reader.read(save, nextRun()) };
      show();
      results.querySelector("h2")?.focus();
    };
    return whileBusy(submit, work, (error) => fill(results, notice("danger", error.message)));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    run(source.reader(), false);
  };
  if (last?.isUpload === isUpload) show();
  const choices = [
    { label: "From the web", href: href("/extract"), current: !isUpload },
    { label: "From a file", href: href("/extract", { from: "file" }), current: isUpload },
  ];
  const form = h("form", { onsubmit }, h("fieldset.stack", { disabled: !mayWrite() }, source.fields, h("div", submit)));
  const head = pageHead("Extract", "See what getess makes of a page. Nothing is stored until you say so.");
  return h(
    ".stack.loose",
    h(
      ".stack.extract-form",
      head,
      readOnlyNotice("extract a page"),
      h(".card.padded.stack", tabs("Source", choices), form),
    ),
    results,
  );
}

function webSource(address) {
  const url = h("input", {
    value: address,
    required: true,
    inputmode: "url",
    autocapitalize: "off",
    spellcheck: "false",
    placeholder: "https://",
  });
  const wholeSite = h("input", { type: "checkbox" });
  const networks = status.allow_networks;
  const hint = networks.length
    ? `Private addresses are refused, except in ${networks.join(", ")}.`
    : "Private addresses are refused unless the server was started with --allow-network.";
  return {
    fields: [
      field("Address of the page", url, hint),
      h("label.choice", wholeSite, "Also follow the site's most promising links (slower)"),
    ],
    address: () => url.value,
    reader: () => webReader({ url: withScheme(url.value), whole_site: wholeSite.checked }),
  };
}

function webReader(request) {
  return {
    read: (save, signal) => send("POST", "/api/extract", { ...request, save }, { signal }),
    wider: !request.whole_site && (() => webReader({ ...request, whole_site: true })),
  };
}

function fileSource() {
  const limit = status.limits.upload_bytes;
  const prompt = h("strong", "Choose a file, or drop it here");
  const onchange = () => fill(prompt, input.files[0]?.name ?? "Choose a file, or drop it here");
  const input = h("input", { type: "file", required: true, "aria-label": "File", onchange });
  const url = h("input", { inputmode: "url", autocapitalize: "off", spellcheck: "false", placeholder: "https://" });
  return {
    fields: [
      h(".drop", icon("upload"), prompt, h("span.hint", `HTML, PDF or XML, up to ${bytes(limit)}`), input),
      field("Where it came from (optional)", url, "This names its site. Nothing is fetched from there."),
    ],
    reader() {
      const [file, origin] = [input.files[0], withScheme(url.value)];
      const read = (save, signal) => {
        if (file.size > limit)
          throw new Error(
            `${file.name} is larger than ${bytes(limit)}. Give it to getess extract on the command line.`,
          );
        return send("POST", "/api/extract/upload", file, { query: { name: file.name, url: origin, save }, signal });
      };
      return { read };
    },
  };
}

function withScheme(address) {
  const text = address.trim();
  return !text || text.includes("://") ? text : `https://${text}`;
}
