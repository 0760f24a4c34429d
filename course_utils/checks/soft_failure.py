"""Failing a notebook cell without stopping the notebook."""


class CheckFailed(AssertionError):
    """Shown as its message alone: IPython asks `_render_traceback_` for the lines."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def fail_softly(message: str) -> None:
    """Give the running cell an error output, but let it finish normally.

    nbval fails any cell with an error output, while JupyterLab's Run All stops
    only when the kernel replies that the cell raised. Outside IPython, raise.
    """
    from IPython import get_ipython

    shell = get_ipython()
    if shell is None:
        raise CheckFailed(message)
    shell.showtraceback((CheckFailed, CheckFailed(message), None))
