// Everything that can be downloaded.

/** A card for one list. `selections` are the options of `show`. */
function exportCard(list, title, explanation, selections, fixed = () => ({})) {
  const show = selections && menuOf(`${list}-show`, "Holding", selections);
  const filters = () => ({ show: show ? chosenOption(show) : "all", ...fixed() });
  return element(
    "section.card.download",
    { data: { list } },
    element("h3", {}, title),
    element("p", {}, explanation),
    exporter(list, filters, show && menu(show, () => {})),
  );
}

function pairsExportCard(kind, title, explanation) {
  const selections = [
    ["kept", "All that are kept"],
    ["accepted", "Only the accepted"],
    ["all", "All that were found"],
  ];
  const slider = [" The ", link("a", kind.view, {}, "slider"), " sets how many are kept."];
  return exportCard(kind.route, title, [explanation, slider], selections, () => ({ precision: precisionOf(kind) }));
}

function figuresCard() {
  return element(
    "section.card.download",
    {},
    element("h3", {}, "Figures"),
    element(
      "p",
      {},
      "The whole map, and the heat map of topics with its legend. Each table under ",
      link("a", "scores", {}, "Scores"),
      " has a button of its own.",
    ),
    element(
      "div.status",
      {},
      hasView("map") && saveButton("Map as SVG", "map.svg", async () => mapFile(await documentMap())),
      saveButton("Heat map as SVG", "heat-map.svg", heatMapFile),
    ),
  );
}

function earlierCard(decisions) {
  return (
    decisions.length > 0 &&
    element(
      "section.card.download",
      {},
      element("h3", {}, "From earlier reports"),
      element(
        "p",
        {},
        `This browser also holds ${counted(decisions.length, "decision")} made in reports of an earlier bicorp, `,
        "perhaps on other corpora. Give the file to ",
        code("--decisions"),
        " to take them in.",
      ),
      saveButton("Download earlier-decisions.tsv", "earlier-decisions.tsv", () => decisionsFile(decisions)),
    )
  );
}

function exportsView(view) {
  const decisions = project.holds
    ? [
        "Run bicorp again with ",
        code("--decisions decisions.tsv"),
        ". It keeps what you accepted and drops what you rejected.",
      ]
    : ["The project keeps them already. This file takes them to another, with ", code("--decisions"), "."];
  const cards = [
    hasView("bitext") && exportCard("bitext", "Translation memory", "The rows of the bitext, with your corrections."),
    hasView("sentences") &&
      pairsExportCard(SENTENCE_PAIRS, "Translation memory", "Sentence pairs, in your wording where you edited them."),
    hasView("terms") &&
      exportCard("terms", "Termbase", "Terms with their translations and contexts.", [
        ["accepted", "Only the accepted"],
        ["all", "All terms"],
      ]),
    hasView("decisions") && exportCard("decisions", "Decisions", decisions),
    hasView("documents") && pairsExportCard(DOCUMENT_PAIRS, "Document pairs", "Their ids and scores."),
    hasView("map") && exportCard("documents", "Documents", "Each document with its topic."),
    hasView("topics") && exportCard("topics", "Topics", "Each topic with its size in both languages."),
    hasView("topics") && summary.heat_map && figuresCard(),
    project.holds && earlierCard(earlierDecisions()),
  ];
  fill(
    view,
    heading(
      "Exports",
      "To export a search or another selection, use the button above its list.",
      project.holds && [" ", code("bicorp serve"), " also writes Excel files."],
    ),
    element("div.thirds", {}, cards),
  );
}
