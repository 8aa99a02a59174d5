// A text beside its translation, in rows to edit, merge and split.

/** The rows that show above one that is opened in its context. */
const CONTEXT_ROWS = 3;

const starts = (text, side, granularity) =>
  [...new Intl.Segmenter(segmenterLanguage(side), { granularity }).segment(text)]
    .filter(({ segment }) => segment.trim())
    .map(({ index }) => index);

/** Segmenters refuse some tags that bicorp takes, and need only the language itself. */
const segmenterLanguage = (side) => language(side).match(/^[a-z]{2,3}(?=-|$)/i)?.[0] ?? "und";

/** A slider over the places between a text's words, with the two halves that it would give. */
function splitField(side, text) {
  const cuts = [...new Set([0, ...starts(text, side, "word"), text.length])];
  const halves = element("div.halves");
  const cut = () => cuts[range.valueAsNumber];
  const half = (part) => (part.trim() ? written("p", side, part) : faint("Nothing"));
  const oninput = () => fill(halves, half(text.slice(0, cut())), half(text.slice(cut())));
  const range = element("input", { type: "range", name: side, max: cuts.length - 1, dir: direction(text), oninput });
  // Most often the cut belongs after the first sentence.
  const suggested = cuts.indexOf(starts(text, side, "sentence")[1]);
  range.value = suggested < 0 ? range.max : suggested;
  oninput();
  return Object.assign(element("label.field", {}, sideName(side), range, halves), { cut });
}

function splitRow({ key, texts }) {
  const fields = both((side) => splitField(side, texts[side]));
  const submit = () => save("bitext/split", { row: key, seen: texts, at: both((side) => fields[side].cut()) });
  openForm(
    "Split this row",
    "Split",
    submit,
    faint("Move each slider to where the second row starts."),
    columns((side) => fields[side]),
  );
}

function editRow({ key, texts: seen }) {
  const submit = (texts) => save("bitext/edit", { row: key, seen, texts });
  askTexts({ title: "Edit this row", texts: seen, isLong: true, mayBeEmpty: true, submit });
}

/** `next` is the following row if that is shown, since nothing is merged unseen. */
function bitextCard({ next, opensText, ...row }) {
  const merge = () =>
    busy(() => save("bitext/merge", { row: row.key, seen: row.texts, next: next.key, next_seen: next.texts }));
  const context = link("a.faint", "bitext", { from: Math.max(0, row.position - CONTEXT_ROWS) }, "In context");
  context.dataset.key = "o";
  const half = (side) => [
    opensText && element("p.faint.id", {}, isolated(row.ids[side])),
    row.texts[side] ? written("p", side, row.texts[side]) : faint("No counterpart"),
  ];
  const badges = [
    row.doubtful && element("span.badge.doubtful", {}, "doubtful"),
    row.edited && element("span.badge", {}, "edited"),
  ];
  return stop(
    "article.card.rung",
    `row ${row.position}`,
    element("span.faint", {}, count(row.position + 1)),
    columns(half),
    element(
      "div.actions",
      {},
      badges,
      action("Edit", "e", () => editRow(row)),
      action("Split", "s", () => splitRow(row)),
      next
        ? action("Merge", "m", merge, { title: "Merge with the next row" })
        : row.position + 1 < counts.bitext.rows && context,
    ),
  );
}

function bitextView(view) {
  const show = menuOf("show", "Show", [
    ["all", "All"],
    ["doubtful", "Doubtful"],
    ["unpaired", "Without a counterpart"],
    ["edited", "Edited"],
  ]);
  const sort = menuOf("sort", "Sort", [
    ["order", "In order"],
    ["unlikeliest", "Least likely"],
  ]);
  const prepare = (rows) =>
    rows.map((row, at) => ({
      ...row,
      next: rows[at + 1]?.position === row.position + 1 && { key: rows[at + 1].key, texts: rows[at + 1].texts },
      opensText: SIDES.some(
        (side) => row.ids[side] && row.ids[side] !== rows[at - 1]?.ids[side] && rows[at - 1]?.ids[side] !== "",
      ),
    }));
  const tally = element("span");
  live(
    tally,
    () => counts.bitext,
    ({ pairs, doubtful, edited }) =>
      fill(tally, `${counted(pairs, "pair")}; ${count(doubtful)} doubtful and ${count(edited)} edited.`),
  );
  fill(
    view,
    heading("Bitext", "Every sentence of both texts, in order. ", tally),
    summary.notes.map((note) => caution(prose(note))),
    createList({
      route: "bitext",
      noun: "row",
      search: "Search",
      menus: [show, sort],
      draw: bitextCard,
      prepare,
      key: (row) => row.position,
    }),
  );
}
