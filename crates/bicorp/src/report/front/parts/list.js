// A list to search, filter and sort. It holds one page, so that its length costs nothing.

const PAGE_ROWS = 40;

/**
 * Brings the rows of `host` up to date, and leaves alone those that have not changed. A row that the reader has
 * just decided on lingers even if it no longer passes the filter, so that nothing moves under the hand.
 */
function updateRows(host, rows, { key, draw }, mayLinger) {
  const spot = focusedSpot();
  const fresh = new Map(rows.map((row) => [key(row), row]));
  const shown = new Map([...host.children].map((made) => [made.rowKey, made]));
  for (const made of [...shown.values()].filter((one) => !fresh.has(one.rowKey))) {
    if (mayLinger && made.matches(".lingering")) made.json = null;
    else made.remove();
  }
  let following = null;
  for (const [rowKey, row] of [...fresh].reverse()) {
    const [old, json] = [shown.get(rowKey), JSON.stringify(row)];
    const made = old?.json === json ? old : Object.assign(draw(row), { rowKey, json });
    if (!old) host.insertBefore(made, following);
    else if (old !== made) old.replaceWith(made);
    following = made;
  }
  if (spot !== focusedSpot()) refocus(spot);
}

/**
 * `route` gives the rows, `draw(row)` an element for one, and `key(row)` what it is known by. `fixed()` gives
 * parameters that no menu sets, `prepare(rows)` may add to the rows, and `onFilter` is told each new selection.
 */
function createList({
  route,
  noun,
  draw,
  key = (row) => row.key,
  search,
  menus = [],
  fixed,
  prepare,
  onFilter,
  tools,
}) {
  const filters = () => ({
    q: search ? setting("q").trim() : null,
    ...Object.fromEntries(menus.map((one) => [one.name, chosenOption(one)])),
    ...fixed?.(),
  });
  const [status, rows, foot] = [element("output.faint"), element("div.rows"), element("div")];
  let drawnFor;

  async function load() {
    const asked = { ...filters(), offset: wholeSetting("from") ?? 0, limit: PAGE_ROWS };
    const page = await project.get(route, asked);
    if (page.rows.length || asked.offset === 0) return { ...page, asked };
    asked.offset = lastOffset(page.total, PAGE_ROWS);
    return { ...(await project.get(route, asked)), asked };
  }

  function nothingFound(all) {
    if (!all) return element("p.empty", {}, `There are no ${noun}s.`);
    const everything = menus.some((one) => one.name === "show") ? { show: "all" } : {};
    const words = filters().q
      ? [`No ${noun} of this selection has “`, isolated(filters().q), "”. "]
      : `No ${noun} is in this selection. `;
    return element("p.empty", {}, words, (search || menus.length > 0) && link("a", place.view, everything, "Show all"));
  }

  function show(page, cause) {
    if (drawnFor !== JSON.stringify(page.asked)) rows.replaceChildren();
    drawnFor = JSON.stringify(page.asked);
    updateRows(rows, prepare?.(page.rows) ?? page.rows, { key, draw }, cause !== "other");
    status.value = `${page.total < page.all ? `${count(page.total)} of ` : ""}${counted(page.all, noun)}`;
    fill(foot, rows.hasChildNodes() ? pager(page, PAGE_ROWS, turn) : nothingFound(page.all));
  }

  // In turn with the changes, since a decision can move where the next page starts.
  const turn = (from, step) =>
    busy(() =>
      inTurn(async () => {
        if (!made.isConnected) return;
        amend({ from: from || null });
        await made.refresh();
        if (step > 0) made.scrollIntoView();
        focusStop([...rows.querySelectorAll(".stop")].at(step > 0 ? 0 : -1));
      }),
    );

  function refilter() {
    amend({ from: null });
    made.refresh();
    onFilter?.(filters());
  }

  const exporting =
    project.formats[route] && element("button", { onclick: () => openExport(route, filters()) }, "Export…");
  const controls = [search && searchBox(search, refilter), menus.map((one) => menu(one, refilter))];
  const made = element(
    "div.list",
    {},
    element("div.tools", {}, controls),
    element("div.status", {}, status, tools, exporting),
    rows,
    foot,
  );
  onFilter?.(filters());
  return Object.assign(live(made, load, show), { refilter });
}
