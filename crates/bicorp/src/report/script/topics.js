// Topics, with their two languages side by side.

const swatch = (topic) => tinted(element("span.swatch"), topic.topic);

/** A topic's first key words, each in one language. */
function topicName(topic, words) {
  return topic.keywords.slice(0, words).map((word) => word.source ?? word.target).join(", ") || `topic ${topic.topic}`;
}

function topicHalf(topic, side) {
  const [{ size, typical }, total] = [topic[side], data.comparison[side].documents];
  const headline = ({ id, headline }) => Object.assign(written("li", side, headline), { title: id });
  return [
    element("span.side", {}, languageName(side)),
    element("span.faint", {}, ` ${count(size)} of ${counted(total, "document")}`),
    element("div.bar", {}, element("div", { style: `width: ${percent(size / total)}` })),
    element("ul.typical", {}, typical.map(headline)),
  ];
}

function topicCard(topic) {
  const keyword = (pair) => {
    const [first, second] = SIDES.filter((side) => pair[side]).map((side) => written(`bdi.${side}`, side, pair[side]));
    return element("li", {}, first, second ? [" / ", second] : []);
  };
  const caption = topic.only_in
    ? element(`span.badge.${topic.only_in}`, {}, `${languageName(topic.only_in)} only`)
    : element("span.faint", {},
        `comparability ${topic.comparability.toFixed(2)}; of its document pairs ${topic.pair_comparability.toFixed(2)}`);
  return element("article.card.topic", {},
    element("header", {},
      element("h3", {}, swatch(topic), `${topic.topic}. `, element("bdi", {}, topicName(topic, 4))),
      caption,
      element("a.faint", { href: `#map/${topic.topic}` }, "On the map")),
    element("ul.words", {}, topic.keywords.map(keyword)),
    columns((side) => topicHalf(topic, side)));
}

function topicsView(view) {
  createList(view.querySelector(".list"), {
    noun: "topic",
    items: () => data.topics,
    texts: (topic) =>
      SIDES.flatMap((side) => [...topic.keywords.map((word) => word[side]), ...topic[side].typical.map((one) => one.headline)]),
    row: topicCard,
    filters: { All: () => true, Shared: (topic) => !topic.only_in, "In one language only": (topic) => topic.only_in },
    sorts: {
      Largest: rising((topic) => topic.topic),
      "Most comparable": falling((topic) => topic.comparability),
      "Least comparable": rising((topic) => topic.comparability),
      "A to Z": alphabetical((topic) => topicName(topic, 4)),
    },
  });
}
