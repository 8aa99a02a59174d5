// Shows the view that the address names, such as `#terms` or `#map/3`.

/** Each fills its view when that is first shown, and may give a function to call on every showing. */
const VIEWS = {
  overview: (view) => void drawMap(view),
  map: mapView,
  topics: topicsView,
  documents: documentsView,
  sentences: sentencesView,
  terms: termsView,
  scores: scoresView,
  decisions: decisionsView,
};
const filledViews = new Map();

function showView() {
  const [name, detail] = location.hash.slice(1).split("/");
  const views = [...document.querySelectorAll("main > section")];
  const view = views.find(({ id }) => id === name) ?? views[0];
  views.forEach((other) => (other.hidden = other !== view));
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${view.id}` ? "page" : null;
  }
  if (!filledViews.has(view)) filledViews.set(view, VIEWS[view.id](view));
  filledViews.get(view)?.(detail);
  scrollTo(0, 0);
}

addEventListener("hashchange", showView);
addEventListener("storage", recallDecisions);
document.addEventListener("keydown", onKey);
document.addEventListener("pointerover", lightPartners);
recallDecisions();
showView();
