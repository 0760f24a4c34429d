"""The marks that a lecturer types over ours in gradebook.csv."""

from pathlib import Path

from course_utils.classroom.assignment import Assignment
from course_utils.classroom.marking.marks import read_points
from course_utils.common import stores
from course_utils.common.files import write_atomically
from course_utils.tables import read_table

GRADEBOOK = "gradebook.csv"
MEMORY = Path("records", "gradebook.json")  # what we wrote, and what was typed over it

Points = dict[str, dict[str, float | None]]  # by student id, then exercise id


def marks_by_hand(assignment: Assignment, out: Path) -> Points:
    """Return, by student and exercise, every mark that was typed over one of ours.

    They are remembered from run to run. Emptying a cell gives it back to the grader.
    """
    memory = stores.load(out / MEMORY)
    by_hand: Points = memory.get("by_hand", {})
    path = out / GRADEBOOK
    if not path.exists():
        return by_hand
    raw = path.read_bytes()
    version = stores.digest(raw.hex())
    if version in memory.get("files", ()):
        return by_hand
    # Whatever else was added to the file, such as a column of notes, is kept here.
    write_atomically(out / "records" / "edited" / f"gradebook.{version[:8]}.csv", raw)
    columns = {f"ex_{id}": exercise for id, exercise in assignment.exercises.items()}
    for number, row in read_table(path, columns=["id", *columns]).iterrows():
        if not row["id"]:
            continue
        student = assignment.find(row["id"], f"{path}, row {number}").id
        ours = [cells.get(student, {}) for cells in memory.get("cells", ())]
        for column, exercise in columns.items():
            where = f"{path}, row {number}, {column}"
            typed = read_points(row[column], exercise.points, where)
            if all(typed != cells.get(exercise.id) for cells in ours):
                by_hand.setdefault(student, {})[exercise.id] = typed
    stores.save(out / MEMORY, memory | {"by_hand": by_hand})
    return by_hand
