"""Models that several lessons share."""

from course_utils.models.baseline import logistic_baseline, preprocessor

__all__ = ["logistic_baseline", "preprocessor"]
