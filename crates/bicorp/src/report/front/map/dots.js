// Where the documents' dots lie on a plane of some size, under a camera `{ zoom, x, y }` whose centre is in the
// map's own units.

const MAP_UNITS = 10_000;
const MAP_MARGIN = 28;
const MAX_ZOOM = 200;
const WHOLE_MAP = { zoom: 1, x: MAP_UNITS / 2, y: MAP_UNITS / 2 };

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** Pixels for each unit of the map, across and down. */
const mapScale = ({ zoom }, { width, height }) =>
  [width, height].map((length) => (zoom * Math.max(1, length - 2 * MAP_MARGIN)) / MAP_UNITS);

/**
 * Each document's place in pixels, and the indexes of those in sight. The fewer that are found, the larger their
 * `radius`; the others have `dimRadius`.
 */
function placeDots(map, camera, size, isFound) {
  const [across, down] = mapScale(camera, size);
  const [x, y, inSight] = [new Float32Array(map.x.length), new Float32Array(map.x.length), []];
  for (let at = 0; at < x.length; at += 1) {
    x[at] = size.width / 2 + (map.x[at] - camera.x) * across;
    y[at] = size.height / 2 + (map.y[at] - camera.y) * down;
    if (x[at] >= 0 && x[at] < size.width && y[at] >= 0 && y[at] < size.height) inSight.push(at);
  }
  const radiusFor = (dots) => clamp((0.19 * size.width) / Math.sqrt(dots.length + 1), 0.8, 5);
  const dimRadius = radiusFor(inSight);
  return {
    ...size,
    x,
    y,
    inSight,
    isFound,
    dimRadius,
    radius: Math.min(dimRadius + 1.5, radiusFor(inSight.filter(isFound))),
  };
}

/**
 * The dots in groups of one look, `{ colour, radius, isSource, isDim, dots }`, with the dim ones first. Of dots that share
 * a pixel one is enough, which bounds the drawing by the plane's size.
 */
function groupDots(map, { x, y, inSight, isFound, radius, dimRadius, width, height }) {
  const [groups, taken] = [new Map(), new Uint8Array(Math.ceil(width) * Math.ceil(height))];
  for (const at of inSight) {
    const [pixel, isDim, isSource] = [
      (y[at] | 0) * Math.ceil(width) + (x[at] | 0),
      !isFound(at),
      map.sides[at] === "0",
    ];
    const flag = 1 << (2 * isDim + isSource);
    if (taken[pixel] & flag) continue;
    taken[pixel] |= flag;
    const look = 16 * map.topics[at] + flag;
    if (!groups.has(look)) {
      groups.set(look, {
        colour: colourOf(map.topics[at]),
        radius: isDim ? dimRadius : radius,
        isSource,
        isDim,
        dots: [],
      });
    }
    groups.get(look).dots.push(at);
  }
  return [...groups.values()].sort(falling((group) => group.isDim));
}

const DOT_OPACITY = { found: 0.85, dim: 0.18 };

/** The source's documents are discs and the target's open diamonds, until they are too small to tell apart. */
function paintGroup(pen, { x, y }, { colour, radius, isSource, dots }) {
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, colour, radius / 2.5];
  for (const at of dots) {
    if (radius < 1.2) {
      pen.fillRect(x[at] - radius, y[at] - radius, 2 * radius, 2 * radius);
    } else if (isSource) {
      pen.beginPath();
      pen.arc(x[at], y[at], radius, 0, 2 * Math.PI);
      pen.fill();
    } else {
      pen.beginPath();
      for (const [right, down] of [
        [-1, 0],
        [0, 1],
        [1, 0],
        [0, -1],
      ])
        pen.lineTo(x[at] + right * radius, y[at] + down * radius);
      pen.closePath();
      pen.stroke();
    }
  }
}

function paintDots(canvas, placed, groups) {
  [canvas.width, canvas.height] = [placed.width * devicePixelRatio, placed.height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  groups.filter((group) => group.isDim).forEach((group) => paintGroup(pen, placed, group));
  // They fade together, or a crowd of dim dots would look found.
  Object.assign(pen, { globalCompositeOperation: "destination-in", globalAlpha: DOT_OPACITY.dim });
  pen.fillRect(0, 0, placed.width, placed.height);
  Object.assign(pen, { globalCompositeOperation: "source-over", globalAlpha: DOT_OPACITY.found });
  groups.filter((group) => !group.isDim).forEach((group) => paintGroup(pen, placed, group));
}

/** The same dots as paths of SVG. */
function dotShapes({ x, y }, groups) {
  return groups.map((group) => {
    const r = Number(group.radius.toFixed(2));
    const outline = group.isSource ? `a${r} ${r} 0 1 0 0-.01z` : `l${r} ${r} ${r} ${-r} ${-r} ${-r}z`;
    const d = group.dots.map((at) => `M${(x[at] - r).toFixed(1)} ${y[at].toFixed(1)}${outline}`).join("");
    const paint = group.isSource
      ? { fill: group.colour }
      : { fill: "none", stroke: group.colour, "stroke-width": r / 2.5 };
    return shape("path", { d, opacity: DOT_OPACITY[group.isDim ? "dim" : "found"], ...paint });
  });
}

/** The index of the dot nearest to a point, within `reach` pixels. */
function nearestDot({ x, y, inSight, isFound }, point, reach) {
  let [nearest, least] = [null, reach ** 2];
  for (const at of inSight) {
    const distance = (x[at] - point.x) ** 2 + (y[at] - point.y) ** 2;
    if (distance < least && isFound(at)) [nearest, least] = [at, distance];
  }
  return nearest;
}
