// The topics' names on the map. Each takes the free room nearest to its topic, so that it hides no dot.

const LABEL_HEIGHT = 18;
const LABEL_FONT = "600 13px sans-serif";
/** The side of a cell of the grid in which room is sought, in pixels. */
const LABEL_CELL = 5;
/** The largest topics are named. The menu of topics has them all. */
const MAX_LABELS = 30;

/** A test of whether a box, in cells, is free of dots. It reads a table of running sums. */
function freeRoom({ x, y, inSight, radius }, across, down) {
  const sums = new Int32Array((across + 1) * (down + 1));
  const cell = (column, row) => row * (across + 1) + column;
  for (const at of inSight) sums[cell(((x[at] / LABEL_CELL) | 0) + 1, ((y[at] / LABEL_CELL) | 0) + 1)] = 1;
  for (let row = 1; row <= down; row += 1) {
    for (let column = 1; column <= across; column += 1) {
      sums[cell(column, row)] +=
        sums[cell(column - 1, row)] + sums[cell(column, row - 1)] - sums[cell(column - 1, row - 1)];
    }
  }
  const reach = Math.ceil((radius + 1) / LABEL_CELL);
  return (column, row, wide, high) => {
    const [left, top] = [Math.max(0, column - reach), Math.max(0, row - reach)];
    const [right, bottom] = [Math.min(across, column + wide + reach), Math.min(down, row + high + reach)];
    return sums[cell(right, bottom)] - sums[cell(left, bottom)] - sums[cell(right, top)] + sums[cell(left, top)] === 0;
  };
}

/** For each topic in sight, the dot nearest to the median of its dots. */
function topicCentres(map, placed) {
  const median = (dots, axis) => Float32Array.from(dots, (at) => axis[at]).sort()[dots.length >> 1];
  const byTopic = [...Map.groupBy(placed.inSight, (at) => map.topics[at])].filter(([topic]) => topic >= 0);
  return byTopic
    .sort(falling(([, dots]) => dots.length))
    .slice(0, MAX_LABELS)
    .map(([topic, dots]) => {
      const middle = { x: median(dots, placed.x), y: median(dots, placed.y) };
      const at = nearestDot({ ...placed, inSight: dots, isFound: () => true }, middle, Infinity);
      return { topic, x: placed.x[at], y: placed.y[at] };
    });
}

/** `{ topic, text, box, centre }` for each label. One that finds no room near its topic has no `box`. */
function placeLabels(map, placed) {
  const [across, down] = [placed.width, placed.height].map((length) => Math.ceil(length / LABEL_CELL));
  const [isFree, labels] = [freeRoom(placed, across, down), []];
  const ruler = Object.assign(element("canvas").getContext("2d"), { font: LABEL_FONT });
  const overlap = (one, other) =>
    one.x < other.x + other.width && other.x < one.x + one.width && Math.abs(one.y - other.y) < LABEL_HEIGHT;

  for (const { topic, ...centre } of topicCentres(map, placed)) {
    const text = shortened(topicName(summary.topics[topic], 1), 20);
    const width = ruler.measureText(text).width + 6;
    const [wide, high] = [width, LABEL_HEIGHT].map((length) => Math.ceil(length / LABEL_CELL));
    let [best, least] = [null, placed.width / 3];
    for (let row = 0; row + high < down; row += 1) {
      for (let column = 0; column + wide < across; column += 1) {
        const box = { x: column * LABEL_CELL, y: row * LABEL_CELL, width };
        const distance = Math.sqrt((box.x + width / 2 - centre.x) ** 2 + (box.y + LABEL_HEIGHT / 2 - centre.y) ** 2);
        if (distance >= least || !isFree(column, row, wide, high)) continue;
        if (!labels.some((label) => label.box && overlap(label.box, box))) [best, least] = [box, distance];
      }
    }
    labels.push({ topic, text, box: best, centre });
  }
  return labels;
}

/** A label with a line to its topic. `wrap` may make a link of its text. */
function labelShape({ topic, text, box, centre }, wrap = (name) => name) {
  const [x1, y1] = [clamp(centre.x, box.x, box.x + box.width), clamp(centre.y, box.y, box.y + LABEL_HEIGHT)];
  const name = shape(
    "text",
    {
      x: box.x + box.width / 2,
      y: box.y + 13,
      fill: "currentColor",
      "text-anchor": "middle",
      "font-size": 13,
      "font-weight": 600,
      "font-family": "sans-serif",
    },
    text,
  );
  const underline = `M${box.x + 2} ${box.y + LABEL_HEIGHT - 1}h${box.width - 4}`;
  return shape(
    "g",
    {},
    shape("line", { x1, y1, x2: centre.x, y2: centre.y, stroke: colourOf(topic), "stroke-width": 0.75 }),
    shape("path", { d: underline, stroke: colourOf(topic), "stroke-width": 2 }),
    wrap(name, topic),
  );
}
