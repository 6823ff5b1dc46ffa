"""The roads between towns: their lanes, and what stands beside them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from canvas import SIZE, Field, Point, Tile, X, Y, box, columns, lines, oval, polygon, ramp
from model import Mapping, Model, ring
from streets import WHITE, asphalt, marked

SHARED_SKIN = True
RED, BLACK, BLUE = (196, 32, 30), (24, 24, 26), (24, 78, 160)
PAPER, ZINC, AMBER = (236, 236, 230), (150, 154, 158), (255, 222, 160)

# The signs share a picture of three by three cells. The last holds plain colours, in stripes.
CELL = 42
FACES = ["bend", "speed", "tunnel", "town", "village", "give_way", "junction", "chevron"]
STRIPES = [ZINC, PAPER, BLACK, RED, AMBER]
TRIANGLE = [(0, -19.5), (20.5, 16), (-20.5, 16)]
UPSIDE_DOWN = [(-x, -y) for x, y in TRIANGLE]


def lane(dashed: bool) -> Tile:
    """The middle of the road is to the left. The tile is twice as long as it is wide."""
    tile = asphalt()
    tile.shade(-0.05 * np.exp(-((abs(X - 58) - 25) / 9) ** 2) + 0.015)  # the tracks of tyres
    marked(tile, box(0, 36, 2.5, 92) if dashed else columns(2, 5.5), WHITE)
    return marked(tile, columns(111, 115.5), WHITE)


def lining() -> Tile:
    tile = Tile("tunnel_lining", (112, 106, 96)).grain((0.5, 0.016), (4, 0.01))
    return tile.shade(-0.25 * lines(X, SIZE, 2) - 0.25 * lines(Y, SIZE, 2))


def steel() -> Tile:
    tile = Tile("galvanised", (176, 180, 184))
    return tile.grain((1.5, 0.025), (5, 0.015)).levelled()


def middle(face: str) -> Point:
    row, column = divmod(FACES.index(face), 3)
    return (column + 0.5) * CELL, (row + 0.5) * CELL


def shape(face: str, points: list[Point], inset: float = 0) -> Field:
    x, y = middle(face)
    return polygon([(x + right, y + down) for right, down in points], inset)


def patch(face: str, left: float, top: float, right: float, bottom: float) -> Field:
    x, y = middle(face)
    return box(x + left, y + top, x + right, y + bottom)


def hoop(face: str, right: float, down: float, across: float, up: float, width: float) -> Field:
    x, y = middle(face)
    return (oval(x + right, y + down, across, up)
            * (1 - oval(x + right, y + down, across - width, up - width)))


def house(face: str, x: float, half_width: float, eaves: float, ridge: float) -> Field:
    left, right = x - half_width, x + half_width
    return shape(face, [(left, 8), (left, eaves), (x, ridge), (right, eaves), (right, 8)])


def road_signs() -> Tile:
    tile = Tile("road_signs", RED)
    for face, outline in ("bend", TRIANGLE), ("junction", TRIANGLE), ("give_way", UPSIDE_DOWN):
        tile.paint(shape(face, outline, 3.6), PAPER)
    tile.paint(hoop("bend", 4, 8, 8.5, 11, 3.4) * patch("bend", -6, -4, 2, 8), BLACK)
    tile.paint(patch("bend", -4.5, 7.5, -1.1, 11), BLACK)
    tile.paint(shape("bend", [(0.5, -5), (6, -1), (1.5, 3.5)]), BLACK)
    tile.paint(patch("junction", -1.8, -5, 1.8, 11), BLACK)
    tile.paint(patch("junction", -6.5, 3.5, 6.5, 5.8), BLACK)

    tile.paint(oval(*middle("speed"), 15, 15), PAPER)
    for down, across, up in (-3.6, 4.4, 4.6), (3.4, 5, 5):
        tile.paint(hoop("speed", -5.6, down, across, up, 2.2), BLACK)
    tile.paint(hoop("speed", 5.6, 0, 5, 8.3, 2.3), BLACK)

    tile.paint(patch("tunnel", -21, -21, 21, 21), BLUE)
    tile.paint(patch("tunnel", -14, -14, 14, 14), PAPER)
    tile.paint(patch("tunnel", -12, -10, 12, 11), BLACK)
    x, y = middle("tunnel")
    tile.paint(oval(x, y + 5, 8.5, 11) * patch("tunnel", -9, -9, 9, 11), PAPER)

    for face in "town", "village":
        tile.paint(patch(face, -21, -21, 21, 21), BLACK).paint(patch(face, -19, -12, 19, 12), PAPER)
        tile.paint(patch(face, -17, 7, 17, 9), BLACK)
    for left, top, right in (-16, 1, -11), (-10, -5, -4), (-3, -10, 2), (3, -2, 9), (10, -6, 15):
        tile.paint(patch("town", left, top, right, 8), BLACK)
    for building in (-11, 4.5, 3, -1), (-2, 2.5, -3, -11), (3, 4, 1, -2), (12, 4, 4, 0):
        tile.paint(house("village", *building), BLACK)

    x, y = middle("chevron")
    arrow = ramp(abs(X - x - 7 + abs(Y - y) * 0.75), 6.5, 5.5)
    tile.paint(arrow * patch("chevron", -21, -21, 21, 21), PAPER)
    for index, colour in enumerate(STRIPES):
        tile.paint(box(2 * CELL + 2 + 8 * index, 2 * CELL + 2, SIZE, SIZE), colour)
    return tile


def plain(colour: tuple[int, int, int]) -> Mapping:
    pixel = 2 * CELL + 6 + 8 * STRIPES.index(colour), 2.5 * CELL
    return lambda points: np.tile(np.array(pixel), (len(points), 1))


def sign(face: str, outline: list[Point], metres: float, height: float, mirror: bool = False,
         legs: tuple[float, ...] = (0,)) -> Model:
    """The outline runs clockwise, in pixels from the middle of a cell that is `metres` wide."""
    model = Model(road_signs())
    for x in legs:
        model.lathe([(0.04, -1.6), (0.04, height + 0.1)], 4, plain(ZINC), at=(x, 0))
    scale = metres / CELL

    def picture(points: Field) -> Field:
        right = points[:, 0] if mirror else -points[:, 0]
        return np.array(np.column_stack([right, height - points[:, 1]]) / scale + middle(face))
    plate = np.array([(-x * scale, height - y * scale, -0.05) for x, y in reversed(outline)])
    model.face(plate, picture)
    model.face(plate[::-1] + (0, 0, 0.01), plain(ZINC))
    return model


def rectangle(across: float, up: float) -> list[Point]:
    return [(-across, -up), (across, -up), (across, up), (-across, up)]


def marker_post() -> Model:
    model = Model(road_signs())
    for low, high, colour in (-1.4, 0.62, PAPER), (0.62, 0.85, BLACK), (0.85, 1, PAPER):
        model.lathe([(0.075, low), (0.075, high)], 4, plain(colour), lid=high == 1)
    for z, colour in (-0.06, RED), (0.06, PAPER):
        model.face(ring((0, 0.735, z), (0, 0, z), 0.055, 4), plain(colour), "glow")
    return model


def tunnel_light() -> Model:
    """It hangs from its origin."""
    model = Model(road_signs())
    model.block((-0.26, -0.14, -0.9), (0.26, 0.05, 0.9), plain(BLACK))
    rings = [ring((0, y, 0), (0, 1, 0), radius, 4) * (1, 1, 3.6)
             for radius, y in ((0.24, -0.26), (0.34, -0.14))]
    model.loft(rings, plain(AMBER), "glow", caps=(True, False))
    return model


DISC = [(20 * np.sin(turn), -20 * np.cos(turn)) for turn in np.arange(12) * np.pi / 6]
TEXTURES: dict[str, Callable[[], Tile]] = {
    "highway_lane": partial(lane, True),
    "highway_lane_solid": partial(lane, False),
    "tunnel_lining": lining,
    "galvanised": steel,
    "road_signs": road_signs,
}
MODELS: dict[str, Callable[[], Model]] = {
    "sign_bend_right": partial(sign, "bend", TRIANGLE, 1.2, 2.3),
    "sign_bend_left": partial(sign, "bend", TRIANGLE, 1.2, 2.3, mirror=True),
    "sign_junction": partial(sign, "junction", TRIANGLE, 1.2, 2.3),
    "sign_give_way": partial(sign, "give_way", UPSIDE_DOWN, 1.2, 2.3),
    "sign_speed": partial(sign, "speed", DISC, 1, 2.3),
    "sign_tunnel": partial(sign, "tunnel", rectangle(17, 17), 1.2, 2.3),
    "sign_town": partial(sign, "town", rectangle(20, 13), 1.9, 2, legs=(-0.6, 0.6)),
    "sign_village": partial(sign, "village", rectangle(20, 13), 1.6, 1.8, legs=(-0.5, 0.5)),
    "sign_chevron_right": partial(sign, "chevron", rectangle(17, 17), 0.85, 1.45),
    "sign_chevron_left": partial(sign, "chevron", rectangle(17, 17), 0.85, 1.45, mirror=True),
    "marker_post": marker_post,
    "tunnel_light": tunnel_light,
}
