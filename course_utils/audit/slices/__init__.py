"""Search combinations of columns for the subgroups that a model serves worse."""

from course_utils.audit.slices.finding import find_slices
from course_utils.audit.slices.result import Slice, Slices

__all__ = ["Slice", "Slices", "find_slices"]
