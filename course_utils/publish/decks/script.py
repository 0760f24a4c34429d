"""Reading a written deck. docs/publishing.md has the format."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from course_utils.common.errors import InputError
from course_utils.common.text import decode

# A loosely typed "answer:" must not put the answer on the slide.
_NOTES = re.compile(r"\s*(notes|answer)\s*:\s*(.*)", re.IGNORECASE)
_MARKER = re.compile(r"^\s{0,3}(##?|@\w+)\s+")


@dataclass
class Draft:
    """A slide as it is written, in Markdown. `where` is its file and line.

    `sources` are the lesson's headings that it draws on, its own section first. The
    lesson's opening is "". `figure` is a piece of the code that draws its figure.
    """

    where: str
    headline: str
    sources: list[str]
    figure: str | None = None
    body: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_question: bool = False

    def read(self, line: str) -> None:
        command, _, argument = line.partition(" ")
        if self.notes:
            self.notes.append(line)
        elif found := _NOTES.fullmatch(line):
            self.is_question = found[1].lower() == "answer"
            self.notes.append(
                f"**Answer.** {found[2]}" if self.is_question else found[2]
            )
        elif command == "@from":
            self.sources.append(argument.strip())
        elif command == "@figure" and self.figure is None:
            self.figure = argument.strip()
        elif command.startswith("@"):
            raise InputError(
                f"{self.where}: {line!r:.50} is not understood. A slide can have "
                "`@from HEADING` lines, and one `@figure CODE`."
            )
        else:
            self.body.append(line)


def read_drafts(path: Path) -> list[Draft]:
    drafts: list[Draft] = []
    section, draft, fenced = "", None, False
    for number, line in enumerate(decode(path.read_bytes(), path).splitlines(), 1):
        line = line.rstrip() if fenced else _MARKER.sub(r"\1 ", line.rstrip())
        fenced ^= line.startswith("```")
        if draft and fenced:
            (draft.notes or draft.body).append(line)
        elif line.startswith("# "):
            section, draft = line[2:].strip(), None
        elif line.startswith("## "):
            draft = Draft(f"{path}:{number}", line[3:].strip(), [section])
            drafts.append(draft)
        elif draft:
            draft.read(line)
        elif line:
            raise InputError(
                f"{path}:{number}: this is on no slide. Put a `## Headline` above it."
            )
    if fenced:
        raise InputError(f"{path} ends inside code. Close its last ``` block.")
    if not drafts:
        raise InputError(f"{path} has no slides. Start a slide with `## Headline`.")
    return drafts
