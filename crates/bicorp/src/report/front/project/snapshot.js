// The project as `report.html` holds it: the interface of `served.js`, answered from the data in the page.

function snapshotProject(data) {
  const journal = createJournal(data.summary.project, data.decisions);
  const documentByKey = new Map(data.documents.map((one) => [one.key, one]));
  const lists = {
    documents: documentList(data),
    "document-pairs": documentPairList(data, journal, documentByKey),
    sentences: sentenceList(data, journal),
    terms: termList(data, journal),
    decisions: decisionList(journal),
    history: historyList(journal),
  };
  const rowByKey = new Map(lists.documents.rows().map((one) => [one.key, one]));

  function held(found, noun) {
    if (found) return found;
    throw new Refusal(`This snapshot has no such ${noun}. ${data.holds.note ?? ""}`);
  }

  function wholeDocument({ key, side, id }) {
    const isNamed = (one) => one.side === side && one.id === id;
    const found = held(rowByKey.get(key) ?? lists.documents.rows().find(isNamed), "document");
    const neighbour = ([key, similarity]) => (rowByKey.has(key) ? { ...rowByKey.get(key), similarity } : []);
    const pairs = lists["document-pairs"].rows({}).filter((pair) => pair.documents[found.side] === found.key);
    return { ...found, neighbours: both((side) => found.neighbours[side].flatMap(neighbour)), pairs };
  }

  function wholePair(asked) {
    const isNamed = (pair) => SIDES.every((side) => pair.ids[side] === asked[side]);
    const pair = held(lists["document-pairs"].rows(asked).find(isNamed), "document pair");
    const whole = both((side) => held(documentByKey.get(pair.documents[side]), "document pair"));
    const part = (name, marks) => both((side) => ({ text: whole[side][name], marks: marks[side] }));
    return { ...pair, titles: part("title", pair.marks.titles), texts: part("text", pair.marks.texts) };
  }

  function tally(list) {
    const rows = list.rows({});
    const having = (name) => rows.filter(list.show[name] ?? Boolean).length;
    const counts = ["all", "kept", "accepted", "rejected", "new"].map((name) => [name, having(name)]);
    return Object.fromEntries(counts);
  }

  const revision = () => ({ revision: journal.catchUp(), results: 0 });
  const currentCounts = () => ({
    ...revision(),
    decisions: journal.decisions().length,
    sentences: tally(lists.sentences),
    documents: tally(lists["document-pairs"]),
    terms: { ...tally(lists.terms), precision: expectedPrecision(lists.terms.rows()) },
    undo: journal.lastChange(),
  });

  function exported(asked) {
    const rows = asked.list === "topics" ? data.summary.topics : selectRows(lists[asked.list], asked).rows;
    return snapshotExport(rows, asked, data.holds.whole);
  }

  function listPage(list, asked) {
    const { all, rows } = selectRows(list, asked);
    return { all, ...pageOf(rows, asked.offset, asked.limit) };
  }

  const routes = {
    revision,
    counts: currentCounts,
    summary: () => ({ ...data.summary, counts: currentCounts() }),
    map: () => data.map,
    document: wholeDocument,
    "document-keys": (asked) => ({ keys: selectRows(lists.documents, asked).rows.map((row) => row.key) }),
    "document-pair": wholePair,
    search: (asked) => searchSnapshot(lists, journal, asked),
    export: exported,
  };
  const changes = { decide: ({ decisions }) => journal.record(decisions), undo: journal.undo };
  const csv = ["csv"];
  return {
    get: async (route, asked = {}) => (routes[route] ? routes[route](asked) : listPage(lists[route], asked)),
    post: async (route, body) => changes[route](body),
    file: async (asked) => exported(asked).content(),
    formats: {
      sentences: ["tmx", "csv"],
      terms: ["tbx", "csv"],
      "document-pairs": csv,
      documents: csv,
      topics: csv,
      decisions: ["tsv", "csv"],
    },
    holds: data.holds,
  };
}
