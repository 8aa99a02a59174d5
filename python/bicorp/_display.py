"""The first rows of a table, for a terminal and for a notebook. Users' text stays text in both."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

_SHOWN_ROWS = 10
_CELL_WIDTH = 32
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def table_text(columns: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> str:
    heading = f"<Table of {counted(len(rows), 'row')}: {', '.join(columns)}>"
    cells = [[_shortened(text) for text in row] for row in _cells(columns, rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    return "\n".join([heading, *lines, *(["…"] if len(rows) > _SHOWN_ROWS else [])])


def html(summary: str, columns: Sequence[str] = (), rows: Sequence[Mapping[str, Any]] = ()) -> str:
    parts = [f'<pre style="white-space: pre-wrap">{escape(summary)}</pre>'] if summary else []
    if columns:
        body = "".join(_html_row("td", row) for row in _cells(columns, rows))
        parts.append(f"<table><thead>{_html_row('th', columns)}</thead><tbody>{body}</tbody></table>")
        parts.append(f"<p>{min(len(rows), _SHOWN_ROWS)} of {counted(len(rows), 'row')}</p>")
    # Without these classes, Jupyter sets what stands between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _cells(columns: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> list[list[str]]:
    return [[_text(row.get(name)) for name in columns] for row in rows[:_SHOWN_ROWS]]


def _text(cell: object) -> str:
    return "" if cell is None else f"{cell:.4f}" if isinstance(cell, float) else str(cell)


def _shortened(text: str) -> str:
    return _CONTROL.sub(" ", text if len(text) <= _CELL_WIDTH else f"{text[: _CELL_WIDTH - 1]}…")


def _html_row(tag: str, cells: Sequence[str]) -> str:
    opening = f'<{tag} dir="auto" style="text-align: start">'
    return f"<tr>{''.join(f'{opening}{escape(cell)}</{tag}>' for cell in cells)}</tr>"
