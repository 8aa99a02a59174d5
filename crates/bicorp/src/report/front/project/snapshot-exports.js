// What each export of a snapshot holds.

const worded = (row, side) => row.decision?.wording?.[side] ?? row.texts[side].text;

/** A term and one of its translations, under the names that they were accepted with. */
const wordedUsages = (term, one) => {
  const usages = { source: term.source, target: one.target };
  return both((side) => usages[side] && { ...usages[side], text: one.decision?.wording?.[side] ?? usages[side].text });
};

/** A proposal that is less likely than this stays out of a termbase. */
const LEAST_CONFIDENCE = 0.5;

const TERM_STATUS = {
  accept: { administrativeStatus: "preferredTerm-admn-sts", processStatus: "finalized" },
  "": { processStatus: "unprocessed" },
};

/** A term's accepted translations or, failing those, its best undecided one if that is likely enough. */
function chosenTranslations(term) {
  if (verdictOf(term) === "reject") return [];
  const having = (verdict) => term.candidates.filter((one) => verdictOf(one) === verdict);
  return having("accept").length
    ? having("accept")
    : having("")
        .slice(0, 1)
        .filter((one) => one.confidence >= LEAST_CONFIDENCE);
}

function memoryOf(pairs) {
  const unit = (pair) => ({
    ...both((side) => worded(pair, side)),
    properties: {
      "x-score": pair.score?.toFixed(4),
      "x-source-id": pair.ids.source,
      "x-target-id": pair.ids.target,
      "x-decision": verdictOf(pair),
    },
  });
  return pairs.filter((pair) => verdictOf(pair) !== "reject").map(unit);
}

function termbaseOf(terms) {
  return terms.flatMap((term) => {
    const chosen = chosenTranslations(term);
    const noted = (side) => (one) => ({ ...wordedUsages(term, one)[side], notes: TERM_STATUS[verdictOf(one)] });
    return chosen.length
      ? [{ source: chosen.slice(0, 1).map(noted("source")), target: chosen.map(noted("target")) }]
      : [];
  });
}

/** For each list, what a row of its table is called, and the records of one of the list's rows. */
const TABLES = {
  sentences: [
    "sentence pair",
    (row) => ({
      source_id: row.ids.source,
      target_id: row.ids.target,
      score: row.score,
      source_text: worded(row, "source"),
      target_text: worded(row, "target"),
      decision: verdictOf(row),
    }),
  ],
  "document-pairs": [
    "document pair",
    (row) => ({
      source_id: row.ids.source,
      target_id: row.ids.target,
      score: row.score,
      matches: row.matches,
      source_headline: row.headlines.source,
      target_headline: row.headlines.target,
      decision: verdictOf(row),
    }),
  ],
  terms: [
    "row",
    (row) =>
      (row.candidates.length ? row.candidates : [{}]).map((one) => ({
        ...both((side) => wordedUsages(row, one)[side]?.text),
        confidence: one.confidence,
        standing: one.standing,
        decision: verdictOf(row) === "reject" ? "reject" : verdictOf(one),
      })),
  ],
  documents: [
    "document",
    ({ side, id, headline, topic, fit, outlier }) => ({ side, id, headline, topic, fit, outlier }),
  ],
  topics: [
    "topic",
    ({ topic, label, source, target, comparability }) => ({
      topic,
      label,
      source_documents: source.size,
      target_documents: target.size,
      comparability,
    }),
  ],
  decisions: ["decision", decisionRecord],
};

const SELECTIONS = {
  kept: "those that are kept",
  undecided: "those that are undecided",
  "left-out": "those that are left out",
  accepted: "those that you accepted",
  rejected: "those that you rejected",
  outliers: "those that fit their topic badly",
  new: "those that are new",
};

function selectionInWords({ list, show, precision, q, side, topic, kind }) {
  const hasCut = ["sentences", "document-pairs"].includes(list) && ["kept", "undecided", "left-out"].includes(show);
  const parts = [
    SELECTIONS[show] ?? (q || side || kind || topic != null ? "those" : "all that there are"),
    hasCut && (precision ? `at ${precision}% precision` : "at the run's cut"),
    side && `in ${languageName(side)}`,
    topic != null && `of topic ${topic}`,
    kind && `on ${kind}s`,
    q && `with “${q}”`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** `{ name, count, holds, content() }` for some rows of a list. */
function snapshotExport(rows, asked, isWhole) {
  const [tableNoun, records] = TABLES[asked.list];
  const {
    noun,
    items,
    write,
    rule = "",
  } = {
    tmx: () => ({ noun: tableNoun, items: memoryOf(rows), write: tmxFile, rule: " None that you rejected is in it." }),
    tbx: () => ({
      noun: "term",
      items: termbaseOf(rows),
      write: tbxFile,
      rule: " Each has the translations that you accepted, or else its best undecided one if that is at least 50% likely.",
    }),
    tsv: () => ({ noun: tableNoun, items: rows, write: decisionsFile }),
    csv: () => ({ noun: tableNoun, items: rows.flatMap(records), write: csvFile }),
  }[asked.format]();
  const limit = isWhole || asked.list === "decisions" ? "" : " It has only what this snapshot holds.";
  const holds = `${counted(items.length, noun)}: ${selectionInWords(asked)}.${rule}${limit}`;
  const name = `${asked.list === "decisions" ? "" : "chosen-"}${asked.list}.${asked.format}`;
  return { name, count: items.length, holds, content: () => write(items, holds) };
}
