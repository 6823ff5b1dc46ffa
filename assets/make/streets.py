"""Built ground. A street runs down the picture, and its middle is to the left."""

import numpy as np

import land
from canvas import SIZE, Colour, Field, Tile, X, Y, box, columns, lines, ramp, rows

WHITE = (214, 214, 208)
YELLOW = (198, 166, 84)
KERB = 8  # pixels


def asphalt(colour: Colour = (84, 84, 84)) -> Tile:
    return Tile("asphalt", colour).grain((0.4, 0.035), (1.5, 0.012), (4, 0.008)).levelled()


def marked(tile: Tile, mask: Field, colour: Colour) -> Tile:
    return tile.paint(mask * (1 - 0.3 * ramp(tile.noise(0.8), 0.4, 2)), colour)


def lane(centre_line: bool, gutter: bool) -> Tile:
    """Where there is no centre line or gutter, there is half of a dashed line."""
    tile = asphalt()
    tile.shade(-0.05 * np.exp(-((abs(X - 62) - 25) / 9) ** 2) + 0.015)  # the tracks of tyres
    if centre_line:
        marked(tile, columns(2, 6), YELLOW)
    else:
        marked(tile, box(0, 36, 2, 92), WHITE)
    if not gutter:
        return marked(tile, box(126, 36, SIZE, 92), WHITE)
    tile.paint(columns(118, SIZE) * 0.7, (122, 120, 116))
    return tile.shade(-0.3 * ramp(X, 123, SIZE) - 0.15 * lines(Y, 32) * columns(118, SIZE))


def crossing() -> Tile:
    return marked(asphalt(), lines(X, 32, 16, 8) * rows(14, 114), WHITE)


def concrete() -> Tile:
    tile = Tile("concrete", (158, 156, 150)).grain((0.5, 0.016), (2, 0.01), (5, 0.008))
    return tile.levelled().courses(64, 64, 0.012, -0.12, stagger=0)


def paving() -> Tile:
    tile = Tile("paving", (150, 146, 140)).grain((0.5, 0.018), (3, 0.008))
    return tile.courses(32, 32, 0.025, -0.16, stagger=0)


def plaza() -> Tile:
    tile = Tile("plaza", (160, 150, 136)).grain((0.5, 0.018))
    tile.paint(np.maximum(lines(X, SIZE, 16, -8), lines(Y, SIZE, 16, -8)) * 0.4, (140, 132, 124))
    return tile.courses(16, 8, 0.04, -0.1)


def kerbed(tile: Tile, inwards: Field = X, along: Field = Y) -> Tile:
    tile.paint(ramp(inwards, KERB + 0.5, KERB - 0.5) * 0.9, (184, 182, 176))
    tile.shade(-0.2 * lines(along, 32) * ramp(inwards, KERB + 0.5, KERB - 0.5))
    tile.shade(-0.22 * ramp(abs(inwards - KERB - 0.5), 1, 0))
    return tile.shade(-0.35 * ramp(inwards, 2.5, 1))  # its face


def verge() -> Tile:
    tile = paving().inlay(columns(KERB, 64), land.lawn())
    return kerbed(tile.shade(-0.2 * columns(63, 65)))


def field(name: str, between: Colour, plants: list[Colour]) -> Tile:
    tile = Tile(name, plants[0]).strew(2000, plants, 2.6, 1.1, shadow=0.14)
    gaps = ramp(np.cos(X * 2 * np.pi / 32) + 0.2 * tile.noise(1), 0.3, 1)
    return tile.paint(gaps * 0.8, between).levelled(14)


def rooftops(colour: Colour) -> Tile:
    tile = Tile("rooftops", colour).grain((0.6, 0.02))
    return tile.courses(32, 32, 0.06, -0.15).levelled()


def tiles() -> list[Tile]:
    """From MATERIAL_CONCRETE to MATERIAL_FURROWS."""
    return [
        concrete(),
        paving(),
        plaza(),
        land.lawn(),
        land.gravel("path", [(158, 142, 116), (168, 154, 128), (162, 150, 130)], 1.1),
        rooftops((116, 113, 108)),
        rooftops((122, 86, 72)),
        asphalt((92, 90, 88)),
        asphalt(),
        asphalt((86, 86, 86)),
        lane(centre_line=True, gutter=True),
        lane(centre_line=True, gutter=False),
        lane(centre_line=False, gutter=True),
        crossing(),
        kerbed(paving()),
        verge(),
        kerbed(paving(), np.minimum(X, Y), np.maximum(X, Y)),
        marked(asphalt((90, 90, 90)), columns(0, 3), WHITE),
        field("wheat", (160, 134, 72), [(174, 154, 96), (186, 166, 108), (166, 146, 90)]),
        field("crop", (92, 86, 54), [(100, 128, 62), (114, 140, 70), (90, 120, 60)]),
        field("furrows", (100, 84, 60), [(124, 106, 76), (132, 114, 82), (116, 98, 70)]),
    ]


ATLASES = {"blocks": lambda: land.tiles() + tiles()}
