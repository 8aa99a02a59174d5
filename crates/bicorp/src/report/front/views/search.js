// The bilingual concordancer: a word's translations, the aligned sentences that have it, and its other uses.

const SEARCH_ROWS = 20;

const standingBadge = ({ standing, added }) =>
  (added || standing === "listed") && element("span.badge", {}, added ? "typed" : "in the dictionary");

function translationsPart({ query, side, translations }) {
  const other = otherSide(side);
  const row = (one) => {
    const subject = { kind: "term", [side]: one.source ?? query, [other]: one.target };
    const seen = one.count > 0 && element("span.faint", {}, ` in ${counted(one.count, "aligned sentence")}`);
    return choice(`div.${other}`, { subject, decision: one.decision, note: likelihood(one.confidence) },
      searchLink(one.target, other, "bdi.term"), " ", standingBadge(one), seen);
  };
  const typing = action("Type a translation", "t", () => askTerm({ [side]: query }));
  return element("section.card.entry.translations", {},
    element("header", {}, element("h3", {}, `Translations into ${languageName(other)}`), typing),
    translations.length ? translations.map(row) : faint("None was found."));
}

/** One of the answer's two lists. `name` is the setting that holds its offset. */
function searchPart(title, name, page, draw, turn) {
  return element(`section.list.${name}`, {},
    element("h3", {}, title, element("span.faint", {}, ` ${count(page.total)}`)),
    page.total ? element("div.rows", {}, page.rows.map(draw)) : faint("None."),
    pager(page, SEARCH_ROWS, (offset) => turn(name, offset)));
}

function alignedRow({ ids, score, texts }) {
  const half = (side) => [marked("p", side, texts[side]), originLine(side, ids[side], texts[side].text)];
  return stop("article.card.found", subjectKey(sentenceSubject({ texts })), columns(half), element("span.faint", {}, likelihood(score)));
}

function unalignedRow({ side, id, text }) {
  const origin = originLine(side, id, text.text);
  origin.querySelector("a")?.setAttribute("data-key", "o");
  return stop("div.point.found", `${id} ${text.text}`, marked("p", side, text), origin);
}

function searchResults() {
  const side = chosenOption(searchLanguages());
  const ask = () => project.get("search", {
    q: setting("q").trim(), side, pairs_offset: wholeSetting("pairs"), uses_offset: wholeSetting("uses"), limit: SEARCH_ROWS,
  });
  const turn = (name, offset) => busy(async () => {
    amend({ [name]: offset || null });
    await results.refresh();
    results.querySelector(`.${name}`).scrollIntoView();
    focusStop(results.querySelector(`.${name} .stop`));
  });
  const results = element("div.results");
  return live(results, ask, (answer) => {
    const spot = focusedSpot();
    const often = project.holds ? `is in ${counted(answer.frequency, "sentence")} of` : `occurs ${counted(answer.frequency, "time")} in`;
    fill(results,
      element("p.frequency", {}, bold(isolated(answer.query)), ` ${often} the ${languageName(answer.side)} corpus. `,
        answer.frequency > 0 && link("a", "map", { q: answer.query, side: answer.side }, "See it on the map")),
      translationsPart(answer),
      searchPart("Aligned sentences", "pairs", answer.pairs, alignedRow, turn),
      searchPart("Other uses", "uses", answer.uses, unalignedRow, turn));
    if (spot) findSpot(spot)?.focus({ preventScroll: true });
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
  const form = element("form.tools", { role: "search", onsubmit }, box, languages, element("button.main", {}, "Search"));
  const how = project.holds
    ? ["This file finds it as you type it, whatever its case and accents; ", code("bicorp serve"), " also finds its other inflections."]
    : "Any inflection is found.";
  fill(view, heading("Search", "Look up a word or phrase of either language. ", how), form, hasQuery && searchResults());
}
