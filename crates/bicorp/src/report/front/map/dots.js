// Where the documents' dots lie on a plane of some size, under a camera `{ zoom, x, y }` whose centre is in the
// map's own units.

const MAP_UNITS = 10_000;
const MAP_MARGIN = 28;
const MAX_ZOOM = 200;
const WHOLE_MAP = { zoom: 1, x: MAP_UNITS / 2, y: MAP_UNITS / 2 };

/** Pixels for each unit of the map, across and down. */
const mapScale = ({ zoom }, { width, height }) =>
  [width, height].map((length) => (zoom * Math.max(1, length - 2 * MAP_MARGIN)) / MAP_UNITS);

/** Each document's place in pixels, the indexes of those in sight, and a radius that suits their number. */
function placeDots(map, camera, size) {
  const [across, down] = mapScale(camera, size);
  const [x, y, inSight] = [new Float32Array(map.x.length), new Float32Array(map.x.length), []];
  for (let at = 0; at < x.length; at += 1) {
    x[at] = size.width / 2 + (map.x[at] - camera.x) * across;
    y[at] = size.height / 2 + (map.y[at] - camera.y) * down;
    if (x[at] >= 0 && x[at] < size.width && y[at] >= 0 && y[at] < size.height) inSight.push(at);
  }
  const radius = Math.min(6, Math.max(0.8, (0.19 * size.width) / Math.sqrt(inSight.length + 1)));
  return { ...size, x, y, inSight, radius };
}

/**
 * The dots in groups of one look, `{ colour, isSource, isDim, dots }`, with the dim ones first. Of dots that share
 * a pixel one is enough, which bounds the drawing by the plane's size.
 */
function groupDots(map, { x, y, inSight, width, height }, isFound) {
  const [groups, taken] = [new Map(), new Uint8Array(Math.ceil(width) * Math.ceil(height))];
  for (const at of inSight) {
    const [pixel, isDim, isSource] = [(y[at] | 0) * Math.ceil(width) + (x[at] | 0), !isFound(at), map.sides[at] === "0"];
    const flag = 1 << (2 * isDim + isSource);
    if (taken[pixel] & flag) continue;
    taken[pixel] |= flag;
    const look = 16 * map.topics[at] + flag;
    if (!groups.has(look)) groups.set(look, { colour: colourOf(map.topics[at]), isSource, isDim, dots: [] });
    groups.get(look).dots.push(at);
  }
  return [...groups.values()].sort(falling((group) => group.isDim));
}

const dotOpacity = ({ isDim }) => (isDim ? 0.1 : 0.85);

/** The source's documents are discs and the target's open diamonds, until they are too small to tell apart. */
function paintDots(canvas, placed, groups) {
  const { x, y, radius, width, height } = placed;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineWidth = radius / 2.5;
  for (const group of groups) {
    [pen.fillStyle, pen.strokeStyle, pen.globalAlpha] = [group.colour, group.colour, dotOpacity(group)];
    for (const at of group.dots) {
      if (radius < 1.2) {
        pen.fillRect(x[at] - radius, y[at] - radius, 2 * radius, 2 * radius);
      } else if (group.isSource) {
        pen.beginPath();
        pen.arc(x[at], y[at], radius, 0, 2 * Math.PI);
        pen.fill();
      } else {
        pen.beginPath();
        [[-1, 0], [0, 1], [1, 0], [0, -1]].forEach(([right, down]) => pen.lineTo(x[at] + right * radius, y[at] + down * radius));
        pen.closePath();
        pen.stroke();
      }
    }
  }
}

/** The same dots as paths of SVG. */
function dotShapes({ x, y, radius }, groups) {
  const r = Number(radius.toFixed(2));
  return groups.map((group) => {
    const outline = group.isSource ? `a${r} ${r} 0 1 0 0-.01z` : `l${r} ${r} ${r} ${-r} ${-r} ${-r}z`;
    const d = group.dots.map((at) => `M${(x[at] - r).toFixed(1)} ${y[at].toFixed(1)}${outline}`).join("");
    const paint = group.isSource ? { fill: group.colour } : { fill: "none", stroke: group.colour, "stroke-width": r / 2.5 };
    return shape("path", { d, opacity: dotOpacity(group), ...paint });
  });
}

/** The index of the dot nearest to a point, within `reach` pixels. */
function nearestDot({ x, y, inSight }, point, reach, isFound) {
  let [nearest, least] = [null, reach ** 2];
  for (const at of inSight) {
    const distance = (x[at] - point.x) ** 2 + (y[at] - point.y) ** 2;
    if (distance < least && isFound(at)) [nearest, least] = [at, distance];
  }
  return nearest;
}
