// The heat map of source topics against target topics, with its legend.

const HEAT_COLOUR = "#2f9e83";
const HEAT = { left: 190, top: 130, cellHeight: 30, legendSteps: 5, legendCell: 52 };

const heatExplanation = () =>
  `How many times more comparable the ${languageName("source")} documents of a topic (rows) are with the ` +
  `${languageName("target")} ones of another (columns) than is usual for that row and column.`;

const heatText = (attributes, text) => shape("text", { fill: "currentColor", "font-size": 12, ...attributes }, text);

function heatCell(x, y, width, heat, times, title) {
  const paint = {
    fill: HEAT_COLOUR,
    "fill-opacity": (0.9 * heat).toFixed(2),
    stroke: "#8a93a1",
    "stroke-opacity": 0.35,
  };
  return shape(
    "g",
    {},
    title && shape("title", {}, title),
    shape("rect", { x, y, width, height: HEAT.cellHeight, ...paint }),
    heatText({ x: x + width / 2, y: y + 19, "text-anchor": "middle" }, `×${times.toFixed(1)}`),
  );
}

/** The shade is the logarithm of the ratio, from none at 1 or less to full at the highest. */
function heatLegend(y) {
  const { legendSteps, legendCell } = HEAT;
  const highest = Math.max(1, ...summary.heat_map.rows.flat().map((cell) => cell.times));
  const step = (_, at) =>
    heatCell(1 + legendCell * at, y, legendCell, at / (legendSteps - 1), highest ** (at / (legendSteps - 1)));
  return shape(
    "g",
    { class: "legend" },
    Array.from({ length: legendSteps }, step),
    heatText({ x: 1, y: y + 46 }, "As usual, or less"),
    heatText({ x: 1 + legendCell * legendSteps, y: y + 46, "text-anchor": "end" }, "Most above usual"),
  );
}

function heatFigure() {
  const [{ topics, rows }, { left, top, cellHeight }] = [summary.heat_map, HEAT];
  const wide = topics.target.length < 14 ? 56 : 38;
  // The isolate keeps the number first beside a name that runs right to left.
  const name = (number, side) => `${number}. \u2068${shortened(topicName(summary.topics[number], 2, side), 24)}\u2069`;
  const column = (number, at) =>
    heatText({ transform: `translate(${left + wide * (at + 0.5)} ${top - 8}) rotate(-45)` }, name(number, "target"));
  const row = (cells, at) => [
    heatText({ x: left - 8, y: top + cellHeight * at + 19, "text-anchor": "end" }, name(topics.source[at], "source")),
    cells.map(({ heat, times, comparability }, across) =>
      heatCell(
        left + wide * across,
        top + cellHeight * at,
        wide,
        heat,
        times,
        `Mean comparability ${comparability.toFixed(3)}`,
      ),
    ),
  ];
  const bottom = top + cellHeight * rows.length;
  const shapes = [topics.target.map(column), rows.map(row), heatLegend(bottom + 20)];
  return { width: left + wide * topics.target.length + 110, height: bottom + 76, shapes };
}

function heatMapFile() {
  const { width, height, shapes } = heatFigure();
  return svgFile(width, height, heatExplanation(), shapes);
}

function heatMapTable() {
  const { topics, rows } = summary.heat_map;
  const record =
    (at) =>
    ({ comparability, times }, across) => ({
      source_topic: topics.source[at],
      target_topic: topics.target[across],
      comparability,
      times_usual: times,
    });
  return csvFile(rows.flatMap((cells, at) => cells.map(record(at))));
}

function heatMapPart() {
  if (!summary.heat_map.rows.flat().length) return false;
  const { width, height, shapes } = heatFigure();
  const figure = shape("svg", { width, height, role: "img", "aria-label": "Heat map of topic against topic" }, shapes);
  return [
    heading("Topic against topic", heatExplanation(), " Point at a cell for its mean comparability."),
    element("div.card.heat", { tabIndex: 0 }, figure),
    element(
      "div.status",
      {},
      saveButton("Save as SVG", "heat-map.svg", heatMapFile),
      saveButton("Save as CSV", "heat-map.csv", heatMapTable),
    ),
  ];
}
