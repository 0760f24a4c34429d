"""Whose each file is, and which platform named it, from the download as a whole."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from course_utils.classroom.assignment import Student
from course_utils.classroom.collecting.files import (
    File,
    named_as_notebook,
    within_limits,
)
from course_utils.lms import UploadName, canvas, gradescope, moodle

_DATED = re.compile(r"_(19|20)\d\d_1?\d_[0-3]?\d(?!\d)")  # as in copy_2027_11_5.ipynb


@dataclass(frozen=True)
class Arrival:
    """A file, and its `path` among its owner's.

    Files of one `parcel` were handed in together. A `stranger` is a name that the
    platform gave and the roster does not have, such as a group's.
    """

    file: File
    path: str
    parcel: str
    owner: Student | None = None
    upload: UploadName | None = None
    dated: bool = True
    stranger: str = ""


def sort_out(files: Sequence[File], students: Sequence[Student]) -> list[Arrival]:
    """Find each file's owner: by its folder or name, before the id in its metadata."""
    roster = _Roster(students)
    arrivals = [_placed(file, roster, from_canvas=True) for file in files]
    if not _is_from_canvas(arrivals, roster):
        arrivals = [_placed(file, roster, from_canvas=False) for file in files]
    uploads = [one.upload for one in arrivals if one.upload and not one.owner]
    blind = moodle.hides_names([one for one in uploads if one.platform == "Moodle"])

    parcels: dict[str, list[Arrival]] = defaultdict(list)
    with_notebook = {one.parcel for one in arrivals if named_as_notebook(one.path)}
    for one in arrivals:
        if not one.owner:
            # The dates in a platform's download are those of the downloading.
            one = replace(one, dated=not uploads)
        if not (one.owner or one.upload):
            one = _beside_a_notebook(one, with_notebook)
        parcels[one.parcel].append(one)
    return [one for parcel in parcels.values() for one in _owned(parcel, roster, blind)]


def _placed(file: File, roster: "_Roster", *, from_canvas: bool) -> Arrival:
    """Go by the outermost name that means something: the student chose the rest."""
    parts = file.name.split("/")
    for at, part in enumerate(parts):
        parcel, rest = "/".join(parts[:at]), parts[at + 1 :]
        if rest and (owner := roster.only("folder", part)):
            inside = Arrival(file, _path(rest), f"{parcel}/{part}", owner)
            upload = _upload_named(rest[0], from_canvas=True)
            if upload and (not upload.name or is_called(owner, upload.name)):
                # A lecturer moved it here from a download.
                path = _path([upload.own, *rest[1:]])
                return replace(inside, path=path, upload=upload, dated=False)
            return inside
        if upload := _upload_named(part, from_canvas):
            parcel += f"/{upload.name}/{upload.lms_id}/{upload.late}"
            return Arrival(file, _path([upload.own, *rest]), parcel, upload=upload)
    zips = [at for at, part in enumerate(parts[:-1]) if part.lower().endswith(".zip")]
    cut = zips[0] + 1 if zips else len(parts) - 1
    return Arrival(file, _path(parts[cut:]), "/".join(parts[:cut]))


def _upload_named(part: str, from_canvas: bool) -> UploadName | None:
    in_canvas = from_canvas and not _DATED.search(part[: part.find("_") + 12])
    return (
        (canvas.upload_named(part) if in_canvas else None)
        or moodle.upload_named(part)
        or gradescope.upload_named(part)
    )


def _path(parts: Sequence[str]) -> str:
    """A path that stays in its folder, with each zip unpacked where it lies."""
    folders = [one for one in parts[:-1] if not one.lower().endswith(".zip")]
    kept = [one for one in (*folders, parts[-1]) if one not in ("", ".", "..")]
    return "/".join(kept).replace(":", "_")  # on Windows that would name a drive


def _is_from_canvas(arrivals: Sequence[Arrival], roster: "_Roster") -> bool:
    """Whether most names have Canvas's form, or some are known to be Canvas's."""
    loose = [one.upload for one in arrivals if not one.owner]
    alike = [one for one in loose if one and one.platform == "Canvas"]
    return 2 * len(alike) > len(loose) or any(
        not one.name or roster.only("name", one.name) for one in alike
    )


def _beside_a_notebook(one: Arrival, with_notebook: set[str]) -> Arrival:
    """Put a file such as data/loans.csv in the parcel of the notebook above it."""
    parcel, path = one.parcel, one.path
    while parcel and parcel not in with_notebook:
        parcel, _, folder = parcel.rpartition("/")
        path = _path([folder, path])
    return replace(one, parcel=parcel, path=path) if parcel in with_notebook else one


def _owned(parcel: list[Arrival], roster: "_Roster", blind: bool) -> Iterator[Arrival]:
    first = parcel[0]
    if first.owner:
        yield from parcel
    elif upload := first.upload:
        claims = (file.claimed_id for file in within_limits(one.file for one in parcel))
        owner = roster.uploader(upload, next(filter(None, claims), None), blind)
        is_known = blind or not (owner and upload.name) or roster.fits(owner, upload)
        stranger = "" if is_known else upload.name
        yield from (replace(one, owner=owner, stranger=stranger) for one in parcel)
    else:
        owners = [roster.author(one) for one in parcel]
        authors = {
            owner
            for one, owner in zip(parcel, owners, strict=True)
            if named_as_notebook(one.path)
        }
        sole = authors.pop() if len(authors) == 1 else None
        for one, owner in zip(parcel, owners, strict=True):
            yield replace(one, owner=owner or sole)


class _Roster:
    """The students, by each thing that a file's name or metadata may call them."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._index: dict[tuple[str, str], set[Student]] = defaultdict(set)
        for one in students:
            runs = _run_together(one.name)
            keys = [("folder", one.folder), ("folder", one.id), ("id", one.id)]
            for key in [*keys, ("lms", one.lms_id), *(("name", run) for run in runs)]:
                self._index[key].add(one)
        self._teams = {
            "".join(plain_letters(one.team)): one for one in students if one.team
        }

    def only(self, kind: str, clue: object, claim: object = None) -> Student | None:
        """The one student whom a clue fits. A claim tells namesakes apart."""
        found = self._called(kind, str(clue)) if clue else set()
        if len(found) > 1:
            found = {one for one in found if one.id == claim}
        return next(iter(found)) if len(found) == 1 else None

    def fits(self, student: Student, upload: UploadName) -> bool:
        by_number = upload.platform == "Canvas" and upload.lms_id == student.lms_id
        team = self._in_team(upload.name)
        by_team = team is not None and team.team == student.team
        return by_number or by_team or is_called(student, upload.name)

    def uploader(
        self, upload: UploadName, claim: object, blind: bool
    ) -> Student | None:
        numbered = self.only("lms", upload.lms_id, claim)
        # In Moodle a group's number can equal a participant's.
        if numbered and (blind or self.fits(numbered, upload)):
            return numbered
        return (
            self.only("name", upload.name, claim)
            or self._in_team(upload.name)
            or self.only("id", claim)
            or self.only("id", upload.platform == "Canvas" and upload.lms_id)
        )

    def author(self, one: Arrival) -> Student | None:
        """By a loose file's metadata, or the id that starts its name or its zip's."""
        names = map(posixpath.basename, (one.path, one.parcel))
        starts = (self.only("folder", re.split(r"[_.]", name)[0]) for name in names)
        claim = one.file.claimed_id
        claimed = self.only("id", claim) or self._in_team(str(claim or ""))
        return claimed or next(filter(None, starts), None)

    def _in_team(self, name: str) -> Student | None:
        """A member of the team that a platform's group is named after."""
        letters = "".join(plain_letters(name))
        return self._teams.get(letters) if letters else None

    def _called(self, kind: str, clue: str) -> set[Student]:
        key = "".join(plain_letters(clue)) if kind == "name" else clue
        return self._index.get((kind, key), set())


def is_called(student: Student, name: str) -> bool:
    """Whether a name that a platform gave to an upload is this student's."""
    own, given = set(plain_letters(student.name)), plain_letters(name)
    as_one_word = "".join(given) in _run_together(student.name)
    return as_one_word or bool(own and own <= set(given))


def _run_together(name: str) -> set[str]:
    """A file name may run the words together, with the surname first."""
    words = plain_letters(name)
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}


def plain_letters(name: str) -> list[str]:
    """A name's words without accents or case, as file names tend to have them.

    >>> plain_letters("Müller, Zoë")
    ['muller', 'zoe']
    """
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(c for c in decomposed if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare)
