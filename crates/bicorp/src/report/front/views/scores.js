// The measures of comparability, and the words and documents that lower them.

const MEASURES = {
  lg: "Every distinct word counts once.",
  va1: "Frequent, unambiguous words count more; the mean of the two directions.",
  va2: "The same weights, pooled over both corpora.",
};

const fine = (score) => score.toFixed(3);
/** A rise in the score, in points of a hundred. */
const points = (cost) =>
  `+${(100 * cost).toLocaleString("en", { minimumSignificantDigits: 2, maximumSignificantDigits: 2 })}`;

/**
 * A table to sort, search and save. Each of `fields` is `{ title, value(row), cell(row) }`, where `cell` may be
 * left out. The setting `name` holds the number of the sorted field, negative for a falling order.
 */
function figuresTable(name, title, explanation, fields, rows) {
  if (!rows.length) return false;
  const order = Number(setting(name));
  const sorted = fields[Math.abs(order) - 1];
  const matches = matcher(setting("q"));
  const found = rows.filter((row) => matches(folded(fields.map((field) => field.value(row)).join(" "))));
  if (sorted) {
    const compare = (typeof sorted.value(rows[0]) === "number" ? rising : alphabetical)(sorted.value);
    found.sort((one, other) => Math.sign(order) * compare(one, other));
  }
  const kind = (field) => (typeof field.value(rows[0]) === "number" ? ".number" : "");
  const head = (field, at) => {
    const onclick = () => (
      amend({ [name]: order === -at - 1 ? at + 1 : -at - 1 }),
      main.querySelector(".tables").redraw()
    );
    const ariaSort = field === sorted ? (order > 0 ? "ascending" : "descending") : null;
    return element(
      `th${kind(field)}`,
      { ariaSort },
      element("button", { onclick, data: { spot: `${name} ${at}` } }, field.title),
    );
  };
  const line = (row) =>
    element(
      "tr",
      {},
      fields.map((field) => element(`td${kind(field)}`, {}, (field.cell ?? field.value)(row))),
    );
  const records = () => rows.map((row) => Object.fromEntries(fields.map((field) => [field.title, field.value(row)])));
  return element(
    "section.card.figures",
    { data: { table: name } },
    element(
      "header",
      {},
      element("h3", {}, title),
      saveButton("CSV", `${name}.csv`, () => csvFile(records())),
    ),
    faint(explanation),
    element(
      "div.wide",
      {},
      element(
        "table",
        {},
        element("thead", {}, element("tr", {}, fields.map(head))),
        element("tbody", {}, found.map(line)),
      ),
    ),
    found.length < rows.length && faint(`${count(found.length)} of ${counted(rows.length, "row")} match the search.`),
  );
}

const numberField = (title, value, format = count) => ({ title, value, cell: (row) => format(value(row), row) });
const measureFields = (format) =>
  Object.keys(MEASURES).map((name) => numberField(name.toUpperCase(), (row) => row[name], format(name)));

function sizesTable({ at_size }) {
  return figuresTable(
    "sizes",
    "At standard sizes",
    "What random samples of the documents would score. Use these to set this pair of corpora beside another.",
    [numberField("Words a side", (row) => row.words), ...measureFields(() => fine)],
    at_size,
  );
}

function fieldTable({ field, values, other_documents }, at) {
  const others = other_documents.source + other_documents.target;
  const withExpected = (name) => (score, row) => [
    fine(score),
    " ",
    element("span.faint", {}, `(${fine(row.expected[name])})`),
  ];
  return figuresTable(
    `field-${at + 1}`,
    ["By ", isolated(field)],
    [
      "In brackets is the score of as much random text. A value that one corpus lacks is set against the whole of that corpus.",
      others > 0 && ` Documents with none of these values: ${count(others)}.`,
    ],
    [
      { title: "Value", value: (row) => row.value, cell: (row) => isolated(row.value) },
      ...SIDES.map((side) => numberField(`${languageName(side)} documents`, (row) => row.documents[side])),
      ...measureFields(withExpected),
    ],
    values,
  );
}

function causeTables(side) {
  const {
    contrast: { [side]: contrast },
    measure,
  } = summary.comparison;
  const cost = numberField("Cost", (row) => row.cost, points);
  const words = (title, own, list) => ({
    title,
    value: (row) => list(row).join(", "),
    cell: (row) => written("bdi", own, list(row).join(", ")),
  });
  const word = { title: "Word", value: (row) => row.word, cell: (row) => searchLink(row.word, side) };
  const headline = {
    title: "Document",
    value: (row) => row.headline,
    cell: (row) => documentLink(side, row.id, written("bdi", side, row.headline || row.id)),
  };
  return [
    figuresTable(
      `${side}-words`,
      `${languageName(side)} words that lower the score`,
      `The other corpus has none of their translations. The cost is the points, of 100, that ${measure.toUpperCase()} would gain if it had one.`,
      [
        word,
        numberField("Uses", (row) => row.count),
        words("Looked for", otherSide(side), (row) => row.translations ?? []),
        cost,
      ],
      contrast.untranslated_words,
    ),
    figuresTable(
      `${side}-documents`,
      `${languageName(side)} documents that lower it`,
      `The cost is the points that ${measure.toUpperCase()} would gain without the document.`,
      [headline, words("Untranslated words", side, (row) => row.words), cost],
      contrast.unmatched_documents,
    ),
  ];
}

function corpusCard(side) {
  const { [side]: corpus, contrast } = summary.comparison;
  const matches = matcher(setting("q"));
  const captioned = (caption, words) => {
    const found = words.filter(({ word }) => matches(folded(word)));
    return found.length > 0 && [faint(caption), wordList(found, side)];
  };
  return element(
    "section.card",
    {},
    element("h3", {}, sideName(side), " ", element("bdi.faint", {}, corpus.name)),
    element(
      "p",
      {},
      `${counted(corpus.documents, "document")}, ${counted(corpus.words, "word")}`,
      corpus.skipped > 0 && `, ${counted(corpus.skipped, "unreadable record")} skipped`,
      `. The dictionary covers ${percent(corpus.coverage.tokens)} of the running words and ${percent(corpus.coverage.types)} of the distinct ones.`,
    ),
    captioned("The most frequent words that it lacks:", corpus.coverage.missing),
    captioned(
      "Key words, far more frequent here than their translations are in the other corpus:",
      contrast[side].key_words,
    ),
  );
}

function measureCard([name, note]) {
  const { [name]: score, interval, chance, m_ef, m_fe } = summary.comparison;
  return element(
    "div.card",
    {},
    bold(fine(score)),
    name.toUpperCase(),
    element(
      "p",
      {},
      interval
        ? `95% interval ${fine(interval.low[name])} to ${fine(interval.high[name])}`
        : "Too few documents for an interval",
      chance && [element("br"), `Chance ${fine(chance[name])}`],
    ),
    faint(
      note,
      name === "lg" &&
        ` ${languageName("source")} words: ${fine(m_ef)}; ${languageName("target")} words: ${fine(m_fe)}.`,
    ),
  );
}

function scoresView(view) {
  const { comparison } = summary;
  const tables = element("div.tables");
  tables.redraw = () => {
    const spot = focusedSpot();
    fill(
      tables,
      sizesTable(comparison),
      comparison.by.map(fieldTable),
      columns((side) => [corpusCard(side), causeTables(side)]),
    );
    refocus(spot);
  };
  tables.redraw();
  fill(
    view,
    heading(
      "Comparability",
      "How much of each corpus's vocabulary has a translation in the other, from 0 to 1. Larger corpora score higher. ",
      "Chance is what these two would score with the dictionary's translations dealt at random; with a general dictionary ",
      "even unrelated texts usually beat it, since all share common words.",
    ),
    element("div.scores.thirds", {}, Object.entries(MEASURES).map(measureCard)),
    // The first release's results lack this figure.
    comparison.translated_tokens != null &&
      element(
        "p.plain",
        {},
        "Without weights, ",
        bold(percent(comparison.lg)),
        " of the distinct dictionary words and ",
        bold(percent(comparison.translated_tokens)),
        " of their occurrences have a translation in the other corpus.",
      ),
    element("div.tools", {}, searchBox("Search the tables and lists below", tables.redraw)),
    tables,
  );
}
