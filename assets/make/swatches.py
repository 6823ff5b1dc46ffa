"""One skin of plain colours, which small models share."""

import numpy as np

from canvas import SIZE, Colour, Field, Tile, X, Y, box, lines, rows
from model import Mapping, Model

CELL = 16  # pixels
RIBS, DOORS = 72, 100  # the tops of two bands, which show a container's side and its end
COLOURS: dict[str, Colour] = {
    "white": (236, 236, 232), "cream": (224, 212, 184), "zinc": (168, 172, 176),
    "grey": (122, 126, 130), "iron": (58, 62, 66), "black": (28, 28, 30),
    "stone": (186, 180, 166), "glass": (36, 50, 62),
    "pine": (192, 156, 106), "oak": (146, 104, 66), "walnut": (92, 66, 46),
    "soil": (72, 56, 42), "clay": (172, 98, 66), "brick": (140, 76, 58),
    "rust": (124, 50, 38), "pane": (170, 200, 196),
    "red": (196, 46, 40), "orange": (226, 124, 36), "yellow": (230, 186, 52),
    "lime": (132, 166, 64), "green": (62, 104, 58), "teal": (52, 124, 132),
    "blue": (48, 92, 160), "navy": (34, 48, 80),
    "sage": (116, 148, 122), "headlamp": (255, 244, 214),
}
GLASSY = ("glass", "pane")


def corner(name: str) -> tuple[int, int]:
    row, column = divmod(list(COLOURS).index(name), SIZE // CELL)
    return column * CELL, row * CELL


def skin() -> Tile:
    """Each swatch darkens downwards."""
    tile = Tile("swatches", COLOURS["grey"])
    for name, colour in COLOURS.items():
        left, top = corner(name)
        tile.paint(box(left, top, left + CELL, top + CELL), colour, name in GLASSY)
    tile.shade(-0.3 * (Y % CELL / CELL) ** 3).paint(rows(64, SIZE), (226, 226, 226))
    tile.shade(0.13 * np.sin(X * 2 * np.pi / 6) * box(4, RIBS + 3, 124, DOORS - 2))
    tile.shade(-0.4 * rows(DOORS, SIZE) * (lines(X, 24, 2, 3) + 0.3 * lines(Y, 6)))
    return tile.shade(-0.25 * lines(Y, DOORS - RIBS, 4, RIBS - 2) * rows(64, SIZE))


def swatch(name: str, height: float = 0) -> Mapping:
    """It darkens from `height` to the ground."""
    left, top = corner(name)

    def mapping(points: Field) -> Field:
        up = np.clip(points[:, 1] / height, 0, 1) if height else 0 * points[:, 1] + 1
        return np.column_stack([0 * up + left + CELL / 2, top + CELL * (0.85 - 0.6 * up)])
    return mapping


def both_sides(model: Model, corners: Field, mapping: Mapping, finish: str = "plain") -> None:
    model.face(corners, mapping, finish)
    model.face(corners[::-1], mapping, finish)


def swatched() -> Model:
    return Model(skin())


TEXTURES = {"swatches": skin}
