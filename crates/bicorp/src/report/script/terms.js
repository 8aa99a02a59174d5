// Terms and their translations, each in a sentence.

const termSubject = (entry, candidate) => ({ kind: "term", source: entry.source.text, target: candidate.target.text });
const citedSentence = ({ before, term, after }) => before + term + after;

function termUsage(side, { text, frequency, variants, example }, badge = false) {
  const forms = variants.length > 0 && [" · also ", written("bdi", side, variants.join(", "))];
  const cited = example && [example.before, element("mark", { title: example.document }, example.term), example.after];
  return [
    element("p", {}, written("bdi.term", side, text), " ", badge, element("span.faint", {}, ` ${count(frequency)}×`, forms)),
    cited ? written("p.context", side, citedSentence(example), cited) : [],
  ];
}

function termCard(entry) {
  const translation = (candidate) => {
    const { target, standing, confidence, score } = candidate;
    const badge = standing === "listed" && element("span.badge", {}, "in the dictionary");
    const note = confidence === null ? score.toFixed(2) : percent(confidence);
    return choice("div", termSubject(entry, candidate), note, termUsage("target", target, badge));
  };
  const translations = entry.candidates.length ? entry.candidates.map(translation) : element("p.faint", {}, "No candidate");
  return element("article.card.entry", {},
    columns((side) => (side === "source" ? termUsage(side, entry.source) : translations)));
}

function termsView(view) {
  const having = (verdict) => (entry) => entry.candidates.some((one) => verdictOn(termSubject(entry, one)) === verdict);
  const best = ({ candidates: [first] }) => (first ? (first.confidence ?? first.score) : -Number.MAX_VALUE);
  createList(view.querySelector(".list"), {
    noun: "term",
    items: () => data.terms.shown,
    texts: ({ source, candidates }) => [source, ...candidates.map((one) => one.target)].flatMap((usage) => [usage.text, ...usage.variants]),
    row: termCard,
    filters: {
      All: () => true,
      Undecided: (entry) => having("")(entry) && !having("accept")(entry),
      Accepted: having("accept"),
      Rejected: having("reject"),
    },
    sorts: {
      "As in terms.tsv": () => 0,
      Surest: falling(best),
      "Least sure": rising(best),
      "Most frequent": falling((entry) => entry.source.frequency),
      "A to Z": alphabetical((entry) => entry.source.text),
    },
  });
}
