// A list to search, filter and sort. It draws a page at a time, so that its length costs nothing.

const PAGE_ROWS = 40;

/** Text without case and accents. */
const folded = (text) => text.normalize("NFKD").replace(/\p{Mn}/gu, "").replaceAll("’", "'").toLowerCase();

/** A test for folded texts that hold every word of a query. */
function matcher(query) {
  const words = folded(query).split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

const rising = (value) => (one, other) => value(one) - value(other);
const falling = (value) => (one, other) => value(other) - value(one);

function alphabetical(text) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return (one, other) => compare(text(one), text(other));
}

function searchBox(oninput) {
  return element("input", { type: "search", dir: "auto", placeholder: "Search", ariaLabel: "Search", oninput });
}

/**
 * Fills `host`. `items()` gives the items, `texts(item)` what is searched, and `row(item)` an element.
 * `filters` and `sorts` hold functions by their labels. `onFound` is told which items pass.
 */
function createList(host, { noun, items, texts, row, filters, sorts, onFound }) {
  const menu = (choices) =>
    element("select", { onchange: refresh }, Object.keys(choices).map((label) => new Option(label, label)));
  const [search, filter, sort] = [searchBox(refresh), menu(filters), menu(sorts)];
  const status = element("output.faint");
  const rows = element("div.rows");
  const more = element("button.more", { onclick: drawMore }, "Show more");
  const labelled = (label, control) => element("label", {}, label, control);
  host.append(element("div.tools", {}, search, labelled("Show", filter), labelled("Sort", sort), status), rows, more);

  const searched = new WeakMap();
  let found = [];

  function searchedText(item) {
    if (!searched.has(item)) searched.set(item, folded(texts(item).join(" ")));
    return searched.get(item);
  }

  function drawMore() {
    rows.append(...found.slice(rows.childElementCount, rows.childElementCount + PAGE_ROWS).map(row));
    more.hidden = rows.childElementCount === found.length;
  }

  function refresh() {
    const [all, matches] = [items(), matcher(search.value)];
    const isSought = (item) => !search.value || matches(searchedText(item));
    found = all.filter(filters[filter.value]).filter(isSought).sort(sorts[sort.value]);
    status.value = `${found.length < all.length ? `${count(found.length)} of ` : ""}${counted(all.length, noun)}`;
    rows.replaceChildren();
    drawMore();
    onFound?.(found);
  }

  refresh();
  return { refresh, filter };
}
