// Terms and their translations, each in a sentence.

function termUsage(side, { text, frequency, variants, example }, badge) {
  const forms = variants.length > 0 && [" · also ", written("bdi", side, variants.join(", "))];
  const sentence = example && example.before + example.term + example.after;
  const cited = example && [
    example.before,
    documentLink(side, example.document, element("mark", {}, example.term), passageOf(sentence)),
    example.after,
  ];
  return [
    element(
      "p",
      {},
      searchLink(text, side, "bdi.term"),
      " ",
      badge,
      frequency > 0 && element("span.faint", {}, ` ${count(frequency)}×`, forms),
    ),
    cited && written("p.context", side, sentence, cited),
  ];
}

function termCard(term) {
  const { source, candidates } = term;
  const spot = subjectKey(termSubject(source.text));
  const isStruck = verdictOf(term) === "reject";
  const translation = (one) => {
    const note = !one.added && (likelihood(one.confidence) || one.score.toFixed(2));
    const subject = termSubject(source.text, one.target.text);
    return choice(
      "div",
      { subject, decision: one.decision, note },
      termUsage(
        "target",
        { ...one.target, text: one.decision?.wording?.target ?? one.target.text },
        standingBadge(one),
      ),
    );
  };
  const strike = () => {
    const row = card.querySelector(".stop:focus");
    busy(() => saveDecisions([{ ...termSubject(source.text), verdict: isStruck ? null : "reject" }]));
    if (row && !isStruck) moveFocus(row, 1, true);
  };
  const actions = element(
    "div.actions",
    {},
    !isStruck && action("Type a translation", "t", () => askTerm({ source: source.text })),
    action("Not a term", "x", strike, { ariaPressed: isStruck }),
  );
  const badges = [newBadge(term), term.added && element("span.badge", {}, "added")];
  const translations =
    candidates.length && !isStruck
      ? candidates.map(translation)
      : stop("div.none", spot, faint(isStruck ? "You marked this as not a term." : "No candidate"));
  const card = element(
    `article.card.entry${isStruck ? ".struck" : ""}`,
    { data: { spot } },
    columns((side) => (side === "source" ? [termUsage(side, source, badges), actions] : translations)),
  );
  return card;
}

function termsOutlook() {
  const made = element("span.outlook");
  return live(
    made,
    () => counts.terms,
    ({ precision }) =>
      fill(
        made,
        precision != null && ` About ${percent(precision)} of their first translations are expected to be right.`,
      ),
  );
}

function termsView(view) {
  const show = menuOf("show", "Show", [
    ["all", "All"],
    ["undecided", "Undecided"],
    ["accepted", "Accepted"],
    ["rejected", "Rejected"],
    counts.terms.new > 0 && ["new", "New"],
  ]);
  const sort = menuOf("sort", "Sort", [
    ["rank", "As in terms.tsv"],
    ["surest", "Surest"],
    ["unsurest", "Least sure"],
    ["frequent", "Most frequent"],
    ["alphabetical", "A to Z"],
  ]);
  const tools = element("button.add", { onclick: () => askTerm() }, "Add a term");
  const key = (term) => term.source.text;
  fill(
    view,
    heading(
      "Terms",
      `${languageName("source")} terms and their likeliest translations, each in a sentence of its corpus.`,
      termsOutlook(),
    ),
    createList({ route: "terms", noun: "term", search: "Search", menus: [show, sort], draw: termCard, key, tools }),
  );
}
