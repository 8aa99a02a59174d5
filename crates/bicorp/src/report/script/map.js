// The map of the documents, and the list beside it.

const [MAP_WIDTH, MAP_HEIGHT, MAP_MARGIN] = [1000, 720, 40];
/** The room that a topic's name takes. One that would cover a larger topic's is left out. */
const [LABEL_WIDTH, LABEL_HEIGHT] = [190, 44];

/** Each document's place in the picture. */
function mapPlaces() {
  const [across, down] = [MAP_WIDTH, MAP_HEIGHT].map((size, axis) => {
    const values = data.map.map((point) => point.place[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => MAP_MARGIN + ((size - 2 * MAP_MARGIN) * (value - least)) / (most - least || 1));
  });
  return new Map(data.map.map((point, at) => [point, { x: across[at], y: down[at] }]));
}

function placedOver(made, { x, y }) {
  Object.assign(made.style, { left: `${(100 * x) / MAP_WIDTH}%`, top: `${(100 * y) / MAP_HEIGHT}%` });
  return made;
}

function topicLabels(places) {
  const middle = (values) => values.sort((one, other) => one - other)[values.length >> 1];
  const taken = [];
  return data.topics.flatMap((topic) => {
    const own = data.map.filter((point) => point.topic === topic.topic).map((point) => places.get(point));
    const [x, y] = ["x", "y"].map((axis) => middle(own.map((place) => place[axis])));
    const covers = (other) => Math.abs(other.x - x) < LABEL_WIDTH && Math.abs(other.y - y) < LABEL_HEIGHT;
    if (!own.length || taken.some(covers)) return [];
    taken.push({ x, y });
    return placedOver(tinted(element("bdi.label", {}, topicName(topic, 1)), topic.topic), { x, y });
  });
}

/** Draws into a view's figure, and gives each document's dot and place. */
function drawMap(view) {
  const [svg, places] = [view.querySelector(".map svg"), mapPlaces()];
  const radius = Math.min(10, Math.max(3, 150 / Math.sqrt(data.map.length)));
  const shapes = {
    source: `m${-radius} 0a${radius} ${radius} 0 1 0 0-.01z`,
    target: `m${-1.2 * radius} 0l${[1, -1, 1, 1, -1, 1].map((sign) => 1.2 * radius * sign).join(" ")}z`,
  };
  svg.setAttribute("viewBox", `0 0 ${MAP_WIDTH} ${MAP_HEIGHT}`);
  svg.style.strokeWidth = radius / 2.5;
  for (const [point, place] of places) {
    place.dot = svg.appendChild(tinted(document.createElementNS(svg.namespaceURI, "path"), point.topic));
    place.dot.setAttribute("d", `M${place.x} ${place.y}${shapes[point.side]}`);
    place.dot.classList.add(point.side);
  }
  svg.after(...topicLabels(places));
  return places;
}

function pointSummary(point) {
  const topic = data.topics[point.topic];
  const isRepeated = point.opening.trim().startsWith(point.headline.replace(/…$/, ""));
  return [
    written("p.headline", point.side, point.headline),
    !isRepeated && written("p.opening", point.side, point.opening),
    element("p.faint", {}, swatch(topic), element("bdi", {}, topicName(topic, 2)), ` · ${languageName(point.side)} · `,
      element("bdi", {}, point.id), point.outlier && " · fits badly"),
  ];
}

function mapView(view) {
  const [plane, places] = [view.querySelector(".plane"), drawMap(view)];
  const [ring, tip] = [element("div.ring", { hidden: true }), element("div.card.tip", { hidden: true })];
  plane.append(ring, tip);
  let found = [];

  function single(point, withTip) {
    [ring.hidden, tip.hidden] = [!point, !point || !withTip];
    if (!point) return;
    placedOver(ring, places.get(point));
    tip.replaceChildren(element("div", {}, pointSummary(point)));
    tip.classList.toggle("above", places.get(point).y > MAP_HEIGHT / 2);
  }

  plane.onpointermove = plane.onpointerdown = ({ clientX, clientY }) => {
    const { left, top, width } = plane.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((offset) => (offset * MAP_WIDTH) / width);
    const distance = (point) => Math.hypot(places.get(point).x - x, places.get(point).y - y);
    single(found.filter((point) => distance(point) < MAP_MARGIN).sort(rising(distance))[0], true);
  };
  plane.onpointerleave = ({ pointerType }) => pointerType === "mouse" && single();

  const topicFilter = (topic) => `Topic ${topic.topic}: ${topicName(topic, 2)}`;
  const list = createList(view.querySelector(".list"), {
    noun: "document",
    items: () => data.map,
    texts: (point) => [point.headline, point.opening, point.id],
    row: (point) => element("div.point", { onpointerenter: () => single(point) }, pointSummary(point)),
    filters: Object.fromEntries([
      ["All", () => true],
      ...SIDES.map((side) => [`${languageName(side)} (${side})`, (point) => point.side === side]),
      ["Those that fit badly", (point) => point.outlier],
      ...data.topics.map((topic) => [topicFilter(topic), (point) => point.topic === topic.topic]),
    ]),
    sorts: {
      "Most typical": falling((point) => point.fit),
      "Least typical": rising((point) => point.fit),
      "By topic": rising((point) => point.topic),
      "A to Z": alphabetical((point) => point.headline),
    },
    onFound(points) {
      const passing = new Set((found = points));
      places.forEach(({ dot }, point) => dot.classList.toggle("dim", !passing.has(point)));
    },
  });
  return (topic) => {
    if (!data.topics[topic]) return;
    list.filter.value = topicFilter(data.topics[topic]);
    list.refresh();
  };
}
