// The making of elements. Users' text only ever enters the page as text nodes.

const SIDES = ["source", "target"];
const otherSide = (side) => (side === "source" ? "target" : "source");
const both = (value) => ({ source: value("source"), target: value("target") });

/** Children may be nested lists. `false`, `null` and `undefined` are left out. */
const present = (children) => children.flat(Infinity).filter((child) => child !== false && child != null);
const fill = (host, ...children) => (host.replaceChildren(...present(children)), host);

/** `element("p.faint", { title, data: { key } }, ...children)`. */
function element(name, { data, ...properties } = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  if (classes.length) made.classList.add(...classes);
  Object.assign(made.dataset, data);
  return fill(made, children);
}

function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  return fill(made, children);
}

/** The server's content policy forbids style attributes, but allows this. */
function styled(made, properties) {
  Object.entries(properties).forEach(([name, value]) => made.style.setProperty(name, value));
  return made;
}

const faint = (...children) => element("p.faint", {}, children);
const bold = (...children) => element("b", {}, children);
const code = (text) => element("code", {}, text);
const isolated = (text) => element("bdi", {}, text);
const heading = (title, ...explanation) => [element("h2", {}, title), explanation.length > 0 && faint(explanation)];
const caution = (...children) => element("p.card.caution", {}, children);
const newBadge = (row) => row.new && element("span.badge.new", { title: "The last “bicorp add” brought this" }, "new");

/** A message of bicorp's as a sentence, with what it puts in backticks as code. */
function prose(message) {
  const sentence = message.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()).replace(/(?<![.?])$/, ".");
  return sentence.split("`").map((part, at) => (at % 2 ? code(part) : part));
}

/** The items that are there, with a separator between them. */
function joined(items, separator = " · ") {
  return items.filter(Boolean).map((item, at) => [at > 0 && separator, item]);
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/gu;

/** The browser's own guess goes by the first letter, which in Arabic is often that of a Latin name. */
function direction(text) {
  const matches = (pattern) => text.slice(0, 2000).match(pattern)?.length ?? 0;
  return matches(RIGHT_TO_LEFT) > matches(/\p{L}/gu) / 4 ? "rtl" : "ltr";
}

/** An element for a text of one side's corpus, which it holds unless other children are given. */
function written(name, side, text, children = text) {
  return element(name, { lang: language(side), dir: direction(text) }, children);
}

/** The two sides next to each other. */
function columns(column) {
  return element(
    "div.columns",
    {},
    SIDES.map((side) => element(`div.${side}`, {}, column(side))),
  );
}

/** Middle tones, which show on light and on dark paper. Neighbours in the list differ most. */
const PALETTE = [
  "#3b82d6",
  "#e0703a",
  "#2f9e6e",
  "#b565c9",
  "#c79a1e",
  "#d9537a",
  "#22a3b5",
  "#8a9a2b",
  "#7b74e0",
  "#a8754d",
  "#e0574a",
  "#5fa8a0",
  "#c76fa5",
  "#5d8fae",
  "#6fae4a",
  "#d98f6b",
];
const colourOf = (number) => PALETTE[number % PALETTE.length] ?? "#8a93a1";
const tinted = (made, number) => styled(made, { "--tint": colourOf(number) });
