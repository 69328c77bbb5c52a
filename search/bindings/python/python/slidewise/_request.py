"""Keyword options, as the library's settings."""

from __future__ import annotations

import datetime
import difflib
import json
import os
import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias

from . import _native
from ._errors import InputError, SearchWarning, StoppedError
from ._progress import Listener, Progress
from ._text import Board, as_text, board_text

Option: TypeAlias = "Board | float | datetime.timedelta | threading.Event | None"

_CATALOGUE = json.loads(_native.catalogue())
# `moves` is an argument of `verify` and `shorten`, so that option has its record field's name.
_SETTINGS = {
    "move_style" if setting["name"] == "moves" else setting["name"]: setting
    for setting in _CATALOGUE["options"]
}

OPTIONS: Mapping[str, str] = {
    name: setting["help"] + (f" ({', '.join(setting['values'])})" if setting["values"] else "")
    for name, setting in _SETTINGS.items()
}
FIXTURES: Mapping[str, str] = dict(_CATALOGUE["fixtures"])

# What a function takes: groups of options, and single ones.
EVERY_OPTION = ("input", "search", "limits", "output")
NO_STRATEGY = ("input", "metric", "limits", "output")


@contextmanager
def request(
    options: Mapping[str, Option],
    progress: Progress = False,
    takes: tuple[str, ...] = EVERY_OPTION,
) -> Iterator[_native.Request]:
    """The request of one call. At its end the progress is cleared, and notes become warnings."""
    chosen = {name: value for name, value in options.items() if value is not None}
    cancel: object = chosen.pop("cancel", threading.Event())
    is_set = getattr(cancel, "is_set", None)
    if not callable(is_set):
        raise InputError(f"`cancel` is a `threading.Event`, not {cancel!r:.60}")

    def check() -> None:
        if is_set():
            raise StoppedError("it was cancelled")

    given = [_setting(name, value, takes) for name, value in chosen.items()]
    check()
    listener = Listener(progress)
    try:
        yield (call := _native.Request(given, listener, check))
    finally:
        listener.close()
    for note in call.notes() + listener.notes:
        warnings.warn(note, SearchWarning, stacklevel=4)


def _setting(name: str, value: Option, takes: tuple[str, ...]) -> tuple[str, str]:
    known = [key for key, setting in _SETTINGS.items() if key in takes or setting["group"] in takes]
    if name not in known:
        fault = "does not apply here" if name in _SETTINGS else "is unknown"
        near = difflib.get_close_matches(name, known, n=1) if name not in _SETTINGS else []
        advice = f"did you mean `{near[0]}`?" if near else f"there are {', '.join(known)}"
        raise InputError(f"the option `{name}` {fault}; {advice}")
    return _SETTINGS[name]["name"], _value_text(name, value).encode(errors="replace").decode()


def _value_text(name: str, value: object) -> str:
    if isinstance(value, os.PathLike):
        return board_text(value)[0].decode("utf-8-sig", errors="replace")
    if name == "goal":
        # Of a `Puzzle`, the board is meant and not its own goal.
        return as_text(getattr(value, "board", value))
    if isinstance(value, datetime.timedelta):
        value = value.total_seconds()
    if isinstance(value, float):
        return f"{value:.9f}".rstrip("0").rstrip(".")
    return str(value)
