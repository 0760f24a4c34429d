"""How long each lesson's widget takes to follow a slider.

python benchmarks/widgets.py [NN...]

Each lesson runs up to its widget. Then every slider sweeps its range, and each
move is timed from the new value to the picture that is ready for the browser. The
first row redraws empty axes, which shows how fast the machine is at the moment.
"""

import contextlib
import io
import statistics
import sys
import time
from collections.abc import Iterator
from typing import Any

import ipywidgets
import numpy as np

from course_utils.common import content
from course_utils.course.course_file import shipped_course
from course_utils.course.notebooks import read_notebook

EMPTY_AXES = """
from course_utils.plots import new_figure
from course_utils.plots.widgets import explore, slider

sliders = {"unused": slider("Unused", 0, 0, 1, 0.1)}
explore(lambda unused: new_figure(margins={"top": 0.9})[0], sliders, alt="")
"""


def sliders_after(sources: list[str]) -> list[ipywidgets.ValueWidget]:
    """Run a lesson's cells. The last names its controls `sliders`."""
    variables: dict[str, Any] = {"__name__": "lesson"}
    with contextlib.redirect_stdout(io.StringIO()):
        for source in sources:
            exec(source, variables)
    return list(variables["sliders"].values())


def sweep(control: ipywidgets.ValueWidget) -> Iterator[float]:
    """Yield the CPU milliseconds of each move, and end where the slider began."""
    if isinstance(control, ipywidgets.SelectionSlider):
        stops = control.options
    else:
        stops = np.arange(control.min, control.max + control.step / 2, control.step)
    for value in [*stops[:: max(len(stops) // 10, 1)], control.value]:
        if value != control.value:
            start = time.process_time()
            control.value = value
            yield 1000 * (time.process_time() - start)


def report(name: str, controls: list[ipywidgets.ValueWidget]) -> None:
    times = [ms for control in controls for ms in sweep(control)]
    median, slowest = statistics.median(times), max(times)
    print(f"| {name} | {len(times)} | {median:.0f} | {slowest:.0f} |", flush=True)


def main(numbers: list[str]) -> None:
    print("| Widget | Moves | Median CPU ms | Slowest CPU ms |\n|---|--:|--:|--:|")
    report("empty axes", sliders_after([EMPTY_AXES]))
    for lesson in shipped_course().lessons:
        if numbers and lesson.number not in numbers:
            continue
        cells = read_notebook(content.NOTEBOOKS / lesson.filename).cells
        sources = [cell.source for cell in cells if cell.cell_type == "code"]
        for last in (n for n, source in enumerate(sources) if "explore(" in source):
            report(lesson.stem, sliders_after(sources[: last + 1]))


if __name__ == "__main__":
    main(sys.argv[1:])
