"""The flag that stands for each Python keyword, for messages that name a fix."""

_OTHER_NAME = {"sensitive_features": "group", "sample_weight": "weight"}
_ALSO_NEEDS = {"threshold": " (and --score in place of --prediction)"}


def as_flag(keyword: str, value: object) -> str:
    """Spell a keyword and its value as they are typed on the command line.

    >>> as_flag("late_penalty", 10), as_flag("unconfined", True)
    ('--late-penalty 10', '--unconfined')
    """
    flag = "--" + _OTHER_NAME.get(keyword, keyword).replace("_", "-")
    typed = flag if value is None or value is True else f"{flag} {value}"
    return typed + _ALSO_NEEDS.get(keyword, "")
