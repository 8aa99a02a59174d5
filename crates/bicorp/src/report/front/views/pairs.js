// Sentence pairs and document pairs, each under a precision slider.

/** `view` also names the kind in the summary and in the counts. */
const SENTENCE_PAIRS = { view: "sentences", route: "sentences", noun: "sentence pair", setting: "sentence-precision" };
const DOCUMENT_PAIRS = {
  view: "documents",
  route: "document-pairs",
  noun: "document pair",
  setting: "document-precision",
};

/** The percentage that the slider asks for, or `null` for the run's own cut. */
function precisionOf(kind) {
  const asked = wholeSetting(kind.setting);
  return summary[kind.view]?.steps.some(([step]) => step === asked) ? asked : null;
}

const cutOf = (kind) => new Map(summary[kind.view].steps).get(precisionOf(kind)) ?? summary[kind.view].cut;

async function keptPairs(kind) {
  return (await project.get(kind.route, { precision: precisionOf(kind), show: "kept", limit: 1 })).total;
}

function precisionSlider(kind, onMove) {
  const { cut: own, steps } = summary[kind.view];
  const soon = settled(() => slider.isConnected && (slider.refresh(), onMove()));
  const move = (precision) => (amend({ [kind.setting]: precision }), showSetting(), soon());
  const range = element("input", {
    type: "range",
    min: steps[0][0],
    max: steps.at(-1)[0],
    oninput: () => move(range.value),
  });
  const reset = element("button", { onclick: () => (move(null), range.focus()) }, "Back to the run's cut");
  const [asked, outcome] = [element("b"), element("output")];

  function showSetting() {
    range.value = precisionOf(kind) ?? (own.pairs ? Math.round(100 * own.precision) : range.max);
    [asked.textContent, reset.disabled] = [`${range.value}%`, precisionOf(kind) === null];
  }

  function showOutcome(kept) {
    const { pairs, precision } = cutOf(kind);
    const wrong = pairs ? `, of which about ${count(Math.round(pairs * (1 - precision)))} would be wrong` : "";
    const here =
      kept === pairs
        ? ""
        : ` ${project.holds?.whole === false ? "This snapshot keeps" : "With your decisions,"} ${count(kept)}.`;
    outcome.value = `${precisionOf(kind) ? "Keeps" : "The run kept"} ${counted(pairs, "pair")}${wrong}.${here}`;
  }

  showSetting();
  const slider = element("div.card.slider", {}, element("label", {}, "Precision", range, asked), outcome, reset);
  return live(slider, () => keptPairs(kind), showOutcome);
}

function pairsList(kind, draw, sorts) {
  const show = menuOf("show", "Show", [
    ["kept", "Kept"],
    ["undecided", "Kept and undecided"],
    ["left-out", "Left out"],
    ["accepted", "Accepted"],
    ["rejected", "Rejected"],
    counts[kind.view].new > 0 && ["new", "New"],
    ["all", "All"],
  ]);
  const sort = menuOf("sort", "Sort", [
    ["likeliest", "Likeliest"],
    ["unlikeliest", "Least likely"],
    ...sorts,
    ["alphabetical", "A to Z"],
  ]);
  const fixed = () => ({ precision: precisionOf(kind) });
  const list = createList({ route: kind.route, noun: "pair", search: "Search", menus: [show, sort], fixed, draw });
  return [precisionSlider(kind, list.refilter), list];
}

function editSentences(subject, decision) {
  const changed = (texts) => both((side) => (texts[side] === oneLine(subject[side]) ? null : texts[side]));
  askTexts({
    title: "Edit this pair",
    verb: "Save and accept",
    note: "Exports will hold your wording. The documents stay as they are.",
    texts: both((side) => decision?.wording?.[side] ?? subject[side]),
    isLong: true,
    submit: (texts) => saveDecisions([{ ...subject, verdict: "accept", wording: changed(texts) }]),
  });
}

/** The user's wording over what it replaces, or else `original` alone. */
function reworded(side, wording, text, original) {
  if (!wording?.[side]) return original;
  return [written("p.wording", side, wording[side]), written("p.faint", side, text, element("del", {}, text))];
}

function sentenceCard(pair) {
  const [subject, { decision }] = [sentenceSubject(pair), pair];
  const half = (side) => [
    reworded(side, decision?.wording, subject[side], marked("p", side, pair.texts[side])),
    originLine(side, pair.ids[side], subject[side]),
  ];
  const actions = action("Edit", "e", () => editSentences(subject, decision));
  return choice(
    "article.card.linked",
    { subject, decision, actions, note: [newBadge(pair), " ", likelihood(pair.score)] },
    columns(half),
  );
}

function sentencesView(view) {
  fill(
    view,
    heading("Sentence pairs", "Sentences that translate each other. Point at a word to light up its partner."),
    pairsList(SENTENCE_PAIRS, sentenceCard, [
      ["longest", "Longest"],
      ["document", "By document"],
    ]),
  );
}

function pairLink({ ids, documents }, ...children) {
  if (!hasView("pair") || SIDES.some((side) => documents[side] === null)) return false;
  const made = link("a", "pair", ids, children);
  made.dataset.key = "o";
  return made;
}

const sharedNames = ({ names }) => names.length > 0 && ["both name ", isolated(names.join(", "))];

function documentPairCard(pair) {
  const glimpse = pair.glimpse.length
    ? pair.glimpse.map((match) => columns((side) => written("p", side, match[side])))
    : columns((side) => written("p.opening", side, pair.openings[side]));
  const note = [newBadge(pair), " ", likelihood(pair.score)];
  return choice(
    "article.card",
    { subject: documentSubject(pair), decision: pair.decision, note },
    columns((side) => [
      element("p.faint.id", {}, documentLink(side, pair.ids[side])),
      written("h3", side, pair.headlines[side]),
    ]),
    faint(joined([pairLink(pair, "Read both"), counted(pair.matches, "matching sentence"), sharedNames(pair)])),
    element("div.glimpse", {}, glimpse),
  );
}

function documentPairsView(view) {
  fill(
    view,
    heading("Document pairs", "Documents that tell the same story, with their first matching sentences."),
    pairsList(DOCUMENT_PAIRS, documentPairCard, [["matches", "Most matching sentences"]]),
  );
}
