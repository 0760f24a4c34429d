"""The one error that the command line reports without a traceback."""

__all__ = ["InputError"]


class InputError(ValueError):
    """Something the user gave cannot be used. The message names cause and fix."""
