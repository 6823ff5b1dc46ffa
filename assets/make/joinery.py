"""What facades are made of: glazed openings, ledges, railings and shops."""

from copy import deepcopy
from typing import NamedTuple

import numpy as np

from canvas import (SIZE, Colour, Field, Tile, X, Y, blurred, box, columns, lines, moved, oval,
                    ramp, rows, wrapped)

CLEAR_GLASS = (58, 74, 88)
SHOP_GLASS = (62, 70, 74)
LETTERS = {  # five rows of three bits
    "A": "25755", "B": "65656", "D": "65556", "E": "74647", "I": "72227", "K": "55655",
    "L": "44447", "O": "75557", "R": "65655", "S": "34216", "T": "72222",
}


class Opening(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    arch: float = 0  # how much of its height is curved

    def mask(self, grown: float = 0) -> Field:
        left, top, right, bottom, arch = self
        if not arch:
            return box(left - grown, top - grown, right + grown, bottom + grown)
        head = oval((left + right) / 2, top + arch, (right - left) / 2 + grown, arch + grown)
        return head * rows(0, top + arch) + box(left - grown, top + arch, right + grown,
                                                bottom + grown)


def raised(tile: Tile, mask: Field, colour: Colour, depth: int = 2) -> Tile:
    """Something that stands out from the wall: lit on top, with a shadow below."""
    tile.shade(-0.32 * blurred(moved(mask, 0, depth), 0.6, depth / 2)).paint(mask, colour)
    return tile.shade(mask * (0.1 * (1 - moved(mask, 0, 1)) + 0.015 * tile.noise(0.7)))


def glaze(tile: Tile, opening: Opening, frame: Colour, panes: int = 1,
          transoms: tuple[float, ...] = (), glass: Colour = CLEAR_GLASS, depth: int = 3) -> Tile:
    """A window, set `depth` pixels into the wall. Transoms are at shares of its height."""
    left, top, right, bottom, _ = opening
    whole, light = opening.mask(), opening.mask(-2)
    for pane in range(1, panes):
        x = round(left + (right - left) * pane / panes)
        light = light * (1 - box(x - 1, top, x + 1, bottom))
    for share in transoms:
        y = round(top + (bottom - top) * share)
        light = light * (1 - rows(y - 1, y + 1))
    tile.paint(whole, frame).paint(light, glass, glass=True)
    tile.shade(light * (0.12 - 0.24 * ramp(Y, top, bottom)))
    if depth:
        lit = blurred(moved(whole, 0, depth), depth / 2.5, depth / 2.5)
        tile.shade(-0.5 * whole * (1 - lit))
    return tile


def room(tile: Tile, opening: Opening) -> Tile:
    """What shows behind office glass: ceiling lights, and the backs of furniture."""
    top, bottom = opening.top, opening.bottom
    inside, height = tile.glass * opening.mask(), bottom - top
    for share, length in (0.14, 26), (0.22, 16):
        strip = rows(round(top + share * height), round(top + share * height) + 2)
        tile.shade(0.6 * inside * strip * lines(X, 64, length, 32 - length / 2))
    tops = bottom - height * (0.17 + 0.09 * tile.per_piece(X // 16, 0 * Y))
    return tile.shade(-0.22 * inside * ramp(Y - tops))


def curtains(tile: Tile, opening: Opening) -> Tile:
    half = (opening.right - opening.left) / 2
    drawn = ramp(abs(X - opening.left - half) / half + 0.12 * ramp(Y, opening.top, opening.bottom),
                 0.62, 0.68)
    folds = 0.3 + 0.07 * np.sin(X * 2)
    return tile.paint(drawn * folds * tile.glass * opening.mask(), (176, 170, 156), glass=True)


def sill(tile: Tile, opening: Opening, colour: Colour) -> Tile:
    """With the streaks that rain leaves under it."""
    left, _, right, bottom, _ = opening
    below = box(left - 3, bottom, right + 3, SIZE) * ramp(Y, bottom + 26, bottom)
    tile.shade(-0.05 * below * ramp(tile.noise(1, 12), -1, 1))
    return raised(tile, box(left - 3, bottom, right + 3, bottom + 4), colour)


def railing(tile: Tile, left: float, top: float, right: float, bottom: float) -> Tile:
    bars = np.maximum(lines(X, 4, 1, left), rows(top, top + 2) + rows(bottom - 2, bottom))
    return tile.paint(bars * box(left, top, right, bottom), (40, 42, 44))


def plinth(tile: Tile) -> Tile:
    return tile.shade(-0.22 * rows(118, SIZE) - 0.2 * ramp(Y, 120, SIZE))


def glass_doors(front: Tile, frame: Colour) -> tuple[Tile, Tile]:
    """A bay of a lobby, without and with its doors."""
    door = deepcopy(front).paint(box(34, 48, 94, SIZE), frame)
    glaze(door, Opening(37, 52, 91, 126), frame, 2, (), SHOP_GLASS, 2)
    return front, door.paint(box(59, 82, 61, 102) + box(67, 82, 69, 102), (208, 208, 204))


def interior(tile: Tile, back_wall: Colour) -> Tile:
    """A ground-floor room behind the glass, with lamps on cords and the pools that they cast."""
    def behind(mask: Field, colour: Colour) -> None:
        tile.paint(mask * tile.glass**8, colour, glass=True)
    behind(ramp(Y, 36, 40), back_wall)
    behind(ramp(Y, 40, 36), (38, 40, 42))
    behind(ramp(Y, 106, 108), (54, 52, 50))
    tile.shade(tile.glass * 0.4 * np.exp(-(wrapped(X - 32, 64) / 20) ** 2 - ((Y - 66) / 26) ** 2))
    for x in 32, 96:
        behind(columns(x, x + 1) * rows(0, 56), (30, 30, 30))
        behind(oval(x + 0.5, 58, 4, 3), (196, 184, 150))
    return tile


def hall(tile: Tile) -> Tile:
    """With panelling, a couch and a plant in a pot."""
    interior(tile, (80, 72, 62)).shade(-0.16 * tile.glass * lines(X, 8) * rows(40, 106))
    plant = ramp(oval(106, 88, 9, 14) * (1 + 0.7 * tile.noise(1)), 0.4, 0.7)
    furniture = box(14, 96, 54, 110) + box(101, 102, 111, 114)
    tile.paint(plant * tile.glass**8, (24, 40, 26), glass=True)
    return tile.paint(furniture * tile.glass**8, (30, 32, 36), glass=True)


def lobby(wall: Tile, frame: Colour, margin: float) -> tuple[Tile, Tile]:
    opening = Opening(margin, 16, SIZE - margin, 123)
    glaze(plinth(wall), opening, frame, 2, (0.31,), SHOP_GLASS, 5)
    return glass_doors(hall(wall), frame)


def front_door(wall: Tile, paint: Colour, trim: Colour) -> Tile:
    """Panelled, under a fanlight, with a lantern beside it."""
    tile, opening = deepcopy(wall), Opening(43, 30, 85, 122, 18)
    raised(tile, opening.mask(7), trim)
    glaze(tile, opening, trim, 3).paint(box(45, 50, 83, 122), paint)
    for left, top in (49, 56), (66, 56), (49, 90), (66, 90):
        panel = box(left, top, left + 13, top + 27)
        tile.shade(0.3 * (moved(panel, 1, 1) - panel) - 0.08 * panel)
    tile.paint(oval(80, 87, 1.8, 1.8), (214, 186, 110))
    raised(tile, box(32, 122, 96, SIZE), (168, 164, 156), 0)
    raised(tile, box(101, 52, 109, 66), (40, 42, 44))
    return tile.paint(box(102, 55, 108, 64), (214, 200, 160), glass=True)


def lettering(word: str, top: int) -> Field:
    mask, left = 0 * X, SIZE // 2 - 5 * len(word) + 2
    for place, letter in enumerate(word.upper()):
        for row, digit in enumerate(LETTERS[letter]):
            for column in range(3):
                x, y = left + 10 * place + 2 * column, top + 2 * row
                mask[y:y + 2, x:x + 2] = int(digit) >> (2 - column) & 1
    return mask


def shop(name: str, paint: Colour, awning: Colour | None = None) -> Tile:
    """A window and a door, under its name or an awning. Its stone frame suits any facade."""
    tile = plinth(Tile(name, (164, 158, 146)).grain((0.6, 0.015)).courses(SIZE, 16, 0.02, -0.1))
    raised(tile, box(7, 18, 121, SIZE), paint)
    window = Opening(13, 42, 82, 110)
    glaze(tile, window, paint, 1, (), SHOP_GLASS)
    interior(glaze(tile, Opening(87, 42, 115, 114), paint, 1, (), SHOP_GLASS), (62, 62, 58))
    pitch = tile.dice.randint(5, 12)
    for shelf in 78, 93, 107:
        goods = tile.per_piece(X // pitch, Y * 0 + shelf)
        shapes = ramp(Y - shelf + 7 + 4 * goods) * box(18, 0, 78, shelf) * (1 - lines(X, pitch, 2))
        tile.paint(box(16, shelf, 79, shelf + 1) * 0.5, (30, 28, 26), glass=True)
        tile.paint(shapes * 0.55, (190, 160, 120), glass=True).shade(shapes * goods, (0.2, 0, -0.2))
    tile.shade(-0.25 * (box(15, 114, 80, 124) - box(16, 115, 80, 124)))
    tile.paint(box(90, 84, 92, 94), (206, 184, 120))
    if awning is None:
        return tile.paint(lettering(name, 25), (226, 212, 170))
    cloth = box(6, 22, 122, SIZE) * ramp(46 + 2 * abs(np.sin(X * np.pi / 8)) - Y)
    raised(tile, cloth, awning, 6).paint(cloth * lines(X, 16, 8, 4), (226, 220, 206))
    return tile.shade(cloth * (-0.25 * ramp(Y, 40, 20) - 0.12 * rows(41, 50)))
