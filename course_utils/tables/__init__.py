"""Turn a file or an array-like into clean columns of classes, groups or numbers."""

from course_utils.common.notes import InputWarning
from course_utils.tables.predictions import read_predictions
from course_utils.tables.reading import read_table

__all__ = ["InputWarning", "read_predictions", "read_table"]
