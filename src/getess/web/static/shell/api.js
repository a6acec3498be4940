// Requests to the server that sent this page, and to no other.

import { token } from "./token.js";

export class ApiError extends Error {
  /** The status is 0 if there was no answer. */
  constructor(message, status, details = {}) {
    super(message);
    Object.assign(this, { status, details });
  }
}

/** An array repeats its parameter. Null, undefined and "" are left out. */
export function searchParams(query) {
  if (query instanceof URLSearchParams) return query;
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== ""));
}

/** Relative, so that the page also works under a prefix that a proxy gives it. */
export function apiUrl(path, query = {}) {
  const text = searchParams(query).toString();
  return `.${path}${text && "?"}${text}`;
}

export async function get(path, query, signal) {
  return (await request(path, { query, signal })).json();
}

/** A plain object goes as JSON, a file or form as it is. */
export async function send(method, path, body, { query, signal } = {}) {
  const isJson = body?.constructor === Object;
  const headers = isJson ? { "Content-Type": "application/json" } : {};
  const response = await request(path, { method, query, signal, headers, body: isJson ? JSON.stringify(body) : body });
  return response.status === 204 ? null : response.json();
}

/** Gives the response if it is a success, and else throws an ApiError with the server's own words. */
export async function request(path, { query, headers, ...options } = {}) {
  const authorization = token() && { Authorization: `Bearer ${token()}` };
  let response;
  try {
    response = await fetch(apiUrl(path, query), {
      ...options,
      headers: { Accept: "application/json", ...authorization, ...headers },
    });
  } catch (error) {
    if (options.signal?.aborted) throw error;
    throw new ApiError("The server does not answer. Check that getess serve is still running.", 0);
  }
  if (!response.ok) throw await refusal(response);
  return response;
}

/** Gives a function whose signal ends at its next call, so that a slow answer cannot overwrite a newer one. */
export function latest(lifetime) {
  let controller = new AbortController();
  lifetime?.addEventListener("abort", () => controller.abort());
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

async function refusal(response) {
  const text = await response.text();
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const details = isJson ? JSON.parse(text) : { error: text.trim() };
  return new ApiError(details.error || `The server answered with status ${response.status}.`, response.status, details);
}
