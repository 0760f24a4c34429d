"""Running someone's cells in another process, within limits of time and memory.

A `Session` drives a worker through a `Kernel`, which `spawn` or a `Launcher` starts.
Nothing here knows of exercises: a caller hands in the function to run beside the cells.
"""

# Set in every worker. `check()` sees it, and leaves the judging to the parent process.
JUDGED_OUTSIDE = "FAIRCOURSE_JUDGED_OUTSIDE"
WORKER_VARIABLES = {JUDGED_OUTSIDE: "1", "MPLBACKEND": "agg"}
