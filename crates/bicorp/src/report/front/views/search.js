// The bilingual concordancer: a word's translations, the aligned sentences that have it, and its other uses.

const SEARCH_ROWS = 20;

const standingBadge = ({ standing, added }) =>
  (added || standing === "listed") && element("span.badge", {}, added ? "typed" : "in the dictionary");

function translationsPart({ query, side, translations }) {
  const other = otherSide(side);
  const row = (one) => {
    const subject = { kind: "term", [side]: query, [other]: one.target };
    const seen = one.count > 0 && [
      " ",
      link(
        "a.faint",
        "search",
        { q: query, side, translation: one.target },
        `in ${counted(one.count, "aligned sentence")}`,
      ),
    ];
    return choice(
      `div.${other}`,
      { subject, decision: one.decision, note: likelihood(one.confidence) },
      searchLink(one.target, other, "bdi.term"),
      " ",
      standingBadge(one),
      seen,
    );
  };
  const typing = action("Type a translation", "t", () => askTerm({ [side]: query }));
  return element(
    "section.card.entry.translations",
    {},
    element("header", {}, element("h3", {}, `Translations into ${languageName(other)}`), typing),
    translations.length ? translations.map(row) : faint("None was found."),
  );
}

/** One of the answer's two lists. `name` is the setting that holds its offset. */
function searchPart(title, name, page, draw, turn) {
  return element(
    `section.list.${name}`,
    {},
    element("h3", {}, title, element("span.faint", {}, ` ${count(page.total)}`)),
    page.total ? element("div.rows", {}, page.rows.map(draw)) : faint("None."),
    pager(page, SEARCH_ROWS, (offset) => turn(name, offset)),
  );
}

function alignedRow({ ids, score, texts }) {
  const half = (side) => [marked("p", side, texts[side]), originLine(side, ids[side], texts[side].text)];
  return stop(
    "article.card.found",
    subjectKey(sentenceSubject({ texts })),
    columns(half),
    element("span.faint", {}, likelihood(score)),
  );
}

function unalignedRow({ side, id, text }) {
  const origin = originLine(side, id, text.text);
  origin.querySelector("a")?.setAttribute("data-key", "o");
  return stop("div.point.found", `${id} ${text.text}`, marked("p", side, text), origin);
}

function frequencyLine({ query, side, frequency, loose, reason, suggestions }) {
  const [here, other] = [frequency[side], otherSide(side)];
  const often = (number) => (project.holds ? `in ${counted(number, "sentence")} of` : `${counted(number, "time")} in`);
  const elsewhere =
    frequency[other] > 0 &&
    link("a", "search", { q: query, side: other }, `Also ${often(frequency[other])} the ${languageName(other)} one`);
  const suggestion = (text) => link("a", "search", { q: text }, isolated(text));
  return [
    element(
      "p.frequency",
      {},
      bold(isolated(query)),
      here ? ` occurs ${often(here)}` : " is not in",
      ` the ${languageName(side)} corpus. `,
      joined([here > 0 && link("a", "map", { q: query, side }, "On the map"), elsewhere]),
    ),
    loose && caution("The phrase itself does not occur. These uses have its words, with others between them."),
    reason && faint(prose(reason)),
    suggestions.length > 0 && element("p", {}, "Did you mean ", joined(suggestions.map(suggestion), ", "), "?"),
  ];
}

function searchResults() {
  const side = chosenOption(searchLanguages());
  const ask = () =>
    project.get("search", {
      q: setting("q").trim(),
      side,
      translation: setting("translation"),
      pairs_offset: wholeSetting("pairs"),
      uses_offset: wholeSetting("uses"),
      limit: SEARCH_ROWS,
    });
  const turn = (name, offset) =>
    busy(async () => {
      amend({ [name]: offset || null });
      await results.refresh();
      results.querySelector(`.${name}`).scrollIntoView();
      focusStop(results.querySelector(`.${name} .stop`));
    });
  const results = element("div.results");
  return live(results, ask, (answer) => {
    const spot = focusedSpot();
    const only = setting("translation") && [" with “", isolated(setting("translation")), "”"];
    fill(
      results,
      frequencyLine(answer),
      translationsPart(answer),
      searchPart(["Aligned sentences", only], "pairs", answer.pairs, alignedRow, turn),
      searchPart("Other uses", "uses", answer.uses, unalignedRow, turn),
    );
    refocus(spot);
  });
}

const searchLanguages = () =>
  menuOf("side", "Language", [[null, "Either"], ...SIDES.map((side) => [side, languageName(side)])]);

function searchView(view) {
  const hasQuery = queryWords(setting("q")).length > 0;
  const box = searchField("A word or a phrase");
  box.classList.toggle("first-focus", !hasQuery);
  const languages = menu(searchLanguages(), () => form.requestSubmit());
  const onsubmit = (event) => {
    event.preventDefault();
    go("search", { q: box.value.trim(), side: languages.control.value });
  };
  const form = element(
    "form.tools",
    { role: "search", onsubmit },
    box,
    languages,
    element("button.main", {}, "Search"),
  );
  const how = project.holds
    ? [
        "This file finds it as you type it, whatever its case and accents; ",
        code("bicorp serve"),
        " also finds its other inflections.",
      ]
    : "Any inflection is found.";
  fill(
    view,
    heading("Search", "Look up a word or phrase of either language. ", how),
    form,
    hasQuery && searchResults(),
  );
}
