"""An audit as it appears in a terminal and in a notebook."""

import textwrap
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import pandas as pd

WIDTH = 80


class Section(NamedTuple):
    """One attribute: its estimates as text, and a heading and finding per gap."""

    attribute: str
    rates: pd.DataFrame
    conclusions: list[tuple[str, str]]


def as_text(preamble: str, sections: list[Section], warnings: Sequence[str]) -> str:
    lines = [_wrap(preamble)]
    for attribute, table, conclusions in sections:
        lines += ["", _printable(attribute), "=" * len(attribute)]
        for title, rates in table.items():
            lines += ["", title.capitalize(), *_aligned(rates)]
        lines.append("")
        for heading, finding in conclusions:
            lines += [_printable(heading), _wrap(finding, indent="  ")]
    for warning in warnings:
        lines += ["", _wrap(f"Warning: {warning}")]
    return "\n".join(lines)


def as_html(preamble: str, sections: list[Section], warnings: Sequence[str]) -> str:
    parts = [f"<p>{escape(preamble)}</p>"]
    for _, table, conclusions in sections:
        parts.append(table.to_html())
        items = "".join(
            f"<li><b>{escape(heading)}.</b> {escape(finding)}</li>"
            for heading, finding in conclusions
        )
        parts.append(f"<ul>{items}</ul>")
    parts += [f"<p><b>Warning:</b> {escape(each)}</p>" for each in warnings]
    # The classes stop MathJax reading "$20k to $40k" as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _aligned(rates: pd.Series) -> list[str]:
    """Line up one rate's rows on the equals sign."""
    names = [_printable(group) for group in rates.index]
    cells = [cell.rpartition("= ") for cell in rates]
    name_width = max(map(len, names))
    count_width = max(len(counts) for counts, _, _ in cells)
    return [
        f"  {name:<{name_width}}  {counts:>{count_width}}{equals}{share}"
        for name, (counts, equals, share) in zip(names, cells, strict=True)
    ]


def _wrap(text: str, indent: str = "") -> str:
    return textwrap.fill(
        _printable(text), WIDTH, initial_indent=indent, subsequent_indent=indent
    )


def _printable(text: str) -> str:
    """Keep a line break or a control code in a name from acting on the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)
