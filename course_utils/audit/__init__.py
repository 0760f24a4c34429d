"""Audit any model by group: an estimate for each, then gaps, all with intervals."""

from course_utils.audit.decisions import audit
from course_utils.audit.multiclass import ClassAudit, audit_classes
from course_utils.audit.nyc144 import audit_nyc_144
from course_utils.audit.planning import people_needed
from course_utils.audit.rankings import audit_ranking
from course_utils.audit.regression import audit_regression
from course_utils.audit.result import Audit
from course_utils.audit.scores import ScoreAudit, audit_scores
from course_utils.audit.slices import Slices, find_slices

__all__ = [
    "Audit",
    "ClassAudit",
    "ScoreAudit",
    "Slices",
    "audit",
    "audit_classes",
    "audit_nyc_144",
    "audit_ranking",
    "audit_regression",
    "audit_scores",
    "find_slices",
    "people_needed",
]
