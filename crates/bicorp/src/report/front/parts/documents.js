// Ways into a document, and a document in brief.

/** `found` is `{ q }` for words to mark in it, or `{ passage }` for a sentence to go to. */
function documentLink(side, id, children = isolated(id), found = {}) {
  if (!hasView("map") || !id) return children;
  return link("a.document", "document", { side, id, ...found }, children);
}

/** Enough of a sentence to find it by, and little enough for an address. */
const passageOf = (text) => ({ passage: Array.from(oneLine(text)).slice(0, 80).join("") });

/** The line under a sentence that says where it is from. */
const originLine = (side, id, sentence) =>
  element("p.faint.id", {}, documentLink(side, id, isolated(id), passageOf(sentence)));

function topicTag(number) {
  const topic = summary.topics[number];
  return topic && [swatch(number), isolated(topicName(topic, 2))];
}

function documentFacts(row, ...more) {
  return faint(
    joined([topicTag(row.topic), sideName(row.side), ...more, row.outlier && "fits its topic badly", newBadge(row)]),
  );
}

function documentRow(row, found, ...facts) {
  const opener = documentLink(row.side, row.id, row.headline || row.id, found);
  if (opener.dataset) opener.dataset.key = "o";
  const headline = written("p.headline", row.side, row.headline, opener);
  return stop("div.point", `${row.side} ${row.id}`, headline, documentFacts(row, ...facts));
}

/** `items` are `{ word, count }`. Each word leads to its uses. */
function wordList(items, side) {
  const item = ({ word, count: times }) =>
    element("li", {}, searchLink(word, side), " ", element("span.faint", {}, count(times)));
  return element("ul.words", {}, items.map(item));
}

function searchLink(text, side, name = "bdi") {
  const words = written(name, side, text);
  return hasView("search") ? link("a.quiet", "search", { q: text, side }, words) : words;
}
