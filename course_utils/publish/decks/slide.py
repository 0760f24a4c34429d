"""One slide, ready for the template."""

from dataclasses import dataclass

from course_utils.publish.figures import Picture

# A figure as wide as this goes above its words. One as tall as this takes the slide's
# whole height, and has the headline beside it.
_WIDE, _TALL = 2.05, 1.42


@dataclass
class Slide:
    """All but `section`, the lesson's heading that it belongs under, is HTML."""

    body: str = ""
    headline: str = ""
    section: str = ""
    picture: Picture | None = None
    notes: str = ""
    is_question: bool = False

    @property
    def layout(self) -> str:
        """A class in deck.css."""
        if not self.picture:
            return "words" if self.headline else "cells"
        if self.picture.aspect < _TALL:
            return "tall"
        wide = self.picture.aspect > _WIDE and not self.picture.is_widget
        return "wide" if wide else "beside"
