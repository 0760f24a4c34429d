"""Slides from a deck that was written for its lesson."""

from pathlib import Path

from nbformat import NotebookNode

from course_utils.common.errors import InputError
from course_utils.publish.decks import drift
from course_utils.publish.decks.script import Draft, read_drafts
from course_utils.publish.decks.slide import Slide
from course_utils.publish.figures import Figures
from course_utils.publish.markup import markdown, with_marks_attached


def written_slides(path: Path, notebook: NotebookNode, figures: Figures) -> list[Slide]:
    drafts = read_drafts(path)
    if faults := "\n".join(drift.faults(drafts, notebook)):
        raise InputError(f"Nothing was published. Mend these and run again:\n{faults}")

    def slide(draft: Draft) -> Slide:
        drawn = drift.figures_for(draft, notebook)
        return Slide(
            headline=markdown().renderInline(draft.headline),
            section=draft.sources[0].replace("`", ""),
            picture=figures.picture(*drawn[0]) if drawn else None,
            body=with_marks_attached(markdown().render("\n".join(draft.body))),
            notes=markdown().render("\n".join(draft.notes)),
            is_question=draft.is_question,
        )

    return list(map(slide, drafts))
