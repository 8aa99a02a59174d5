// One whole document, with its neighbours in both languages and the pairs that it is in.

function wholeText(whole) {
  const phrases = setting("passage")
    ? [queryWords(setting("passage")).join(" ")].filter(Boolean)
    : queryWords(setting("q"));
  const text = element(
    "article.card.reading.found",
    {},
    whole.title ? marked("h2", whole.side, withFound(whole.title, phrases)) : element("h2", {}, isolated(whole.id)),
    documentFacts(
      whole,
      isolated(whole.id),
      ...Object.entries(whole.fields ?? {}).map(([name, value]) => [isolated(name), ": ", isolated(String(value))]),
    ),
    marked("p.whole", whole.side, withFound(whole.text, phrases)),
  );
  if (setting("passage")) text.querySelector("mark")?.classList.add("sought");
  return text;
}

function besideDocument(whole) {
  const other = otherSide(whole.side);
  const pair = (one) =>
    stop(
      "div.point",
      subjectKey(documentSubject(one)),
      written("p.headline", other, one.headlines[other], pairLink(one, one.headlines[other]) || one.ids[other]),
      faint(
        joined([
          `${percent(one.score)} likely`,
          counted(one.matches, "matching sentence"),
          one.decision && `${one.decision.verdict}ed`,
        ]),
      ),
    );
  const neighbours = (side) =>
    element(
      `section.neighbours.${side}`,
      {},
      element("h3", {}, `Nearest in ${languageName(side)}`),
      whole.neighbours[side].map((one) => documentRow(one, {}, `similarity ${one.similarity.toFixed(2)}`)),
      !whole.neighbours[side].length && faint("None."),
    );
  return element(
    "aside",
    {},
    whole.pairs.length > 0 && element("section", {}, element("h3", {}, "Paired with"), whole.pairs.map(pair)),
    [other, whole.side].map(neighbours),
  );
}

async function documentView(view) {
  const [side, id] = [setting("side"), setting("id")];
  const whole = await project.get("document", { side, id });
  const fixed = () => ({ side, id, precision: precisionOf(SENTENCE_PAIRS), show: "kept" });
  const hasPairs = summary.sentences && (await project.get("sentences", { ...fixed(), limit: 1 })).total > 0;
  fill(
    view,
    element("div.reader", {}, wholeText(whole), besideDocument(whole)),
    hasPairs && [
      heading("Its sentence pairs"),
      createList({ route: "sentences", noun: "pair", draw: sentenceCard, fixed }),
    ],
  );
}
