"""Import strings, by which the registries load each game only when it is first used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def load(import_string: str) -> Any:
    module, _, name = import_string.partition(":")
    return getattr(import_module(module), name)


def later(import_string: str) -> Callable[..., Any]:
    """A function that is imported when it is first called."""
    return lambda *arguments, **options: load(import_string)(*arguments, **options)
