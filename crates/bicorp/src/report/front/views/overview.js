// How comparable the corpora are, what was found, and what to do next.

const VERDICTS = {
  "too-little": "There is too little to say how comparable these corpora are",
  hardly: "These corpora are hardly comparable",
  partly: "These corpora are partly comparable",
  highly: "These corpora are highly comparable",
};

/** The run's measure among some scores, where `mef` is called `m_ef`. */
const measured = (scores) => scores?.[summary.comparison.measure.replace("m", "m_")];

/** The score, and exactly what it counted. */
function scoreInWords() {
  const { comparison } = summary;
  const [score, chance] = [measured(comparison), measured(comparison.chance)];
  const name = comparison.measure.toUpperCase();
  const counting = {
    lg: "the share of distinct dictionary words that have a translation in the other corpus",
    mef: `the share of distinct ${languageName("source")} dictionary words that have a translation in the other corpus`,
    mfe: `the share of distinct ${languageName("target")} dictionary words that have a translation in the other corpus`,
  }[comparison.measure];
  const weighted = [
    "a weighted share of the dictionary words that have a translation in the other corpus, in which frequent, ",
    "unambiguous words count more. Counting each distinct word once, it is ",
    bold(percent(comparison.lg)),
  ];
  const marker = chance != null && styled(element("span", {}, "chance"), { left: percent(chance) });
  return [
    element(
      "p.score",
      {},
      "They score ",
      bold(percent(score)),
      chance != null && `, where chance would give ${percent(chance)}`,
      ". ",
      summary.shared != null && [
        bold(percent(summary.shared)),
        " of their documents are on topics that both languages have.",
      ],
    ),
    element("div.meter", { role: "presentation" }, styled(element("div"), { width: percent(score) }), marker),
    element(
      "p.faint.counted",
      {},
      `The score is ${name}: `,
      counting ?? weighted,
      ". ",
      link("a", "scores", {}, "All scores"),
    ),
  ];
}

function corpusCautions() {
  const { comparison } = summary;
  const foreign = (side) =>
    comparison[side].foreign > 0 &&
    `about ${percent(comparison[side].foreign)} of the ${languageName(side)} corpus is in the other language. ` +
      "Terms leave that text out, but these scores and the topics count it";
  return [...comparison.cautions, ...SIDES.map(foreign)]
    .filter(Boolean)
    .map((words) => caution(bold("Caution:"), ` ${words}.`));
}

const tileText = (number, noun, ...notes) => [
  bold(count(number)),
  ` ${plural(number, noun)}`,
  element("span.faint", {}, joined(notes)),
];

function pairsTile(kind) {
  const tile = link("a.card", kind.view, {});
  return live(
    tile,
    () => keptPairs(kind),
    (kept) => {
      const { accepted, new: fresh } = counts[kind.view];
      const expected = cutOf(kind).pairs
        ? `${percent(cutOf(kind).precision)} expected to be right`
        : "None is likely enough";
      fill(
        tile,
        tileText(kept, kind.noun, expected, accepted && `${count(accepted)} accepted`, fresh && `${count(fresh)} new`),
      );
    },
  );
}

function termsTile() {
  const tile = link("a.card", "terms", {});
  return live(
    tile,
    () => project.get("terms", { show: "undecided", limit: 1 }),
    ({ total, all }) => {
      const { accepted, new: fresh } = counts.terms;
      fill(
        tile,
        tileText(
          all,
          "term",
          `${count(total)} to check`,
          accepted && `${count(accepted)} accepted`,
          fresh && `${count(fresh)} new`,
        ),
      );
    },
  );
}

function tiles() {
  const apart = summary.topics.filter((topic) => topic.only_in).length;
  const added = SIDES.reduce((sum, side) => sum + summary.new_documents[side], 0);
  return element(
    "div.tiles",
    {},
    hasView("topics") &&
      link(
        "a.card",
        "topics",
        {},
        tileText(summary.topics.length - apart, "shared topic", `${apart || "None"} wholly or mostly in one language`),
      ),
    summary.documents && pairsTile(DOCUMENT_PAIRS),
    summary.sentences && pairsTile(SENTENCE_PAIRS),
    summary.terms && termsTile(),
    added > 0 && link("a.card", "map", { show: "new" }, tileText(added, "new document", "From the last “bicorp add”")),
  );
}

function nextSteps() {
  const missing = (side) => summary.comparison?.[side].coverage.missing.slice(0, 8) ?? [];
  const lacking = SIDES.filter((side) => missing(side).length);
  const oneSided = summary.topics.filter((topic) => topic.only_in).slice(0, 2);
  const collect = (topic) => [
    `${languageName(otherSide(topic.only_in))} text on `,
    link("a", "map", { topic: topic.topic }, isolated(topic.label)),
  ];
  const to = (view, words) => (hasView(view) ? link("a", view, {}, words) : words);
  const step = (title, ...rest) => element("li", {}, bold(title), rest);

  function lastStep() {
    if (summary.kind === "topics") {
      return step(
        "Look for translations.",
        " Run again without ",
        code("--topics-only"),
        " to find document pairs, sentence pairs and terms.",
      );
    }
    if (summary.sentences?.total || summary.documents?.total || summary.terms?.translated) {
      return step(
        "Check the results.",
        " Accept, reject or correct ",
        to("sentences", "sentence pairs"),
        " and ",
        to("terms", "terms"),
        ", then ",
        to("exports", "export"),
        " them for your translation tool.",
      );
    }
    return step(
      "No translations were found.",
      " Check the languages and the dictionary under ",
      to("scores", "Scores"),
      ", or add text from the same period and sources.",
    );
  }

  return element(
    "ol.steps",
    {},
    lacking.length > 0 &&
      step(
        "Add the missing words that would help most",
        " to a dictionary, and give it with ",
        code("--dict"),
        ". Names can wait.",
        lacking.map((side) => element("div", {}, sideName(side), wordList(missing(side), side))),
      ),
    oneSided.length > 0 &&
      step(
        "Balance the topics.",
        " Collect more ",
        joined(oneSided.map(collect), " and "),
        ", or let ",
        code("bicorp select"),
        " keep the part that matches.",
      ),
    lastStep(),
  );
}

async function overviewView(view) {
  const { comparison } = summary;
  const size = (side) => [
    sideName(side),
    ` ${counted(comparison[side].documents, "document")}, ${counted(comparison[side].words, "word")}. `,
  ];
  const figure = hasView("map") && mapFigure(await documentMap());
  const picture = figure && Object.assign(link("a.card", "map", {}, figure), { ariaLabel: "Open the map" });
  const lead = element(
    "div",
    {},
    element("h2.verdict", {}, VERDICTS[summary.verdict] ?? "What was found"),
    comparison && [scoreInWords(), faint(SIDES.map(size)), corpusCautions()],
    summary.notes.map((note) => caution(prose(note))),
    tiles(),
  );
  fill(view, element("div.lead", {}, lead, picture), heading("What to do next"), nextSteps());
}
