// The decisions that stand, and the history of all changes.

function decisionCard({ kind, source, target, verdict, wording, time }) {
  const subject = { kind, source, target };
  const text = (side) => {
    if (!subject[side]) return faint(verdict === "reject" ? "Not a term" : "A term");
    const shown = kind === "document" ? documentLink(side, subject[side]) : subject[side];
    return reworded(side, wording, subject[side], written("p", side, subject[side], shown));
  };
  return choice(
    "article.card",
    { subject, decision: { verdict, wording } },
    columns(text),
    element("p.faint.id", {}, joined([kind, time && moment(time)])),
  );
}

function whereDecisionsAre() {
  if (!project.holds) return "Each is saved in the project at once, and outlasts a new run and new documents.";
  return [
    "New ones stay in this browser, also when a run rewrites this file. To keep them safe or pass them on, ",
    link("a", "exports", {}, "download them"),
    ".",
  ];
}

function decisionsView(view) {
  const menus = [
    menuOf("kind", "Kind", [
      [null, "All"],
      ["term", "Terms"],
      ["sentence", "Sentences"],
      ["document", "Documents"],
    ]),
    menuOf("show", "Show", [
      ["all", "All"],
      ["accepted", "Accepted"],
      ["rejected", "Rejected"],
    ]),
    menuOf("sort", "Sort", [
      ["latest", "Latest"],
      ["kind", "By kind"],
      ["alphabetical", "A to Z"],
    ]),
  ];
  fill(
    view,
    heading("Decisions", whereDecisionsAre(), " The ", link("a", "history", {}, "history"), " has every change."),
    createList({ route: "decisions", noun: "decision", search: "Search", menus, draw: decisionCard, key: subjectKey }),
  );
}

/** What a change did, a line for each pair or row. */
function changeDetails({ action, count: size, items, rows = [] }) {
  if (action === "decide" && size === 1) return false;
  const line = (tag) => (texts) =>
    element(
      "li",
      {},
      columns((side) => written("p", side, texts[side], element(tag, {}, texts[side]))),
    );
  const unlisted = size - items.length - rows.length;
  const details = [
    items.map((item) => element("li", {}, decisionInWords(item))),
    rows.map(({ before, after }) => [before.map(line("del")), after.map(line("span"))]),
    unlisted > 0 && element("li", {}, `and ${count(unlisted)} more`),
  ];
  return element("ul.faint", {}, details);
}

function changeRow(change) {
  const { time, undone, superseded, isLast } = change;
  const facts = [moment(time), undone && "undone", superseded && "this file has a later word on it"];
  const account = element(
    "div",
    {},
    element("p", {}, changeInWords(change)),
    changeDetails(change),
    faint(joined(facts)),
  );
  return stop(
    `div.point.change${undone ? ".undone" : ""}`,
    `change ${change.change}`,
    account,
    isLast && action("Undo", "u", undo),
  );
}

function historyView(view) {
  const prepare = (rows) => rows.map((row) => ({ ...row, isLast: row.change === undoable()?.change }));
  fill(
    view,
    heading(
      "History",
      project.holds ? "The changes made in this browser" : "Every change",
      ", the latest first. Undo goes back through them one by one.",
    ),
    createList({ route: "history", noun: "change", draw: changeRow, key: (row) => row.change, prepare }),
  );
}
