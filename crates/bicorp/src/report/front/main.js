// Opens the project, and shows the view that the address names. All the scripts share one scope.

const embedded = JSON.parse(document.getElementById("data").textContent);
const project = embedded.served ? servedProject() : snapshotProject(embedded);

/** What the project holds, which only a `run` or an `add` changes; and its counts, which every decision does. */
let [summary, counts] = [null, null];

const hasDocuments = () => ["run", "topics"].includes(summary.kind);
const hasWholePairs = () => hasDocuments() && summary.documents;
const hasResults = () => Boolean(summary.sentences || summary.documents || summary.terms);

/** `under` names the tab of a view that has none. `keys` are those that the bar at the foot explains. */
const VIEWS = new Map(
  Object.entries({
    overview: { title: "Overview", draw: overviewView, exists: () => !hasView("bitext") },
    bitext: { title: "Bitext", draw: bitextView, exists: () => summary.kind === "bitext", keys: "jkemsu/" },
    search: { title: "Search", draw: searchView, exists: hasDocuments, keys: "jkartu/" },
    map: { title: "Map", draw: mapView, exists: hasDocuments, keys: "jko/" },
    document: { title: "Document", under: "map", draw: documentView, exists: hasDocuments },
    topics: { title: "Topics", draw: topicsView, exists: () => summary.topics.length > 0 },
    documents: { title: "Documents", draw: documentPairsView, exists: () => summary.documents, keys: "jkarcou/" },
    pair: { title: "Document pair", under: "documents", draw: pairView, exists: hasWholePairs, keys: "nparcu" },
    sentences: { title: "Sentences", draw: sentencesView, exists: () => summary.sentences, keys: "jkarceu/" },
    terms: { title: "Terms", draw: termsView, exists: () => summary.terms, keys: "jkarctxu/" },
    scores: { title: "Scores", draw: scoresView, exists: () => summary.comparison },
    decisions: {
      title: "Decisions",
      draw: decisionsView,
      exists: () => hasResults() || counts.decisions,
      keys: "jkarcu/",
    },
    history: {
      title: "History",
      draw: historyView,
      exists: () => true,
      get under() {
        return hasView("bitext") ? null : "decisions";
      },
    },
    exports: { title: "Exports", draw: exportsView, exists: () => true },
  }),
);

const hasView = (name) => Boolean(VIEWS.get(name)?.exists());

const projectTitle = () =>
  `${summary.languages.source.name} and ${summary.languages.target.name} ${hasView("bitext") ? "texts" : "corpora"}`;

function showFrame(current) {
  const tab = ([name, { title }]) =>
    Object.assign(link("a", name, {}, title, name === "decisions" && [" ", element("span.tally")]), {
      ariaCurrent: name === current ? "page" : null,
    });
  fill(document.querySelector("nav"), [...VIEWS].filter(([name, view]) => hasView(name) && !view.under).map(tab));
  document.querySelector("h1").textContent = projectTitle();
  const { method, k, measure, alpha, computation } = summary.settings ?? {};
  fill(
    document.querySelector("footer"),
    project.holds ? `A snapshot by bicorp ${summary.version}` : `bicorp ${summary.version}`,
    method && `: method ${method}, k = ${k}, measure ${measure}, α = ${alpha.toFixed(2)}, ${computation} computation`,
    ".",
  );
}

function showView() {
  if (!hasView(place.view)) place.view = [...VIEWS.keys()].find(hasView);
  const { title, under, draw, keys = "" } = VIEWS.get(place.view);
  const view = element("section", { data: { view: place.view } });
  document.title = `${title} · ${projectTitle()}`;
  showFrame(under ?? place.view);
  showKeys(keys);
  showCounts();
  fill(main, project.holds?.note && caution(prose(project.holds.note)), view);
  busy(async () => {
    try {
      await draw(view);
    } catch (failure) {
      if (!(failure instanceof Refusal)) throw failure;
      fill(view, heading(title), element("p.empty", {}, prose(failure.message.trim())));
    }
  });
}

async function loadSummary() {
  summary = await project.get("summary");
  counts = summary.counts;
}

busy(async () => {
  await loadSummary();
  watchAddress();
  watchChanges();
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerover", lightPartners);
  document.addEventListener("click", lightPartners);
  arrive();
});
