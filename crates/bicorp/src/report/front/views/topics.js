// Topics, with their two languages side by side.

function topicHalf(topic, side) {
  const [{ size, typical }, total] = [topic[side], summary.comparison[side].documents];
  const headline = ({ id, headline }) => written("li", side, headline, documentLink(side, id, headline || id));
  const share = `${count(size)} of ${counted(total, "document")}`;
  return [
    sideName(side),
    " ",
    size > 0 && hasView("map")
      ? link("a.faint", "map", { topic: topic.topic, side }, share)
      : element("span.faint", {}, share),
    element("div.bar", {}, styled(element("div"), { width: percent(size / total) })),
    element("ul.typical", {}, typical.map(headline)),
  ];
}

function topicCaption(topic) {
  const { only_in: side, comparability, pair_comparability } = topic;
  if (!side) {
    return element(
      "span.faint",
      {},
      `comparability ${comparability.toFixed(2)}; of its document pairs ${pair_comparability.toFixed(2)}`,
    );
  }
  const strays = topic[otherSide(side)].size;
  const words = strays
    ? `Mostly ${languageName(side)} (${count(strays)} ${languageName(otherSide(side))})`
    : `${languageName(side)} only`;
  return element(`span.badge.${side}`, {}, words);
}

function topicCard(topic) {
  const keyword = (pair) =>
    element(
      "li",
      {},
      joined(
        SIDES.map((side) => pair[side] && searchLink(pair[side], side, `bdi.${side}`)),
        " / ",
      ),
    );
  const onMap = hasView("map") && link("a.faint", "map", { topic: topic.topic }, "On the map");
  if (onMap) onMap.dataset.key = "o";
  return stop(
    "article.card.topic",
    `topic ${topic.topic}`,
    element(
      "header",
      {},
      element("h3", {}, swatch(topic.topic), `${topic.topic}. `, isolated(topicName(topic, 4))),
      topicCaption(topic),
      onMap,
    ),
    element("ul.words", {}, topic.keywords.map(keyword)),
    columns((side) => topicHalf(topic, side)),
  );
}

function topicsView(view) {
  const show = menuOf("show", "Show", [
    ["all", "All"],
    ["shared", "Shared"],
    ["one-sided", "Wholly or mostly in one language"],
  ]);
  const sort = menuOf("sort", "Sort", [
    ["largest", "Largest"],
    ["most", "Most comparable"],
    ["least", "Least comparable"],
    ["alphabetical", "A to Z"],
  ]);
  const topics = {
    rows: () => summary.topics,
    texts: (topic) =>
      SIDES.flatMap((side) => [
        ...topic.keywords.map((word) => word[side]),
        ...topic[side].typical.map((one) => one.headline),
      ]),
    changing: true,
    show: { all: () => true, shared: (topic) => !topic.only_in, "one-sided": (topic) => topic.only_in },
    sort: {
      largest: rising((topic) => topic.topic),
      most: falling((topic) => topic.comparability),
      least: rising((topic) => topic.comparability),
      alphabetical: alphabetical((topic) => topicName(topic, 4)),
    },
  };
  const [status, cards] = [element("output.faint"), element("div.rows")];

  function draw() {
    const { all, rows } = selectRows(topics, { q: setting("q"), show: chosenOption(show), sort: chosenOption(sort) });
    status.value = `${rows.length < all ? `${count(rows.length)} of ` : ""}${counted(all, "topic")}`;
    const none = element("p.empty", {}, "No topic of this selection has that. ", link("a", "topics", {}, "Show all"));
    fill(cards, rows.length ? rows.map(topicCard) : none);
  }

  const outliers = SIDES.map((side) => `${count(summary.outliers[side])} ${languageName(side)}`).join(" and ");
  draw();
  fill(
    view,
    heading(
      "Topics",
      "Each with its key words and its most typical documents. ",
      link("a", "map", { show: "outliers" }, `${outliers} documents`),
      " fit none well.",
    ),
    element(
      "div.tools",
      {},
      searchBox("Search key words and typical headlines", draw),
      menu(show, draw),
      menu(sort, draw),
    ),
    element("div.status", {}, status, element("button", { onclick: () => openExport("topics", {}) }, "Export all…")),
    cards,
    summary.heat_map && heatMapPart(),
  );
}
