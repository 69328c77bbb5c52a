"""Boards as NumPy arrays. It is imported on first use, so that the command starts without NumPy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError


def integers(data: bytes | bytearray) -> NDArray[np.int32]:
    return np.frombuffer(data, np.int32).copy()


def boards(numbers: Any, rows: int, cols: int, labels: Sequence[str] | None) -> NDArray[Any]:
    """Cell numbers as an array of N × rows × cols, which holds the labels if there are any."""
    cells = np.asarray(numbers, np.int64).reshape(-1, rows, cols)
    return labelled(cells, labels) if labels else cells


def labelled(places: NDArray[Any], labels: Sequence[str]) -> NDArray[np.str_]:
    return np.array(labels, str).take(places)


def rows(given: Any) -> Any:
    """A table or array as a sequence of its rows. Iterating a DataFrame would give its columns."""
    if isinstance(given, Sequence) or not hasattr(given, "__array__") or hasattr(given, "_json"):
        return given
    array = np.asarray(given)
    if array.ndim == 2 and array.shape[1] == 1:
        # A table of one column has a whole board in each cell.
        return [str(cell) if isinstance(cell, int) else cell for cell in array[:, 0].tolist()]
    if array.ndim < 2 or array.dtype.kind in "iuf":
        return array
    # Nullable, mixed and text columns hold objects, which may be tiles all the same.
    try:
        tiles = array.astype(np.float64)
    except (TypeError, ValueError):
        return array
    # Longer digit strings, as in "120", may be the rows of a board.
    is_tiles = ((tiles >= 0) & (tiles < np.prod(array.shape[1:]))).all()
    return tiles.astype(np.int64) if is_tiles and (tiles % 1 == 0).all() else array


def numeric(given: object) -> NDArray[Any] | None:
    """An array, or lists of numbers, as an array. Anything else gives None."""
    if isinstance(given, Sequence):
        if not given or isinstance(given[0], str | bytes) or hasattr(given[0], "_json"):
            return None
    elif not hasattr(given, "__array__"):
        return None
    try:
        array = np.asarray(given)
    except ValueError:  # The boards differ in size.
        return None
    return array if array.dtype.kind in "iuf" else None


def tile_bytes(array: NDArray[Any]) -> tuple[bytes, int]:
    """An array of tile boards as 32-bit numbers, and the cells of each board."""
    if array.ndim not in (2, 3):
        raise InputError(
            f"boards are an array of N × cells or N × rows × cols, not of shape {array.shape}"
        )
    with np.errstate(invalid="ignore"):
        tiles = array.astype(np.uint32)
    if len(wrong := np.argwhere(tiles != array)):
        place = tuple(wrong[0])
        raise InputError(f"boards[{place[0]}]: {array[place]} is no tile; the blank is 0")
    return tiles.tobytes(), int(np.prod(array.shape[1:]))


def heuristic_values(answer: Any, count: int, name: str) -> list[float]:
    """What a heuristic returned, as one number a board."""
    try:
        # A tensor's `tolist` works on any device, and with gradients.
        values = np.array(answer.tolist() if hasattr(answer, "tolist") else answer).ravel()
    except ValueError:
        values = np.array([None])
    if values.dtype.kind not in "biuf" or len(values) != count or np.isnan(values).any():
        wanted = "a number" if count == 1 else f"{count} numbers, one a board"
        raise InputError(f"the heuristic {name} must return {wanted}, not {answer!r:.80}")
    return [float(value) for value in values.tolist()]
