// The HTTP API, as the server describes it in OpenAPI.

import { badge, pageHead } from "../parts/controls.js";
import { apiUrl, get } from "../shell/api.js";
import { h, withCode } from "../shell/dom.js";
import { capital } from "../shell/format.js";
import { addScreen } from "../shell/router.js";

addScreen({ path: "/api", render });

async function render({ signal, setTitle }) {
  setTitle("HTTP API");
  const { paths, components } = await get("/openapi.json", {}, signal);
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, rest]) => ({ path, method, ...rest })),
  );
  const groups = [...Map.groupBy(operations, ({ tags }) => tags?.[0] ?? "other")];
  const section = ([tag, group]) =>
    h(
      "section.stack.tight",
      h("h2", capital(tag)),
      h(
        "ul.card.list",
        group.map((one) => operation(one, components?.schemas)),
      ),
    );
  const lead = [
    "All that this page does, a program can do. A change needs the header ",
    h("code", "Authorization: Bearer TOKEN"),
    ".",
  ];
  return h(
    ".stack.loose.narrow",
    pageHead("HTTP API", lead, h("a.button", { href: apiUrl("/openapi.json") }, "OpenAPI")),
    groups.map(section),
  );
}

function operation({ path, method, summary, description, parameters = [], requestBody }, schemas) {
  const body = schemas?.[requestBody?.content["application/json"]?.schema?.$ref?.split("/").at(-1)];
  const keys = Object.entries(body?.properties ?? {}).map(([name, schema]) => ({
    ...schema,
    name,
    in: "JSON body",
    required: body.required?.includes(name),
  }));
  const entry = (one) => [
    h("dt", h("code", one.name)),
    h("dd", withCode(one.description), " ", h("span.muted", `(${one.in}${one.required ? ", required" : ""})`)),
  ];
  const entries = [...parameters, ...keys];
  return h(
    "li",
    h(
      "details.operation",
      h(
        "summary",
        badge(method.toUpperCase(), method === "get" ? "accent" : "warning"),
        h("code", path),
        h("span.muted.small", summary),
      ),
      h(
        ".stack.tight.small",
        description && h("p", withCode(description)),
        entries.length ? h("dl.pairs", entries.map(entry)) : h("p.muted", "No parameters."),
      ),
    ),
  );
}
