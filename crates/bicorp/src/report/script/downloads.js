// The list of decisions, and what each download holds.

/** The accepted subjects of a kind that are not among `shown`, such as those of an earlier run. */
function acceptedElsewhere(kind, shown) {
  const keys = new Set(shown.map(subjectKey));
  return decisions().filter((one) => one.kind === kind && one.verdict === "accept" && !keys.has(subjectKey(one)));
}

function chosenSentences(withUndecided) {
  const { shown } = data.sentences;
  const accepted = { "x-decision": "accept" };
  const unit = (pair) => {
    const [subject, { ids, rank, score }] = [sentenceSubject(pair), pair];
    const properties = { "x-score": score.toFixed(4), "x-source-id": ids.source, "x-target-id": ids.target };
    const verdict = verdictOn(subject);
    if (verdict === "accept") return { ...subject, properties: { ...properties, ...accepted } };
    return !verdict && withUndecided && rank < cuts.sentences.pairs ? { ...subject, properties } : [];
  };
  const others = acceptedElsewhere("sentence", shown.map(sentenceSubject));
  return [...shown.flatMap(unit), ...others.map((subject) => ({ ...subject, properties: accepted }))];
}

function chosenTerms(withUndecided) {
  const { shown } = data.terms;
  const concept = (entry) => {
    const having = (verdict, note) => entry.candidates
      .filter((one) => verdictOn(termSubject(entry, one)) === verdict)
      .map((one) => ({ ...one.target, note: note ?? one.standing }));
    const accepted = having("accept", "accepted");
    const target = accepted.length || !withUndecided ? accepted : having("").slice(0, 1);
    return target.length ? { source: [entry.source], target } : [];
  };
  const others = acceptedElsewhere("term", shown.flatMap((entry) => entry.candidates.map((one) => termSubject(entry, one))));
  const bare = ({ source, target }) => ({ source: [{ text: source }], target: [{ text: target, note: "accepted" }] });
  return [...shown.flatMap(concept), ...others.map(bare)];
}

const DOWNLOADS = {
  decisions: { name: "decisions.tsv", noun: "decision", chosen: decisions, write: decisionsFile },
  tmx: { name: "chosen-sentences.tmx", noun: "pair", chosen: chosenSentences, write: tmxFile },
  tbx: { name: "chosen-terms.tbx", noun: "term", chosen: chosenTerms, write: tbxFile },
};

/** Wires one card, and gives the function that brings its count up to date. */
function downloadCard(card) {
  const { name, noun, chosen, write } = DOWNLOADS[card.dataset.format];
  const [box, button, output] = ["input", "button", "output"].map((tag) => card.querySelector(tag));
  button.onclick = () => {
    const file = new Blob([write(chosen(box?.checked))], { type: "application/octet-stream" });
    element("a", { href: URL.createObjectURL(file), download: name }).click();
  };
  return (card.onchange = () => {
    const total = chosen(box?.checked).length;
    [output.value, button.disabled] = [counted(total, noun), total === 0];
  });
}

function decisionsView(view) {
  const updates = [...view.querySelectorAll(".download")].map(downloadCard);
  const recount = () => view.hidden || updates.forEach((update) => update());
  document.addEventListener("decided", recount);
  const where = (field, value) => (decision) => decision[field] === value;
  const list = createList(view.querySelector(".list"), {
    noun: "decision",
    items: decisions,
    texts: ({ source, target }) => [source, target],
    row: (one) => choice("article.card", one, one.kind, columns((side) => written("p", side, one[side]))),
    filters: {
      All: () => true,
      Accepted: where("verdict", "accept"),
      Rejected: where("verdict", "reject"),
      Terms: where("kind", "term"),
      Sentences: where("kind", "sentence"),
      Documents: where("kind", "document"),
    },
    sorts: { "By kind": alphabetical((one) => one.kind), "A to Z": alphabetical((one) => one.source) },
  });
  return () => (list.refresh(), recount());
}
