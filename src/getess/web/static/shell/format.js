// Values as people write them.

const LOCALE = "en-GB";
const numbers = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 4 });
const dates = (options) => new Intl.DateTimeFormat(LOCALE, options);
const shortDay = dates({ day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
const longDay = dates({ dateStyle: "full", timeZone: "UTC" });
const ownClock = dates({ dateStyle: "medium", timeStyle: "short" });

export const DAY = /^\d{4}-\d\d-\d\d$/;
export const MOMENT = /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d)(?::[\d.]+)?(Z|[+-]\d\d:\d\d)?$/;

export function number(value) {
  return numbers.format(value);
}

/** count(1200, "row") is "1,200 rows". */
export function count(amount, one, many = `${one}s`) {
  return `${number(amount)} ${amount === 1 ? one : many}`;
}

export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

export function money(amount, currency) {
  if (amount === 0) return "free";
  const digits = { minimumFractionDigits: Number.isInteger(amount) ? 0 : 2, maximumFractionDigits: 4 };
  const style = /^[A-Z]{3}$/.test(currency) ? { style: "currency", currency } : {};
  return new Intl.NumberFormat(LOCALE, { ...style, ...digits }).format(amount);
}

export function bytes(size) {
  return size < 2 ** 20 ? `${Math.ceil(size / 2 ** 10)} KB` : `${number(Math.round((size / 2 ** 20) * 10) / 10)} MB`;
}

export function day(iso, { long = false } = {}) {
  const date = new Date(iso);
  return Number.isNaN(date.getTime()) ? iso : (long ? longDay : shortDay).format(date);
}

/** A time in UTC is a machine's, and is shown on the reader's clock. Any other stays on the clock of its place. */
export function moment(iso) {
  const [, date, clock, offset] = iso.match(MOMENT) ?? [];
  if (!date || Number.isNaN(Date.parse(iso))) return iso;
  return offset === "Z" ? ownClock.format(new Date(iso)) : `${day(date)}, ${clock}`;
}

/** The reader's own day, or one some days later, in ISO form. */
export function today(later = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + later)).toISOString().slice(0, 10);
}

/** "postal_code" and "postalCode" are "Postal code". */
export function words(name) {
  const spaced = name
    .replaceAll("_", " ")
    .replace(/(\p{Ll})(\p{Lu})(?=\p{Ll})/gu, (_, a, b) => `${a} ${b.toLowerCase()}`);
  return capital(spaced.replace(/\b(id|url|iri)\b/g, (short) => short.toUpperCase()));
}

export function capital(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

export function localName(iri) {
  return iri.match(/([^#/:]+)[#/]*$/)?.[1] ?? iri;
}

export function shortUrl(url) {
  const short = url.replace(/^https?:\/\/(www\.)?/, "").replace(/\/$/, "");
  try {
    return decodeURI(short);
  } catch {
    return short;
  }
}
