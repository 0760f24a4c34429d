"""How a lesson's kernel hands its drawings to `faircourse build`."""

import os

# The build sets this in the kernel's environment. A learner's run records nothing.
SWITCH = "FAIRCOURSE_RECORD"
DRAWING = "application/vnd.faircourse.drawing+json"


def is_on() -> bool:
    return bool(os.environ.get(SWITCH))
