// The concordancer of a snapshot. It has no stemmer, so it finds the query as typed, from the start of a word.

/** The translations that aligned sentences may add to those of the terms. */
const LINKED_TRANSLATIONS = 5;

/** Scripts without spaces between words, and those that join articles to them, may match anywhere. */
const SPACED_LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u;

function createFinder(query) {
  const phrase = queryWords(query).join(" ");
  const startsWord = (text, at) => !(SPACED_LETTER.test(phrase[0]) && SPACED_LETTER.test(text[at - 1] ?? " "));
  const isIn = (text) => {
    const plain = folded(text).replace(/\s+/g, " ");
    let at = plain.indexOf(phrase);
    while (at >= 0 && !startsWord(plain, at)) at = plain.indexOf(phrase, at + 1);
    return at >= 0;
  };
  const marks = (text) =>
    findPhrases(text, [phrase])
      .filter(([start]) => startsWord(text, start))
      .map((span) => [...span, 0]);
  return { phrase, isIn, marks, mayBeIn: matcher(query) };
}

const sentencesOf = (text) => text.split(/\n+|(?<=[.!?؟।]["”»]?)\s+(?![\p{Ll}»])|(?<=[。！？])/u);

/** A pair with the query marked on one side, and the words that are linked to it on the other. */
function markedPair(pair, side, finder) {
  const [own, other] = [pair.texts[side], pair.texts[otherSide(side)]];
  const marks = finder.marks(own.text);
  const overlapping = own.marks.filter(([start, end]) => marks.some(([from, to]) => start < to && from < end));
  const partners = other.marks.filter((mark) => overlapping.some((one) => one[2] === mark[2]));
  const texts = {
    [side]: { text: own.text, marks },
    [otherSide(side)]: { text: other.text, marks: partners.map(([start, end]) => [start, end, 0]) },
  };
  return { ...pair, texts };
}

function translationsOf(finder, side, terms, pairs, decisionOn) {
  const isQuery = (usage) => [usage.text, ...usage.variants].some((text) => folded(text) === finder.phrase);
  const fromTerm = ({ source, candidates }) =>
    candidates.flatMap(({ target, confidence, standing, decision }) => {
      const [own, other] = side === "source" ? [source, target] : [target, source];
      return isQuery(own) ? { target: other.text, confidence, standing, decision } : [];
    });
  const rendering = ({
    texts: {
      [otherSide(side)]: { text, marks },
    },
  }) => (marks.length === 1 ? text.slice(marks[0][0], marks[0][1]).toLowerCase() : []);
  const listed = terms
    .flatMap(fromTerm)
    .sort(falling((one) => (verdictOf(one) === "accept" ? 1 : (one.confidence ?? 0))));
  const renderings = [...Map.groupBy(pairs.flatMap(rendering), String)].sort(falling(([, all]) => all.length));
  const linked = renderings
    .map(([target]) => target)
    .slice(0, finder.phrase.includes(" ") ? 0 : LINKED_TRANSLATIONS)
    .filter((target) => !listed.some((one) => folded(one.target) === folded(target)))
    .map((target) => ({ target, confidence: null, standing: "proposed", decision: decisionOn(target) }));
  const others = pairs.map((pair) => folded(pair.texts[otherSide(side)].text));
  const counting = (one) => ({ ...one, count: others.filter((text) => text.includes(folded(one.target))).length });
  return [...listed, ...linked].map(counting);
}

function searchSnapshot(lists, journal, { q, side, translation, pairs_offset, uses_offset, limit }) {
  const finder = createFinder(q);
  const holders = lists.documents.rows().filter((one) => finder.mayBeIn(searchedText(lists.documents, one)));
  const usesIn = ({ side, id, title, text }) =>
    [title, ...sentencesOf(text)].filter(finder.isIn).map((sentence) => ({ side, id, sentence }));
  const uses = Object.groupBy(holders.flatMap(usesIn), (use) => use.side);
  side ||= (uses.target?.length ?? 0) > (uses.source?.length ?? 0) ? "target" : "source";

  const found = selectRows(lists.sentences, { q }).rows.filter((pair) => finder.isIn(pair.texts[side].text));
  const pairs = found.map((pair) => markedPair(pair, side, finder));
  const aligned = new Set(found.map((pair) => oneLine(pair.texts[side].text)));
  const unaligned = pageOf(
    (uses[side] ?? []).filter((use) => !aligned.has(oneLine(use.sentence))),
    uses_offset,
    limit,
  );
  const markedUse = ({ sentence, ...use }) => ({ ...use, text: { text: sentence, marks: finder.marks(sentence) } });
  const isRenderedSo = (pair) => folded(pair.texts[otherSide(side)].text).includes(folded(translation ?? ""));
  const decisionOn = (text) => journal.on(subjectKey({ kind: "term", [side]: q, [otherSide(side)]: text }));
  return {
    query: q,
    side,
    frequency: both((one) => uses[one]?.length ?? 0),
    suggestions: [],
    translations: translationsOf(finder, side, lists.terms.rows(), pairs, decisionOn),
    pairs: pageOf(pairs.filter(isRenderedSo), pairs_offset, limit),
    uses: { ...unaligned, rows: unaligned.rows.map(markedUse) },
  };
}
