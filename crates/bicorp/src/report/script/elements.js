// The page's data, and the making of elements. Users' text only ever enters the page as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const SIDES = ["source", "target"];

const count = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const percent = (share) => `${Math.round(100 * share)}%`;
const language = (side) => data.comparison[side].language;
const languageName = (side) => data.comparison[side].language_name;

/** `element("p.faint", { title }, ...children)`. Children may be nested lists, and `false` is left out. */
function element(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes);
  made.append(...children.flat(Infinity).filter((child) => child !== false));
  return made;
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/gu;

/** The browser's own guess goes by the first letter, which in Arabic is often that of a Latin name. */
function direction(text) {
  const matches = (pattern) => text.match(pattern)?.length ?? 0;
  return matches(RIGHT_TO_LEFT) > matches(/\p{L}/gu) / 4 ? "rtl" : "ltr";
}

/** An element for a text of one side's corpus, which it holds unless other children are given. */
function written(name, side, text, children = text) {
  return element(name, { lang: language(side), dir: direction(text) }, children);
}

/** The two sides next to each other. */
function columns(column) {
  return element("div.columns", {}, SIDES.map((side) => element(`div.${side}`, {}, column(side))));
}

/** Gives an element a colour by number. Steps of the golden angle keep near numbers far apart. */
function tinted(made, number) {
  made.style.setProperty("--hue", (250 + 137.5 * number) % 360);
  return made;
}
