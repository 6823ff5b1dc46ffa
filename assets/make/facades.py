"""The twelve facades and the roofs. A facade's tile is one bay by one storey, 4 m each."""

from collections.abc import Callable
from copy import deepcopy

import numpy as np

from canvas import SIZE, Colour, Tile, X, Y, box, columns, lines, ramp, rows
from joinery import (Opening, curtains, front_door, glass_doors, glaze, hall, lobby, railing,
                     raised, room, shop, sill)

Facade = tuple[Tile, Tile, Tile, Tile]  # window, wall, shopfront, door
WHITE = (226, 224, 216)
IRON = (48, 50, 54)
BRASS = (120, 98, 60)


def copies(wall: Tile) -> tuple[Tile, Tile]:
    return deepcopy(wall), deepcopy(wall)


def curtain_wall(name: str, glass: Colour, spandrel: Colour, metal: Colour, panes: int) -> Facade:
    wall = Tile(name, spandrel).grain((4, 0.006))
    wall.paint(np.maximum(lines(X, SIZE / panes, 2, -1), lines(Y, SIZE, 2, -1)), metal)
    window, ground = copies(wall)
    wall.paint(rows(97, 99), metal)
    opening = Opening(-1, -1, SIZE + 1, 99)
    room(glaze(window, opening, metal, panes, (), glass, 0), opening)
    window.shade(window.glass * window.per_piece(X * panes // SIZE, 0 * Y) * 0.04)
    return window, wall, *lobby(ground, metal, 0)


def blue_glass() -> Facade:
    return curtain_wall("blue glass", (72, 104, 138), (60, 84, 112), (136, 154, 172), 2)


def green_glass() -> Facade:
    return curtain_wall("green glass", (58, 92, 96), (76, 100, 102), (136, 148, 148), 3)


def black_steel() -> Facade:
    wall = Tile("black steel", (62, 60, 60)).grain((1, 0.015))
    window, ground = copies(wall)
    opening = Opening(0, 4, SIZE, 100)
    room(glaze(window, opening, (44, 42, 42), 1, (), (92, 80, 66), 2), opening)
    for tile in window, wall:
        tile.shade(-0.3 * lines(X, SIZE / 3, 9, -4.5))
        tile.paint(lines(X, SIZE / 3, 5, -2.5), (98, 86, 72))
    return window, wall, *lobby(ground, (112, 94, 68), 8)


def ribbon() -> Facade:
    wall = Tile("ribbon", (192, 193, 192)).grain((0.6, 0.006))
    wall.courses(64, 64, 0.012, -0.12, stagger=0)
    window, ground = copies(wall)
    opening = Opening(-1, 22, SIZE + 1, 90)
    room(glaze(window, opening, (70, 78, 86), 4, (), (62, 90, 112), 0), opening)
    window.shade(-0.4 * rows(22, 90) * ramp(Y, 32, 22))
    raised(window, rows(90, 93), (176, 178, 178))
    return window, wall, *lobby(ground, (150, 154, 158), 6)


def limestone() -> Facade:
    """Piers that rise unbroken, with the windows and dark panels between them."""
    wall = Tile("limestone", (186, 175, 154)).grain((0.6, 0.014), (3, 0.01))
    window, ground = copies(wall.courses(32, 16, 0.022, -0.09))
    for left in 20, 70:
        window.paint(columns(left, left + 38), (118, 116, 104))
        panel = box(left + 5, 104, left + 33, 124)
        window.shade(panel * 0.1 * np.sign(np.sin((abs(X - left - 19) + Y) * 0.8)))
        glaze(window, Opening(left, 8, left + 38, 96), (74, 72, 64), 2, (0.3,))
        window.shade(-0.25 * columns(left, left + 38) * ramp(abs(X - left - 19), 14, 19))
    window.shade(0.05 * lines(X, SIZE, 10, -5) - 0.1 * (columns(5, 6) + columns(122, 123)))
    door = Opening(22, 20, 106, 126, 34)
    raised(ground.shade(-0.12 * lines(Y, 16, 2)), door.mask(6), (198, 188, 168))
    return window, wall, *glass_doors(hall(glaze(ground, door, BRASS, 3, (0.28,), depth=6)), BRASS)


def concrete() -> Facade:
    wall = Tile("concrete grid", (148, 147, 143)).grain((0.5, 0.016), (3, 0.01))
    wall.shade(wall.noise(1.5, 14) * 0.01).courses(SIZE, SIZE, 0, -0.2, stagger=0)
    window, ground = copies(wall)
    opening = Opening(16, 20, 112, 96)
    window.shade(opening.mask(7) * (0.34 * ramp(Y, 14, 100) - 0.24))
    room(glaze(window, opening, IRON, 3, (0.72,), depth=6), opening)
    return window, wall, *lobby(ground, IRON, 14)


def balconies() -> Facade:
    wall = Tile("balconies", (200, 195, 186)).grain((0.5, 0.01), (4, 0.006))
    window = deepcopy(wall.shade(-0.08 * lines(Y, SIZE, 2, -1)))
    recess, doors = Opening(10, 12, 118, 118), Opening(18, 26, 88, 118)
    window.paint(recess.mask(), (160, 116, 80)).shade(-0.12 * recess.mask() * lines(X, 5))
    curtains(glaze(window, doors, IRON, 2), doors)
    window.shade(-0.45 * recess.mask() * ramp(Y, 46, 8))
    window.paint(box(8, 86, 120, 118) * 0.6, (160, 182, 186))
    raised(window, box(8, 84, 120, 86), WHITE, 1)
    raised(window, box(5, 118, 123, 125), WHITE)
    return window, wall, shop("tailor", (70, 74, 80)), front_door(wall, (140, 98, 64), WHITE)


def brownstone() -> Facade:
    trim = (138, 112, 96)
    wall = Tile("brownstone", (116, 92, 78)).grain((0.6, 0.02), (3, 0.012))
    window = deepcopy(wall.courses(32, 16, 0.035, -0.14))
    for left in 16, 78:
        opening = Opening(left, 28, left + 34, 98)
        raised(window, opening.mask(4), trim, 1)
        curtains(glaze(window, opening, (54, 44, 38), 1, (0.5,)), opening)
        raised(sill(window, opening, trim), box(left - 7, 17, left + 41, 23), trim, 3)
    for tile in window, wall:
        raised(tile, rows(120, 124), trim)
    return window, wall, shop("books", (36, 44, 62)), front_door(wall, (44, 40, 40), trim)


def brick(name: str, colour: Colour, mortar: float) -> Tile:
    return Tile(name, colour).courses(SIZE / 12, 4, 0.09, mortar).grain((0.5, 0.02), (4, 0.012))


def red_brick() -> Facade:
    stone = (196, 186, 168)
    wall = brick("red brick", (118, 76, 64), 0.16)
    window = deepcopy(wall)
    for left in 16, 76:
        opening = Opening(left, 28, left + 36, 94)
        curtains(glaze(window, opening, WHITE, 2, (0.5,)), opening)
        raised(sill(window, opening, stone), box(left - 4, 20, left + 40, 28), stone, 1)
    return window, wall, shop("deli", (38, 72, 56)), front_door(wall, (40, 62, 96), stone)


def buff_brick() -> Facade:
    """A warehouse, with wide arched windows of many panes."""
    wall = brick("buff brick", (170, 148, 112), -0.1)
    window = deepcopy(wall)
    opening = Opening(24, 22, 104, 100, 16)
    window.paint(opening.mask(7) * rows(0, 40) * 0.75, (142, 86, 62))
    sill(glaze(window, opening, (44, 58, 54), 4, (0.28, 0.64), depth=4), opening, (168, 160, 146))
    for tile in window, wall:
        tile.paint(rows(116, 124) * 0.6, (142, 86, 62))
    return window, wall, shop("baker", (96, 42, 40)), front_door(wall, (52, 76, 64), (150, 96, 70))


def stucco(name: str, colour: Colour) -> Tile:
    return Tile(name, colour).grain((0.5, 0.012), (2, 0.006), (6, 0.008))


def cream_stucco() -> Facade:
    wall = stucco("cream stucco", (208, 196, 168))
    window = deepcopy(wall)
    opening = Opening(44, 30, 84, 96)
    raised(window, opening.mask(3), WHITE, 1)
    sill(curtains(glaze(window, opening, WHITE, 2, (0.33, 0.66)), opening), opening, WHITE)
    for left in 21, 88:
        raised(window, box(left, 29, left + 19, 96), (78, 112, 100))
        window.shade(-0.25 * box(left + 3, 33, left + 16, 92) * lines(Y, 3))
    ground = shop("cafe", (168, 160, 140), awning=(146, 58, 52))
    return window, wall, ground, front_door(wall, (70, 102, 92), WHITE)


def rose_stucco() -> Facade:
    trim = (228, 214, 192)
    wall = stucco("rose stucco", (184, 142, 122))
    window = deepcopy(wall)
    opening = Opening(40, 20, 88, 112, 20)
    raised(window, opening.mask(5), trim)
    curtains(glaze(window, opening, WHITE, 2, (0.24,)), opening)
    raised(railing(window, 31, 84, 96, 113), box(28, 113, 100, 117), trim, 3)
    for tile in window, wall:
        raised(tile, rows(121, 125), trim)
    ground = shop("grocer", (92, 66, 48), awning=(58, 84, 114))
    return window, wall, ground, front_door(wall, (104, 70, 46), trim)


def roof_garden() -> Tile:
    """Beds of low plants between paths of slabs."""
    plants = [(72, 94, 56), (86, 104, 60), (100, 108, 66), (104, 94, 70)]
    tile = Tile("roof garden", plants[0]).strew(5000, plants, 1.2, 1, shadow=0.14)
    tile.strew(60, [(150, 120, 150), (186, 176, 120)], 0.9, 0.9).grain((3, 0.03))
    paths = np.maximum(lines(X, SIZE, 16), lines(Y, SIZE, 16))
    edging = np.maximum(lines(X, SIZE, 20, -2), lines(Y, SIZE, 20, -2))
    slabs = Tile("roof paths", (132, 128, 120)).grain((0.4, 0.02)).courses(8, 8, 0.04, -0.12, 0)
    return tile.paint(edging, (78, 70, 60)).inlay(paths, slabs)


def roofs() -> list[Tile]:
    """The flat ones, whose tiles are 8 m wide, and then the pitched ones."""
    gravel = Tile("gravel roof", (102, 100, 97)).grain((0.4, 0.04), (2, 0.012), (6, 0.012))
    membrane = Tile("membrane", (142, 145, 149)).grain((0.5, 0.01), (5, 0.012))
    clay = Tile("clay tiles", (128, 86, 68)).courses(4, 8, 0.09, -0.1, stagger=0).grain((4, 0.02))
    clay.shade(0.08 * np.sin(X * np.pi / 2) + 0.18 * (Y % 8 / 8 - 0.5))
    slate = Tile("slate", (80, 85, 94)).courses(8, 8, 0.07, -0.14).grain((4, 0.015))
    slate.shade(0.12 * (Y % 8 / 8 - 0.5))
    return [gravel, membrane.courses(SIZE, 32, 0.025, -0.13), roof_garden(), clay, slate]


FACADES: list[Callable[[], Facade]] = [
    blue_glass, green_glass, black_steel, ribbon, limestone, concrete, balconies, brownstone,
    red_brick, buff_brick, cream_stucco, rose_stucco,
]


def tiles() -> list[Tile]:
    """All windows, all walls, all shopfronts, all doors, then the roofs."""
    facades = [make() for make in FACADES]
    return [facade[kind] for kind in range(4) for facade in facades] + roofs()


ATLASES = {"buildings": tiles}
