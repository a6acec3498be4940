// Runs in the browser, before the page's scripts.
// Writes the page as it was built, with its computed looks as plain markup.
// What is hidden is written too, since tabs, accordions and menus hold real content.

// Font sizes, as multiples of the commonest.
const EMPHASIS_SIZE = 1.15, HEADING_SIZE = 1.25, SECOND_LEVEL_SIZE = 1.5;
const BOLD_WEIGHT = 600;
const MAX_HEADING_LENGTH = 120;
// Hidden text in a line is a decoy for harvesters up to this length, and beyond it a "read more".
const MAX_DECOY_LENGTH = 40;

const set = (names) => new Set(names.split(" "));
const DROPPED = set("script style link template noscript base svg canvas audio video object embed xmp plaintext");
const VOID = set("area br col frame hr img input meta param source track wbr");
const PLAIN = set("head title select textarea");
const EMPHASISED = set("b strong h1 h2 h3 h4 h5 h6");
const BLOCKS = set(`address article aside blockquote body center dd details div dl dt fieldset figcaption figure footer \
form h1 h2 h3 h4 h5 h6 header html li main nav ol p pre section summary table td th tr ul`);
const NO_HEADINGS_IN = set("h1 h2 h3 h4 h5 h6 nav button th");
const NAME = /^[a-z][\w:.-]*$/i;

// The page stays: leaving would stop its parser, and a mailto: address would start the user's mail program.
let destination = null;
navigation.addEventListener("navigate", (event) => {
  const { url, sameDocument } = event.destination;
  if (sameDocument) return;
  event.preventDefault();
  const isAnotherPage = /^https?:/.test(url) && url !== location.href && event.downloadRequest === null;
  if (isAnotherPage && !event.formData) destination = url;
});

// A form's fields and a document's named images hide the properties of the same name.
const getter = (type, name) => {
  const get = Object.getOwnPropertyDescriptor(type.prototype, name).get;
  return (node) => get.call(node);
};
const tagOf = getter(Element, "localName"), attributesOf = getter(Element, "attributes");
const shadowOf = getter(Element, "shadowRoot"), nodesOf = getter(Node, "childNodes");
const rootOf = getter(Document, "documentElement"), baseOf = getter(Node, "baseURI");
const escape = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

// As they are shown: with shadow roots, slots, and the frames that a script has filled.
function childrenOf(element) {
  if (element instanceof HTMLSlotElement && element.assignedNodes().length) return element.assignedNodes();
  if (isFilledFrame(element)) return [...nodesOf(element.contentDocument.body)];
  return tagOf(element) === "iframe" ? [] : [...nodesOf(shadowOf(element) ?? element)];
}

function isFilledFrame(element) {
  return tagOf(element) === "iframe" && !/^http/.test(element.src) && Boolean(element.contentDocument?.body);
}

// The length of the text, and whether the page has tried to leave.
function progress() {
  let length = 0;
  for (const pending = [rootOf(document)].filter(Boolean); pending.length; ) {
    const node = pending.pop();
    if (node.nodeType === Node.TEXT_NODE) length += node.data.trim().length;
    else if (isElement(node) && !DROPPED.has(tagOf(node))) childrenOf(node).forEach((child) => pending.push(child));
  }
  return [length, destination !== null];
}

const isElement = (node) => node instanceof Element || node.nodeType === Node.ELEMENT_NODE;

// A copy of the tree. Each element knows the length of its text, its smallest font and whether it holds blocks.
function copy(element, census, isPlain, isInARow) {
  const tag = isFilledFrame(element) ? "div" : tagOf(element), style = getComputedStyle(element);
  const attributes = new Map([...attributesOf(element)].map(({ name, value }) => [name, value]));
  if (tag === "script" && /ld\+json/i.test(attributes.get("type") ?? "")) return { data: element.text };
  if (DROPPED.has(tag) || (tag === "meta" && /charset/i.test(element.outerHTML))) return null;
  const size = parseFloat(style.fontSize), bold = Number(style.fontWeight) >= BOLD_WEIGHT;
  const isBlock = BLOCKS.has(tag) || (!isInARow && /^(block|flex|grid|list-item|flow-root)$/.test(style.display));
  const made = { tag, attributes, size, bold, isBlock, isInARow, children: [], length: 0, smallest: Infinity };
  made.keepsLines = /^pre(-line|-wrap)?$/.test(style.whiteSpace);
  made.isPlain = isPlain || PLAIN.has(tag);
  const isARow = style.display.endsWith("flex") && style.flexDirection.startsWith("row");
  for (const node of childrenOf(element)) {
    if (node.nodeType === Node.TEXT_NODE) {
      made.children.push(node.data);
      const length = made.isPlain ? 0 : node.data.trim().length;
      made.length += length;
      made.hasWords ||= /\p{L}{3}/u.test(node.data);
      if (length) made.smallest = Math.min(made.smallest, size);
      census.count(size, bold, length);
    } else if (isElement(node)) {
      const child = copy(node, census, made.isPlain, isARow);
      if (child) made.children.push(child);
      if (!child?.length) continue;
      made.length += child.length;
      made.hasWords ||= child.hasWords;
      made.smallest = Math.min(made.smallest, child.smallest);
      made.holdsBlocks ||= child.isBlock || child.holdsBlocks;
    }
  }
  if (/^h[1-6]$/.test(tag) && made.length) census.levels.set(made.smallest, tag);
  return made;
}

class Census {
  lengths = new Map();
  boldness = 0;
  // The tag of the page's own headings of each size.
  levels = new Map();

  count(size, bold, length) {
    if (length) this.lengths.set(size, (this.lengths.get(size) ?? 0) + length);
    this.boldness += bold ? length : -length;
  }

  close() {
    this.usual = [...this.lengths].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0];
    this.largest = [...this.lengths.keys()].reduce((a, b) => Math.max(a, b), 0);
  }

  standsOut({ size, bold }) {
    return size >= EMPHASIS_SIZE * this.usual || (bold && this.boldness <= 0);
  }

  headingTag({ isBlock, holdsBlocks, hasWords, length, smallest }) {
    if (!isBlock || holdsBlocks || !hasWords || !length || length > MAX_HEADING_LENGTH) return null;
    if (!(smallest >= HEADING_SIZE * this.usual)) return null;
    if (this.levels.has(smallest)) return this.levels.get(smallest);
    if (smallest === this.largest && ![...this.levels.values()].includes("h1")) return "h1";
    return smallest >= SECOND_LEVEL_SIZE * this.usual ? "h2" : "h3";
  }
}

function attributesAsHtml(element) {
  const attributes = new Map(element.attributes);
  let style = attributes.get("style") ?? "";
  if (element.length > MAX_DECOY_LENGTH) style = style.replace(/display\s*:\s*none/g, "");
  if (element.isBlock && element.length && !BLOCKS.has(element.tag)) style = `display:block;${style}`;
  if (element.keepsLines && element.length) style = `white-space:pre-line;${style}`;
  if (style) attributes.set("style", style);
  else attributes.delete("style");
  return [...attributes]
    .filter(([name, value]) => NAME.test(name) && name !== "srcdoc" && !value.startsWith("data:"))
    .map(([name, value]) => ` ${name}="${escape(value)}"`)
    .join("");
}

function write(element, census, head, isEmphasised, allowsHeadings) {
  if ("data" in element) return `<script type="application/ld+json">${element.data.replaceAll("</", "<\\/")}</script>`;
  const allows = allowsHeadings && !NO_HEADINGS_IN.has(element.tag);
  const heading = allows && !["html", "body"].includes(element.tag) ? census.headingTag(element) : null;
  const emphasised = isEmphasised || EMPHASISED.has(element.tag) || Boolean(heading);
  const marks = !emphasised && !element.isPlain && census.standsOut(element);
  let content = element.tag === "html" ? head : "";
  for (const child of element.children) {
    if (typeof child !== "string") content += write(child, census, "", emphasised, allows);
    else content += marks && child.trim() ? `<b>${escape(child)}</b>` : escape(child);
  }
  const isReplaced = heading && ["div", "p", "span"].includes(element.tag);
  if (heading && !isReplaced) content = `<${heading}>${content}</${heading}>`;
  const tag = isReplaced ? heading : NAME.test(element.tag) ? element.tag : "span";
  const gap = element.isInARow ? " " : "";
  return `<${tag}${attributesAsHtml(element)}>${VOID.has(tag) ? "" : `${content}</${tag}>`}${gap}`;
}

// Gives null for a page past the limit.
function builtPage(url, maxLength) {
  let head = '<meta charset="utf-8">';
  if (baseOf(document) !== url) head += `<base href="${escape(baseOf(document))}">`;
  if (destination) head += `<meta http-equiv="refresh" content="0; url=${escape(destination.replaceAll("'", "%27"))}">`;
  const census = new Census(), root = copy(rootOf(document), census, false, false);
  census.close();
  const html = `<!doctype html>${write(root, census, head, false, true)}`;
  return html.length > maxLength ? null : html.toWellFormed();
}
