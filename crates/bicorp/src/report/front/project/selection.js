// Filtering and sorting in the browser, as the server does it. In a list, `rows(parameters)` gives the rows and
// `texts(row)` what is searched. `show` and `sort` hold functions by name, of which the first is the default.

/** A row's folded texts. They are kept, unless the list says that its texts change. */
function searchedText(list, row) {
  if (list.changing) return folded(list.texts(row).join(" "));
  list.searched ??= new Map();
  if (!list.searched.has(row.key)) list.searched.set(row.key, folded(list.texts(row).join(" ")));
  return list.searched.get(row.key);
}

/** All of a list's rows that pass, in order, and how many it has. */
function selectRows(list, asked) {
  const chosen = (options, name) => options[name] ?? Object.values(options)[0];
  const [all, matches] = [list.rows(asked), matcher(asked.q ?? "")];
  const wording = (row) => folded(Object.values(row.decision?.wording ?? {}).join(" "));
  const isSought = (row) => !asked.q || matches(searchedText(list, row)) || matches(wording(row));
  const rows = all
    .filter(list.where?.(asked) ?? Boolean)
    .filter(chosen(list.show, asked.show))
    .filter(isSought);
  return { all: all.length, rows: rows.sort(chosen(list.sort, asked.sort)) };
}

function pageOf(rows, offset, limit) {
  offset ??= 0;
  return { total: rows.length, offset, rows: rows.slice(offset, offset + limit) };
}
