// The map as a figure: dots on a canvas, labels over it, and a caption.

/** The size of the map as a file, in pixels. */
const MAP_FILE_SIZE = { width: 1000, height: 720 };

let loadedMap = null;

/** The columns of all documents, fetched once for each set of results. */
async function documentMap() {
  if (loadedMap?.summary !== summary) loadedMap = { summary, map: await project.get("map") };
  return loadedMap.map;
}

function mapExtent(map) {
  const total = project.holds?.parts.documents.all ?? map.keys.length;
  return map.keys.length < total
    ? `${count(map.keys.length)} of ${counted(total, "document")}`
    : `All ${counted(map.keys.length, "document")}`;
}

const mapKey = () => [`● ${languageName("source")}`, `◇ ${languageName("target")}`];

/** The labels that are on the map, and those that are `left` for a legend under it. */
const labelsByRoom = (map, placed) =>
  Object.groupBy(placeLabels(map, placed), (label) => (label.box ? "named" : "left"));

function mapFile(map, camera = WHOLE_MAP, isFound = () => true) {
  const { width, height } = MAP_FILE_SIZE;
  const placed = placeDots(map, camera, MAP_FILE_SIZE, isFound);
  const dimmed = placed.inSight.filter((at) => !isFound(at)).length;
  const extent =
    camera.zoom > 1 ? `${counted(placed.inSight.length, "document")} in a part of the map` : mapExtent(map);
  const holds = `${extent}, coloured by topic${dimmed ? `; ${count(dimmed)} outside the selection are pale` : ""}.`;
  const caption = shape("text", { x: MAP_MARGIN, y: height + 18, "font-size": 13 }, [...mapKey(), holds].join(" · "));
  const { named = [], left = [] } = labelsByRoom(map, placed);
  const entry = ({ topic, text }) => [shape("tspan", { fill: colourOf(topic) }, " ■ "), text];
  const legend = shape("text", { x: MAP_MARGIN, y: height + 38, "font-size": 13 }, left.map(entry));
  const dots = dotShapes(placed, groupDots(map, placed));
  return svgFile(
    width,
    height + 50,
    holds,
    dots,
    named.map((label) => labelShape(label)),
    caption,
    legend,
  );
}

/** Set the figure's `camera` or `isFound`, and call `draw`. `linkLabel` may make links of the labels. */
function mapFigure(map, linkLabel) {
  const plane = document.getElementById("plane").content.firstElementChild.cloneNode(true);
  const [canvas, labels] = plane.children;
  Object.assign(canvas, { role: "img", ariaLabel: "Map of the documents, coloured by topic" });
  const caption = element(
    "figcaption.faint",
    {},
    [...mapKey(), mapExtent(map)].map((text) => element("span", {}, text)),
  );
  const legend = element("p.faint.unplaced");
  const figure = element("figure.map", {}, plane, legend, caption);

  // Finding room for labels takes longer than a frame, so they wait until the map is still.
  const label = settled(() => {
    const { named = [], left = [] } = labelsByRoom(map, figure.placed);
    fill(
      labels,
      named.map((one) => labelShape(one, linkLabel)),
    );
    fill(
      legend,
      left.map(({ topic, text }) => element("span", {}, swatch(topic), isolated(text))),
    );
  }, 60);
  let frame = null;

  function paint() {
    frame = null;
    if (!plane.clientWidth) return;
    figure.placed = placeDots(
      map,
      figure.camera,
      { width: plane.clientWidth, height: plane.clientHeight },
      figure.isFound,
    );
    paintDots(canvas, figure.placed, groupDots(map, figure.placed));
    labels.replaceChildren();
    label();
  }

  const draw = () => (frame ??= busy(() => new Promise((resume) => setTimeout(resume)).then(paint)));
  new ResizeObserver(
    () => (plane.clientWidth !== figure.placed?.width || plane.clientHeight !== figure.placed.height) && draw(),
  ).observe(plane);
  draw();
  return Object.assign(figure, { plane, camera: WHOLE_MAP, isFound: () => true, draw });
}
