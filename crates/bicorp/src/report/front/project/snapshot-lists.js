// A snapshot's lists, with the decisions that stand, in the form that `selection.js` takes.

function documentList(data) {
  const rows = data.documents.map((one) => ({ ...one, opening: shortened(one.text.slice(0, 402), 200) }));
  return {
    rows: () => rows,
    where:
      ({ side, topic }) =>
      (row) =>
        (!side || row.side === side) && (topic == null || row.topic === topic),
    texts: (row) => [row.id, row.title, row.text],
    show: { all: () => true, outliers: (row) => row.outlier, new: (row) => row.new },
    sort: {
      typical: falling((row) => row.fit),
      atypical: rising((row) => row.fit),
      topic: rising((row) => row.topic),
      headline: alphabetical((row) => row.headline),
      order: () => 0,
    },
  };
}

function pairList(pairs, cuts, subject, journal, { sort, ...rest }) {
  const keys = pairs.map((pair) => subjectKey(subject(pair)));
  return {
    keys,
    rows({ precision }) {
      const cut = new Map(cuts?.steps).get(precision);
      const isInCut = (pair) => (cut ? pair.rank < cut.pairs : pair.in_cut);
      return pairs.map((pair, at) => {
        const decision = journal.on(keys[at]);
        return { ...pair, decision, kept: decision ? decision.verdict === "accept" : isInCut(pair) };
      });
    },
    show: {
      kept: (row) => row.kept,
      undecided: (row) => row.kept && !row.decision,
      "left-out": (row) => !row.kept,
      accepted: (row) => verdictOf(row) === "accept",
      rejected: (row) => verdictOf(row) === "reject",
      new: (row) => row.new,
      all: () => true,
    },
    sort: { likeliest: rising((row) => row.rank), unlikeliest: falling((row) => row.rank), ...sort },
    ...rest,
  };
}

function sentenceList(data, journal) {
  const list = pairList(data.sentences, data.summary.sentences, sentenceSubject, journal, {
    where:
      ({ side, id }) =>
      (row) =>
        !id || row.ids[side] === id,
    texts: (row) => SIDES.flatMap((side) => [row.ids[side], row.texts[side].text]),
    sort: {
      longest: falling((row) => row.texts.source.text.length),
      alphabetical: alphabetical((row) => row.texts.source.text),
      document: alphabetical((row) => row.ids.source),
    },
  });
  const listed = new Set(list.keys);
  // An accepted pair stays in the memory even if this run did not find it.
  const isLost = (one) => one.kind === "sentence" && one.verdict === "accept" && !listed.has(subjectKey(one));
  const lostRow = (decision, at) => ({
    key: subjectKey(decision),
    rank: listed.size + at,
    score: null,
    kept: true,
    new: false,
    decision,
    ids: both(() => ""),
    texts: both((side) => ({ text: decision[side], marks: [] })),
  });
  return { ...list, rows: (asked) => [...list.rows(asked), ...journal.decisions().filter(isLost).map(lostRow)] };
}

function documentPairList(data, journal, documentByKey) {
  const whole = (key) => [documentByKey.get(key)?.title, documentByKey.get(key)?.text];
  return pairList(data.document_pairs, data.summary.documents, documentSubject, journal, {
    texts: (row) => SIDES.flatMap((side) => [row.ids[side], ...whole(row.documents[side])]),
    sort: { matches: falling((row) => row.matches), alphabetical: alphabetical((row) => row.headlines.source) },
  });
}

function termList(data, journal) {
  const typedUsage = (text) => ({ text, frequency: 0, variants: [], example: null });

  function rows() {
    const accepted = journal.decisions().filter((one) => one.kind === "term" && one.verdict === "accept");
    const bySource = Map.groupBy(accepted, (one) => one.source);
    const listed = new Set(data.terms.map((term) => oneLine(term.source.text)));
    const added = [...bySource.keys()].filter((text) => !listed.has(text));
    const addedRow = (text) => ({
      key: text,
      rank: -1,
      new: false,
      added: true,
      source: typedUsage(text),
      candidates: [],
    });
    return [...added.map(addedRow), ...data.terms].map((term) => {
      const on = (target) => journal.on(subjectKey(termSubject(term.source.text, target)));
      const isUnlisted = ({ target }) => target && !term.candidates.some((one) => oneLine(one.target.text) === target);
      const typed = (bySource.get(oneLine(term.source.text)) ?? []).filter(isUnlisted).map(({ target }) => ({
        target: typedUsage(target),
        score: 1,
        confidence: 1,
        standing: "accepted",
        added: true,
      }));
      const candidates = [...typed, ...term.candidates].map((one) => ({ ...one, decision: on(one.target.text) }));
      return { ...term, decision: on(""), candidates };
    });
  }

  const isStruck = (row) => verdictOf(row) === "reject";
  const has = (row, verdict) => row.candidates.some((one) => verdictOf(one) === verdict);
  const best = ({ candidates: [first] }) => (first ? (first.confidence ?? first.score) : -Number.MAX_VALUE);
  const usages = (row) => [row.source, ...row.candidates.map((one) => one.target)];
  return {
    rows,
    texts: (row) => usages(row).flatMap((usage) => [usage.text, ...usage.variants]),
    changing: true,
    show: {
      all: () => true,
      undecided: (row) => !isStruck(row) && !has(row, "accept") && (has(row, "") || !row.candidates.length),
      accepted: (row) => !isStruck(row) && has(row, "accept"),
      rejected: (row) => isStruck(row) || has(row, "reject"),
      new: (row) => row.new,
    },
    sort: {
      rank: () => 0,
      surest: falling(best),
      unsurest: rising(best),
      frequent: falling((row) => row.source.frequency),
      alphabetical: alphabetical((row) => row.source.text),
    },
  };
}

/** The mean confidence of the terms' first translations that stand, or `null` if the method gives none. */
function expectedPrecision(terms) {
  const confidence = ({ candidates }) => {
    if (candidates.some((one) => verdictOf(one) === "accept")) return 1;
    return candidates.find((one) => !one.decision)?.confidence ?? [];
  };
  const confidences = terms.filter((term) => verdictOf(term) !== "reject").flatMap(confidence);
  return confidences.length ? confidences.reduce((sum, one) => sum + one) / confidences.length : null;
}

function decisionList(journal) {
  return {
    rows: journal.decisions,
    where:
      ({ kind }) =>
      (row) =>
        !kind || row.kind === kind,
    texts: (row) => SIDES.flatMap((side) => [row[side], row.wording?.[side]]),
    changing: true,
    show: { all: () => true, accepted: (row) => row.verdict === "accept", rejected: (row) => row.verdict === "reject" },
    sort: {
      latest: falling((row) => row.time ?? 0),
      kind: alphabetical((row) => row.kind),
      alphabetical: alphabetical((row) => row.source),
    },
  };
}

function historyList(journal) {
  const texts = (row) => row.items.flatMap((item) => [item.source, item.target]);
  return { rows: journal.history, texts, changing: true, show: { all: () => true }, sort: { latest: () => 0 } };
}
