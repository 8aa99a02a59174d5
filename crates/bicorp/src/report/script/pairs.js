// Sentence pairs and document pairs, each under a precision slider.

/** The matching sentences that a document pair shows before it is opened. */
const FIRST_MATCHES = 3;

/** Where each slider stands. */
const cuts = { sentences: data.sentences?.cut, documents: data.documents?.cut };

const sentenceSubject = ({ texts }) => ({ kind: "sentence", source: texts.source.text, target: texts.target.text });
const documentSubject = ({ ids }) => ({ kind: "document", ...ids });

function precisionSlider(host, name, onMove) {
  const { cut: own, steps } = data[name];
  const byPercent = new Map(steps);
  const oninput = () => (move(byPercent.get(range.valueAsNumber)), onMove());
  const range = element("input", { type: "range", min: steps[0][0], max: steps.at(-1)[0], oninput });
  const reset = element("button", { onclick: () => (move(own), onMove()) }, "Back to the run's cut");
  const [asked, outcome] = [element("b"), element("output")];

  function move(cut) {
    cuts[name] = cut;
    if (cut === own) range.value = own.pairs ? Math.round(100 * own.precision) : range.max;
    asked.textContent = `${range.value}%`;
    const right = `, of which about ${count(Math.round(cut.pairs * (1 - cut.precision)))} would be wrong`;
    outcome.value = `${cut === own ? "The run kept" : "Keeps"} ${counted(cut.pairs, "pair")}${cut.pairs ? right : ""}`;
    reset.disabled = cut === own;
  }

  host.append(element("label", {}, "Precision", range, asked), outcome, reset);
  move(own);
}

/** `name` is that of the view and of its data. */
function pairsView(view, name, { subject, texts, body, sorts }) {
  const isKept = (pair) => pair.rank < cuts[name].pairs;
  const having = (verdict) => (pair) => verdictOn(subject(pair)) === verdict;
  const note = (pair) => element("span", { title: "The probability that this pair is right" }, percent(pair.score));
  const list = createList(view.querySelector(".list"), {
    noun: "pair",
    items: () => data[name].shown,
    texts: (pair) => SIDES.flatMap((side) => [pair.ids[side], ...texts(pair, side)]),
    row: (pair) => choice("article.card", subject(pair), note(pair), body(pair)),
    filters: {
      Kept: isKept,
      "Kept and undecided": (pair) => isKept(pair) && having("")(pair),
      "Left out": (pair) => !isKept(pair),
      Accepted: having("accept"),
      Rejected: having("reject"),
      All: () => true,
    },
    sorts: { Likeliest: rising((pair) => pair.rank), "Least likely": falling((pair) => pair.rank), ...sorts },
  });
  precisionSlider(view.querySelector(".slider"), name, list.refresh);
}

const idLine = (pair, side) => element("p.faint.id", {}, element("bdi", {}, pair.ids[side]));

function sentencesView(view) {
  pairsView(view, "sentences", {
    subject: sentenceSubject,
    texts: (pair, side) => [pair.texts[side].text],
    body: (pair) => columns((side) => [marked("p", side, pair.texts[side]), idLine(pair, side)]),
    sorts: {
      Longest: falling((pair) => pair.texts.source.text.length),
      "A to Z": alphabetical((pair) => pair.texts.source.text),
      "By document": alphabetical((pair) => pair.ids.source),
    },
  });
}

function documentPair(pair) {
  const matches = (side) => new Map([pair.titles, pair.texts].flatMap((part) => stretches(part[side])));
  const matching = { source: matches("source"), target: matches("target") };
  const links = [...matching.source.keys()].slice(0, FIRST_MATCHES);
  const glimpse = links.length
    ? links.map((link) => columns((side) => written("p.match", side, matching[side].get(link) ?? "")))
    : columns((side) => written("p.opening", side, pair.texts[side].text));
  const names = pair.names.length > 0 && [" · both name ", element("bdi", {}, pair.names.join(", "))];
  return [
    columns((side) => [idLine(pair, side), marked("h3", side, pair.titles[side])]),
    element("details", {},
      element("summary.faint", {}, `Read both · ${counted(pair.matches, "matching sentence")}`, names),
      columns((side) => marked("p.whole", side, pair.texts[side]))),
    element("div.glimpse", {}, glimpse),
  ];
}

function documentsView(view) {
  pairsView(view, "documents", {
    subject: documentSubject,
    texts: (pair, side) => [pair.titles[side].text, pair.texts[side].text],
    body: documentPair,
    sorts: {
      "Most matching sentences": falling((pair) => pair.matches),
      "A to Z": alphabetical((pair) => pair.titles.source.text || pair.texts.source.text),
    },
  });
}
