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
  const total = SIDES.reduce((sum, side) => sum + (summary.comparison?.[side].documents ?? 0), 0);
  return map.keys.length < total
    ? `${count(map.keys.length)} of ${counted(total, "document")}`
    : `All ${counted(map.keys.length, "document")}`;
}

const mapKey = () => [`● ${languageName("source")}`, `◇ ${languageName("target")}`];

function mapFile(map, camera = WHOLE_MAP, isFound = () => true) {
  const { width, height } = MAP_FILE_SIZE;
  const placed = placeDots(map, camera, MAP_FILE_SIZE, isFound);
  const dimmed = placed.inSight.filter((at) => !isFound(at)).length;
  const extent =
    camera.zoom > 1 ? `${counted(placed.inSight.length, "document")} in a part of the map` : mapExtent(map);
  const holds = `${extent}, coloured by topic${dimmed ? `; ${count(dimmed)} outside the selection are pale` : ""}.`;
  const caption = shape("text", { x: MAP_MARGIN, y: height + 18, "font-size": 13 }, [...mapKey(), holds].join(" · "));
  const labels = placeLabels(map, placed).map((label) => labelShape(label));
  return svgFile(width, height + 30, holds, dotShapes(placed, groupDots(map, placed)), labels, caption);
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
  const figure = element("figure.map", {}, plane, caption);

  // Finding room for labels takes longer than a frame, so they wait until the map is still.
  const label = settled(
    () =>
      fill(
        labels,
        placeLabels(map, figure.placed).map((one) => labelShape(one, linkLabel)),
      ),
    60,
  );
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
