"""The glossary's wide tables as lists of terms, which fit any screen."""

import re

from bs4 import BeautifulSoup, Tag

PAGE = "notebooks/glossary"
_NEEDS_NO_LABEL = "Meaning"


def as_lists(body: BeautifulSoup) -> None:
    for table in body.select("table"):
        _, *labels = (cell.get_text() for cell in table.select("thead th"))
        terms = body.new_tag("dl", attrs={"class": "fc-terms"})
        for row in table.select("tbody tr"):
            name, *cells = row.select("td")
            anchor = "-".join(["term", *re.findall(r"\w+", name.get_text().lower())])
            entry = body.new_tag("div", id=anchor)
            entry.append(_renamed(name, "dt"))
            for label, cell in zip(labels, cells, strict=True):
                if cell.get_text(strip=True):
                    entry.append(_renamed(cell, "dd"))
                    if label != _NEEDS_NO_LABEL:
                        cell.insert(0, body.new_tag("small", string=f"{label}: "))
            terms.append(entry)
        (table.find_parent(class_="table-wrapper") or table).replace_with(terms)


def _renamed(cell: Tag, name: str) -> Tag:
    cell.name, cell.attrs = name, {}
    for paragraph in cell.select("p"):
        paragraph.unwrap()
    return cell
