// Search and sort for the tables and word lists that the page already holds.

function sortBy(heading) {
  const table = heading.closest("table");
  const order = heading.ariaSort === "descending" ? "ascending" : "descending";
  table.querySelectorAll("th").forEach((other) => (other.ariaSort = other === heading ? order : null));
  const text = (row) => row.cells[heading.cellIndex].textContent.replaceAll(",", "");
  const rows = [...table.tBodies[0].rows].sort(alphabetical(text));
  table.tBodies[0].append(...(order === "ascending" ? rows : rows.reverse()));
}

function scoresView(view) {
  for (const heading of view.querySelectorAll("th")) {
    heading.replaceChildren(element("button", { onclick: () => sortBy(heading) }, heading.textContent));
  }
  const search = searchBox(() => {
    const matches = matcher(search.value);
    view.querySelectorAll("tbody tr, li").forEach((item) => (item.hidden = !matches(folded(item.textContent))));
  });
  view.querySelector(".tools").append(search);
}
