// Finding words in text, whatever their case, accents and digits. The server folds text in the same way.

const SPELT_OUT = { œ: "oe", æ: "ae", ß: "ss", ς: "σ", "’": "'" };

/** Unicode keeps each script's digits together, in runs of ten from zero. */
function digitValue(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before += 1;
  return before % 10;
}

function folded(text) {
  const plain = text.normalize("NFKD").toLowerCase();
  return plain.replace(/[^\0-\x7f]/gu, foldedSign);
}

const foldedSigns = new Map(Object.entries(SPELT_OUT));

function foldedSign(sign) {
  if (!foldedSigns.has(sign)) foldedSigns.set(sign, sign.replace(/\p{Mn}/u, "").replace(/\p{Nd}/u, digitValue));
  return foldedSigns.get(sign);
}

const queryWords = (query) => folded(query).split(/\s+/).filter(Boolean);

/** A test for folded texts that hold every word of a query. */
function matcher(query) {
  const words = queryWords(query);
  return (text) => words.every((word) => text.includes(word));
}

/** Where some folded phrases stand in a text, as `[start, end]` in order and without overlaps. */
function findPhrases(text, phrases) {
  if (!phrases.length) return [];
  // For each unit of the folded text, where its character starts in the original.
  let [plain, offset] = ["", 0];
  const starts = [];
  for (const character of text) {
    const piece = /\s/.test(character) ? " " : folded(character);
    for (let unit = 0; unit < piece.length; unit += 1) starts.push(offset);
    [plain, offset] = [plain + piece, offset + character.length];
  }
  const escaped = phrases.map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, " +"));
  const span = ({ index, 0: { length } }) => {
    let end = index + length;
    while (starts[end] === starts[end - 1]) end += 1;
    return [starts[index], starts[end] ?? text.length];
  };
  const spans = [...plain.matchAll(new RegExp(escaped.join("|"), "g"))].map(span);
  return spans.filter(([start], at) => at === 0 || start >= spans[at - 1][1]);
}

/** A text as a table holds it. */
const oneLine = (text) =>
  text
    .split(/[\p{Cc}\p{White_Space}]+/u)
    .filter(Boolean)
    .join(" ");

const rising = (value) => (one, other) => value(one) - value(other);
const falling = (value) => (one, other) => value(other) - value(one);

function alphabetical(text) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return (one, other) => compare(text(one), text(other));
}
