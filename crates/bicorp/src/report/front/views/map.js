// The map of the documents, and the list beside it.

/** How near to a dot the pointer must be, in pixels. */
const DOT_REACH = 16;

/** Rings the dot under the pointer, and tells what it is. */
function mapPointer(figure, map) {
  const [ring, tip] = [element("div.ring", { hidden: true }), element("div.card.tip", { hidden: true })];
  figure.plane.append(ring, tip);
  let pointed = null;

  const describe = settled(async (at) => {
    const row = await project.get("document", { key: map.keys[at] });
    if (at !== pointed) return;
    fill(
      tip,
      written("p.headline", row.side, row.headline),
      written("p.opening", row.side, row.opening),
      documentFacts(row),
    );
    tip.classList.toggle("above", figure.placed.y[at] > figure.placed.height / 2);
    tip.hidden = false;
  }, 60);

  return (at, withTip) => {
    if (at === pointed) return;
    [pointed, ring.hidden, tip.hidden] = [at, at === null || !figure.placed, true];
    if (ring.hidden) return;
    styled(ring, { left: `${figure.placed.x[at]}px`, top: `${figure.placed.y[at]}px` });
    if (withTip) describe(at);
  };
}

function mapMenus() {
  const topic = (one) => [one.topic, `${one.topic}. ${topicName(one, 2)}`];
  const hasNew = SIDES.some((side) => summary.new_documents[side]);
  return [
    menuOf("topic", "Topic", [[null, "All"], ...summary.topics.map(topic)]),
    menuOf("side", "Language", [[null, "Both"], ...SIDES.map((side) => [side, languageName(side)])]),
    menuOf("show", "Show", [["all", "All"], ["outliers", "Those that fit badly"], hasNew && ["new", "New"]]),
    menuOf("sort", "Sort", [
      ["typical", "Most typical"],
      ["atypical", "Least typical"],
      ["topic", "By topic"],
      ["headline", "A to Z"],
      ["order", "As read"],
    ]),
  ];
}

async function mapView(view) {
  const map = await documentMap();
  const topicLink = (name, topic) => shape("a", { href: addressOf("map", { topic }) }, name);
  const figure = mapFigure(map, topicLink);
  const single = mapPointer(figure, map);
  const dotAt = (point) => (point && figure.placed ? nearestDot(figure.placed, point, DOT_REACH) : null);
  const buttons = steerMap(figure, {
    onPoint: (point) => single(dotAt(point), true),
    onPick: (point) =>
      dotAt(point) !== null &&
      busy(async () => {
        const { side, id } = await project.get("document", { key: map.keys[dotAt(point)] });
        go("document", { side, id, q: setting("q") });
      }),
  });

  let selection = null;
  const isNarrowed = () => selection.q || selection.side || selection.topic !== null || selection.show !== "all";
  const dim = (found) => {
    const keys = new Set(found?.keys);
    const flags = found && map.keys.map((key) => keys.has(key));
    figure.isFound = (at) => !flags || flags[at];
    figure.draw();
  };
  const draw = (row) => {
    const point = () => single(map.keys.includes(row.key) ? map.keys.indexOf(row.key) : null);
    const made = Object.assign(documentRow(row, { q: setting("q") }), { onpointerenter: point });
    made.addEventListener("focusin", point);
    return made;
  };
  const list = createList({
    route: "documents",
    noun: "document",
    search: "Search the whole texts",
    menus: mapMenus(),
    draw,
    onFilter: (filters) => ((selection = filters), figure.refresh?.()),
  });
  loading(figure, () => (isNarrowed() ? project.get("document-keys", selection) : null), dim);

  const saving = saveButton("Save as SVG", "map.svg", () => mapFile(map, figure.camera, figure.isFound));
  fill(
    view,
    heading(
      "Map of the documents",
      "Documents on like subjects lie close, whatever their language. The axes and the gaps between groups mean nothing. ",
      "Choose a dot or a row to read it.",
    ),
    list.querySelector(".tools"),
    element("div.atlas", {}, element("div.card", {}, figure, element("div.status", {}, buttons, saving)), list),
  );
}
