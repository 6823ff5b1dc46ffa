"""Walls and roofs that take a building's paint, and the windows that stand for them from afar.

A wall's tile is 1.5 m wide, a roof's 4 m, and a window's one bay by one storey. Each window lies
where its facade in parts/buildings.json has the real one.
"""

import numpy as np

from canvas import SIZE, Colour, Tile, X, Y, box, columns, lines, moved, polygon, ramp, rows
from joinery import Opening, curtains, glaze, raised, sill

PALE = (218, 218, 218)
WHITE = (252, 252, 250)
OAK = (74, 58, 46)


def paint() -> Tile:
    return Tile("paint", (232, 232, 232)).grain((0.6, 0.004), (5, 0.004))


def render() -> Tile:
    tile = Tile("render", PALE).grain((0.5, 0.012), (1.5, 0.007), (6, 0.006))
    return tile.relief(tile.noise(1.1), 0.012)


def ashlar() -> Tile:
    tile = Tile("ashlar", PALE).grain((0.5, 0.016), (2.5, 0.012)).courses(64, 32, 0.03, -0.24)
    return tile.shade(0.05 * lines(Y, 32, 1, 1) - 0.05 * lines(Y, 32, 1, -1))


def laid(name: str, colour: Colour, mortar: Colour, width: float, height: float) -> Tile:
    x = np.array((X + Y // height % 2 * width / 2) % SIZE, np.float64)
    tile = Tile(name, colour).grain((0.5, 0.03), (1.5, 0.02))
    tile.shade(tile.per_piece(x // width, Y // height) * 0.12, (1, 1.1, 1.05))
    tile.shade(tile.per_piece(x // width, Y // height) * 0.04, (1, 0, -1))
    joints = np.maximum(lines(x, width, 1), lines(Y, height, 1))
    return tile.shade(-0.14 * lines(Y, height, 1, -1)).paint(joints * height / 10, mortar)


def bricks() -> Tile:
    return laid("bricks", (128, 80, 66), (176, 166, 152), SIZE / 6, 8)


def pale_bricks() -> Tile:
    return laid("pale bricks", (206, 206, 206), (164, 166, 170), SIZE / 6, 8)


def lapped(name: str, board: float) -> Tile:
    tile = Tile(name, PALE)
    tile.shade(tile.noise(9, 0.6) * 0.006 + tile.per_piece(0 * X, Y // board) * 0.01)
    down = Y % board / board
    return tile.shade(0.04 * down - 0.3 * ramp(down, 0.2, 0))


def clapboard() -> Tile:
    return lapped("clapboard", 16)


def planked(name: str, plank: float) -> Tile:
    tile = Tile(name, (220, 220, 220))
    tile.shade(tile.noise(0.6, 10) * 0.04 + tile.per_piece(X // plank, 0 * Y) * 0.07)
    return tile.shade(-0.4 * lines(X, plank, plank / 12) + 0.06 * lines(X, plank, 1, 2))


def boards() -> Tile:
    return planked("boards", 16)


def ribbed(name: str, rib: float) -> Tile:
    tile = Tile(name, (212, 212, 212))
    tile.shade(tile.noise(2, 16) * 0.008)
    return tile.shade(0.09 * lines(X, rib, rib / 8) - 0.16 * lines(X, rib, rib / 6, rib / 3))


def sheet_metal() -> Tile:
    return ribbed("sheet metal", 16)


def shingles() -> Tile:
    tile = Tile("shingles", (224, 224, 224)).grain((0.5, 0.025), (5, 0.015))
    return tile.courses(SIZE / 12, 8, 0.08, -0.13).shade(0.16 * (Y % 8 / 8 - 0.5))


def thatch() -> Tile:
    tile = Tile("thatch", (150, 128, 88))
    tile.shade(tile.noise(0.5, 5) * 0.08 + tile.noise(3, 7) * 0.025)
    return tile.shade(0.1 * ((Y + 2 * tile.noise(1.5, 20)) % 32 / 32 - 0.5))


def door_leaf() -> Tile:
    tile = paint()
    for left in 18, 70:
        for top, bottom in (9, 28), (34, 72), (82, 118):
            panel = box(left, top, left + 40, bottom)
            field = box(left + 8, top + 4, left + 32, bottom - 4)
            tile.shade(-0.16 * panel + 0.1 * field + 0.3 * (moved(panel, 2, 1) - panel))
    return tile.paint(box(50, 75, 78, 79), WHITE).shade(-0.5 * box(114, 67, 122, 72))


def north_light() -> Tile:
    tile = Tile("north light", (150, 152, 152))
    return glaze(tile, Opening(2, 14, 126, 112), (150, 152, 152), 5, (0.5,))


def opening(width: float, low: float, high: float, arch: float = 0) -> Opening:
    """From a facade's percentages."""
    half = SIZE * width / 200
    return Opening(64 - half, SIZE * (1 - high / 100), 64 + half, SIZE * (1 - low / 100), arch)


def sash(wall: Tile, hole: Opening, casing: float = 0) -> Tile:
    if casing:
        raised(wall, hole.mask(casing), WHITE, 1)
    return sill(curtains(glaze(wall, hole, WHITE, 2, (0.5,)), hole), hole, WHITE)


def clapboard_window() -> Tile:
    return sash(lapped("clapboard window", 8), opening(40, 30, 78), 4)


def brick_window() -> Tile:
    hole = opening(38, 28, 78)
    wall = laid("brick window", (128, 80, 66), (176, 166, 152), SIZE / 12, 4)
    lintel = box(hole.left - 5, hole.top - 8, hole.right + 5, hole.top)
    return raised(sash(wall, hole), lintel, (216, 210, 198), 1)


def render_window() -> Tile:
    return sash(render(), opening(42, 30, 80), 4)


def shuttered_window() -> Tile:
    hole = opening(34, 28, 80)
    tile = sash(render(), hole)
    for left in hole.left - 22, hole.right:
        raised(tile, box(left, hole.top, left + 22, hole.bottom), (84, 104, 106), 1)
    return tile


def timbered_window() -> Tile:
    hole = opening(40, 34, 78)
    beams = lines(X, SIZE, 8, -4) + lines(Y, SIZE, 11, -7)
    beams += columns(hole.left - 7, hole.left) + columns(hole.right, hole.right + 7)
    beams += box(hole.left, hole.top - 7, hole.right, hole.top)
    brace = polygon([(hole.left - 14, 0), (hole.left - 8, 0), (10, SIZE), (4, SIZE)])
    return sash(render().paint(ramp(beams + brace + brace[:, ::-1]), OAK), hole)


def boards_window() -> Tile:
    return sash(planked("boards window", 8), opening(38, 32, 76), 4)


def adobe_window() -> Tile:
    hole = opening(24, 38, 74)
    return sill(glaze(render(), hole, (130, 104, 80), 2, (0.5,), depth=5), hole, (130, 104, 80))


def works_window() -> Tile:
    tile = ribbed("works window", 4).shade(-0.1 * rows(0, 2))
    return glaze(tile, opening(76, 66, 86), (150, 154, 158), 6)


def lancet_window() -> Tile:
    hole = opening(30, 26, 84, 14)
    wall = Tile("lancet window", PALE).grain((0.5, 0.016)).courses(16, 4, 0.03, -0.1)
    raised(wall, hole.mask(3), WHITE, 1)
    return sill(glaze(wall, hole, (200, 200, 196), 2, (0.25, 0.5, 0.75)), hole, WHITE)


TEXTURES = {make.__name__: make for make in (
    paint, render, ashlar, bricks, pale_bricks, clapboard, boards, sheet_metal, shingles, thatch,
    door_leaf, north_light, clapboard_window, brick_window, render_window, shuttered_window,
    timbered_window, boards_window, adobe_window, works_window, lancet_window)}
