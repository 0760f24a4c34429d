"""What the pages call a team, and whoever a submission is from."""

from course_utils.classroom.assignment import Student


def team_called(name: str) -> str:
    """Many a team has the word in its name already.

    >>> team_called("Red"), team_called("Group 4")
    ('Team Red', 'Group 4')
    """
    return name if name.casefold().startswith(("team", "group")) else f"Team {name}"


def author(student: Student) -> str:
    return (
        team_called(student.team) if student.team else f"{student.name} ({student.id})"
    )
