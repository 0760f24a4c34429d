"""An audit as it appears in a terminal and in a notebook."""

import textwrap
from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

import pandas as pd

from course_utils.audit.findings import title
from course_utils.audit.rates import COMPARED_RATES, RATES
from course_utils.common.wording import counted

if TYPE_CHECKING:
    from course_utils.audit.result import Audit

WIDTH = 80


def preamble(result: "Audit") -> str:
    return (
        f"{counted(result.rows, 'row')}. The positive class is {result.positive!r}. "
        f"Brackets hold {100 * result.confidence:g}% intervals."
    )


def conclusions(result: "Audit", attribute: str) -> Iterator[tuple[str, str]]:
    """Yield each gap as a heading with its size, and the finding about it."""
    sizes = result.gap_table(attribute=attribute)["size"]
    for name, finding in result.findings.loc[attribute].items():
        yield f"{title(name)}: {sizes[title(name)]}", finding


def as_text(result: "Audit") -> str:
    lines = [_wrap(preamble(result))]
    for attribute in result.references:
        lines += ["", _printable(attribute), "=" * len(attribute)]
        table = result.table(attribute=attribute)
        for rate in COMPARED_RATES:
            lines += ["", f"{RATES[rate].title.capitalize()}", *_aligned(table[rate])]
        lines.append("")
        for heading, finding in conclusions(result, attribute):
            lines += [heading, _wrap(finding, indent="  ")]
    for warning in result.warnings:
        lines += ["", _wrap(f"Warning: {warning}")]
    return "\n".join(lines)


def as_html(result: "Audit") -> str:
    parts = [f"<p>{escape(preamble(result))}</p>"]
    for attribute in result.references:
        table = result.table(attribute=attribute)
        parts.append(table.rename(columns=lambda rate: RATES[rate].title).to_html())
        items = "".join(
            f"<li><b>{heading}.</b> {escape(finding)}</li>"
            for heading, finding in conclusions(result, attribute)
        )
        parts.append(f"<ul>{items}</ul>")
    parts += [f"<p><b>Warning:</b> {escape(each)}</p>" for each in result.warnings]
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
