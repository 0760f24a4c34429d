"""Old names that are subclasses: lesson 08 of 0.2.0 finds its rows by `__name__`."""

from course_utils.mitigation import MetaFairAdapter, PrejudiceRemoverAdapter


class PrejudicePenalty(PrejudiceRemoverAdapter): ...


class MetaFair(MetaFairAdapter): ...
