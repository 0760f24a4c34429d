"""Looking up a name that the user gave, with an error that lists the choices."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from course_utils.common.errors import InputError
from course_utils.common.wording import unknown

T = TypeVar("T")


def check_choice(setting: str, name: object, options: Collection[object]) -> None:
    if name not in options:
        raise InputError(unknown(setting, name, options))


def choose(setting: str, name: str, options: Mapping[str, T]) -> T:
    check_choice(setting, name, options)
    return options[name]
