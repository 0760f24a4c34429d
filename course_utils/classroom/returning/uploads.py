"""Everyone's feedback in one zip, named as Moodle or Canvas takes it back."""

import io
import zipfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from course_utils.classroom.assignment import Student
from course_utils.classroom.collecting.files import named_as_notebook
from course_utils.classroom.collecting.inbox import Inbox
from course_utils.classroom.marking.scorecards import Scorecard
from course_utils.classroom.returning.addresses import Address, in_canvas, in_moodle
from course_utils.common.files import write_atomically
from course_utils.common.wording import listing

Page = Callable[[Scorecard], str]

_WHY = {
    "Moodle": "neither the download nor the roster has a number that reaches them.",
    "Canvas": "it attaches feedback only to their own notebook, or their group's.",
}


def write_uploads(
    cards: Sequence[Scorecard],
    leads: Mapping[str, Student],
    inbox: Inbox,
    page: Page,
    out: Path,
) -> list[str]:
    """Write a zip for each platform that work came from, and return any warnings."""
    received = {
        id: [file for batch in inbox.batches[lead.id] for file in batch.files]
        for id, lead in leads.items()
    }
    platforms = {file.platform for files in received.values() for file in files}
    submissions = [card.submission for card in cards]
    warnings = []
    for platform, find in (("Moodle", in_moodle), ("Canvas", in_canvas)):
        if platform in platforms:
            path = out / f"feedback_{platform.lower()}.zip"
            addresses = find(submissions, received)
            write_atomically(path, _zipped(_entries(cards, addresses, page)))
            warnings += _shortfalls(cards, addresses, path.name, _WHY[platform])
    return warnings


def _entries(
    cards: Sequence[Scorecard], addresses: Mapping[str, Address], page: Page
) -> dict[str, str]:
    entries = {}
    for card in cards:
        address = addresses.get(card.submission.student.id)
        if address and address.name not in entries:
            html = page(card.of_team or card if address.shared else card)
            is_notebook = named_as_notebook(address.name)
            entries[address.name] = _as_notebook(html) if is_notebook else html
    return entries


def _shortfalls(
    cards: Sequence[Scorecard], addresses: Mapping[str, Address], name: str, why: str
) -> list[str]:
    """Name those who need their page sent some other way."""
    left_out, changed = [], []
    for card in cards:
        student = card.submission.student
        if not (address := addresses.get(student.id)):
            left_out += [student.name] if card.total is not None else []
        elif address.shared and card.differs_from_team:
            changed.append(student.name)
    where = "Their pages are in the folder feedback."
    warnings = []
    if left_out:
        warnings.append(f"{name} leaves out {listing(left_out)}: {why} {where}")
    if changed:
        warnings.append(
            f"A whole team reads its page in {name}, so that does not tell "
            f"{listing(changed)} why their own marks changed. {where}"
        )
    return warnings


def _as_notebook(html: str) -> str:
    """Canvas gives feedback the name of the upload, so it must open as that file."""
    body = html.partition("<main>")[2].rpartition("</main>")[0]
    shown = new_output("display_data", {"text/html": body})
    cell = new_code_cell("# Your feedback is below. Do not run this.", outputs=[shown])
    cell.id = "feedback"
    return str(nbformat.writes(new_notebook(cells=[cell])))


def _zipped(entries: Mapping[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in entries.items():
            archive.writestr(name, text)
    return buffer.getvalue()
