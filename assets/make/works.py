"""What stands in industrial yards and on quays, and what floats beside them."""

from collections.abc import Sequence

import numpy as np

from canvas import Field
from model import Model, Vector, mirrored, normal_of, ring
from swatches import DOORS, RIBS, both_sides, swatch, swatched

SHARED_SKIN = True
Station = tuple[float, float, float]  # z, half the beam, and the height of the deck


def containers(*finishes: str) -> Model:
    """A stack of twenty-foot boxes, from the ground up. It is one model, as it has one id."""
    height = 2.5625

    def steel(points: Field) -> Field:
        x, y, z = (points - (0, tier * height, 0)).T
        _, up, along = abs(normal_of(points))
        if along > 0.5:
            return np.column_stack([64 + x * 44, DOORS + 27 - y * 10])
        return np.column_stack([64 + z * 21, RIBS + (14 + x * 10 if up > 0.5 else 27 - y * 10)])
    model = swatched()
    for tier, finish in enumerate(finishes):
        model.block((-1.22, tier * height, -3), (1.22, (tier + 1) * height, 3), steel, finish)
    return model


def lorry() -> Model:
    model = swatched()
    cab = [(0.5, -4.2), (1.75, -4.2), (2.75, -4), (2.95, -3.5), (2.95, -2.3), (0.5, -2.3)]
    model.loft([np.array([(x, y, z) for y, z in cab]) for x in (-1.15, 1.15)],
               swatch("white", 2), "paint", (True, True))
    model.face([(1, 1.85, -4.2), (-1, 1.85, -4.2), (-1, 2.65, -4.04), (1, 2.65, -4.04)],
               swatch("glass"))
    window = np.array([(1.17, 1.85, -4), (1.17, 2.6, -3.85), (1.17, 2.6, -3), (1.17, 1.85, -3)])
    lamp = np.array([(1.05, 0.9, -4.22), (0.7, 0.9, -4.22), (0.7, 1.1, -4.22), (1.05, 1.1, -4.22)])
    stripe = np.array([(1.27, 1.5, -2.1), (1.27, 2.1, -2.1), (1.27, 2.1, 4.2), (1.27, 1.5, 4.2)])
    for face, colour, finish in ((window, "glass", "plain"), (lamp, "headlamp", "plain"),
                                 (stripe, "white", "paint")):
        model.face(face, swatch(colour), finish)
        model.face(mirrored(face), swatch(colour), finish)
    model.block((-0.6, 0.9, -4.23), (0.6, 1.55, -4.2), swatch("black"))
    model.block((-1.18, 0.4, -4.3), (1.18, 0.75, -4), swatch("iron"))
    model.block((-0.95, 0.5, -2.3), (0.95, 1.1, 4.1), swatch("black"))
    model.block((-1.25, 1.1, -2.1), (1.25, 3.6, 4.2), swatch("white", 3))
    for z in -3.1, 1.7, 2.9:
        for radius, x, colour in (0.52, 1.2, "black"), (0.26, 1.22, "zinc"):
            model.loft([ring((way * x, 0.48, z), (1, 0, 0), radius, 8) for way in (-1, 1)],
                       swatch(colour), caps=(True, True))
    model.far = swatched()
    model.far.block((-1.15, 0.6, -4.2), (1.15, 2.9, -2.3), swatch("white", 2), "paint")
    model.far.block((-1.17, 1.85, -4.22), (1.17, 2.6, -3), swatch("glass"))
    model.far.block((-1.1, 0, -3.7), (1.1, 1.1, 3.5), swatch("black"))
    model.far.block((-1.25, 1.1, -2.1), (1.25, 3.6, 4.2), swatch("white", 3))
    return model


def pallets() -> Model:
    model = swatched()
    for x, z, height, load in ((-0.7, -0.65, 1.3, "pine"), (0.7, -0.6, 0.8, "cream"),
                               (-0.65, 0.7, 0.9, "oak")):
        model.block((x - 0.6, 0, z - 0.55), (x + 0.6, 0.15, z + 0.55), swatch("walnut"))
        model.block((x - 0.53, 0.15, z - 0.5), (x + 0.53, height, z + 0.5), swatch(load, height))
    for at, colour in ((0.45, 0.45), "blue"), ((1, 0.9), "rust"):
        model.lathe([(0.31, 0), (0.31, 0.9)], 7, swatch(colour, 1), at=at)
    return model


def storage_tank() -> Model:
    model = swatched()
    model.lathe([(5, 0), (5, 6.4)], 16, swatch("white", 7), lid=False)
    model.lathe([(5, 6.4), (5, 7.3)], 16, swatch("teal"), lid=False)
    model.lathe([(5, 7.3), (5, 8.5)], 16, swatch("white"), lid=False)
    model.lathe([(5, 8.5), (0.5, 9.5)], 16, swatch("zinc"))
    model.smooth(30)
    stair = [(5.2 * np.cos(turn), turn * 5.4, 5.2 * np.sin(turn)) for turn in np.arange(5) * 0.4]
    for near, far in zip(stair, stair[1:]):
        model.rod(near, far, (0.28, 0.28), swatch("grey"), 3)
    model.rod((-5.15, 0, 0), (-5.15, 8.6, 0), (0.16, 0.16), swatch("iron"))
    return model


def chimney_stack() -> Model:
    model = swatched()
    bands = [(0, "brick"), (24, "white"), (27, "red"), (30, "white"), (33, "red"), (36, "")]
    for (bottom, colour), (top, _) in zip(bands, bands[1:]):
        model.lathe([(1.9 - y / 45, y) for y in (bottom, top)], 10, swatch(colour, 20), lid=False)
    model.smooth(50)
    model.lathe([(1.1, 36), (1.25, 36.1), (1.25, 36.6)], 10, swatch("black"))
    model.block((-2.1, 0, -2.1), (2.1, 2.4, 2.1), swatch("stone", 3))
    return model


def crane() -> Model:
    """A gantry on legs 10 m by 12 m apart, whose boom reaches 26 m towards -Z."""
    model = swatched()

    def girder(start: Vector, end: Vector, radius: float, colour: str = "orange") -> None:
        axis = np.subtract(end, start)
        model.loft([ring(at, axis, radius, 4) for at in (start, end)], swatch(colour, 12),
                   caps=(True, True))
    for z in -6, 6:
        model.block((-6, 0, z - 0.5), (6, 1.2, z + 0.5), swatch("iron"))
        girder((-5, 21, z), (5, 21, z), 0.7)
        for x in -5, 5:
            girder((x, 1.2, z), (x, 21.5, z), 0.7)
    for way in -1, 1:
        girder((5 * way, 9, -6), (5 * way, 9, 6), 0.55)
        girder((5 * way, 9, 6), (5 * way, 20.5, -6), 0.35)
        girder((1.4 * way, 22, -26), (1.4 * way, 22, 11), 0.7, "white")
        girder((5 * way, 21, -6), (0, 32, -5), 0.4)
        for z in -23, -14, 10:
            model.rod((0, 32, -5), (1.4 * way, 22.4, z), (0.12, 0.12), swatch("zinc"), 3)
        model.rod((way, 21, -17), (way, 15, -17), (0.07, 0.07), swatch("black"), 3)
    model.block((-2.6, 22.5, 3), (2.6, 25.5, 10), swatch("white"))
    model.block((-1.6, 20.6, -18.5), (1.6, 21.6, -13), swatch("iron"))
    model.block((-1, 18.6, -15), (1, 20.6, -13), swatch("glass"))
    model.block((-3, 14.5, -18.1), (3, 15, -15.9), swatch("yellow"))
    return model


def bollard() -> Model:
    model = swatched()
    model.lathe([(0.22, 0), (0.15, 0.38), (0.27, 0.46), (0.18, 0.58)], 6, swatch("black"))
    return model.smooth(70)


def add_hull(model: Model, stations: Sequence[Station], side: str, deck: str, boot: float,
             finish: str = "plain") -> None:
    """From bow to stern. It floats with y = 0 at the water, and is red up to `boot`."""
    def level(heights: Sequence[float], flare: float) -> Field:
        right = np.array([(half * flare, y, z - (z < 0) * z * (1 - flare) / 2)
                          for (z, half, _), y in zip(stations, heights)])
        return np.concatenate([right[::-1], (right * (-1, 1, 1))[1:]])
    count = len(stations)
    keel, line = level([-0.3] * count, 0.78), level([boot] * count, 0.86)
    rail = level([height for *_, height in stations], 1)
    model.loft([keel, line], swatch("rust"), caps=(False, False))
    model.loft([line, rail], swatch(side), finish, (False, False))
    model.smooth(40)
    for (z0, half0, y0), (z1, half1, y1) in zip(stations, stations[1:]):
        corners = [(-half0, y0, z0), (-half1, y1, z1), (half1, y1, z1), (half0, y0, z0)]
        model.face(corners[:4 if half0 else 3], swatch(deck))


def add_cabin(model: Model, half: float, front: float, back: float, floor: float,
              height: float) -> None:
    """White, with a band of windows."""
    def level(share: float) -> Field:
        x, y, z = half - 0.15 * share, floor + height * share, front + 0.6 * height * share
        return np.array([(-x, y, z), (-x, y, back), (x, y, back), (x, y, z)])
    for low, high, colour in (0, 0.45, "white"), (0.45, 0.85, "glass"), (0.85, 1, "white"):
        model.loft([level(low), level(high)], swatch(colour), caps=(False, high == 1))


def sailing_boat() -> Model:
    model = swatched()
    add_hull(model, [(-4.2, 0, 1.05), (-2.4, 0.95, 0.92), (0.4, 1.35, 0.8), (3.8, 1, 0.8)],
             "white", "pine", 0.12)
    add_cabin(model, 0.8, -1.8, 1.2, 0.8, 0.65)
    model.rod((0, 1, -1), (0, 10.5, -1), (0.08, 0.05), swatch("white"), 3)
    model.loft([ring((0, 2.2, z), (0, 0, 1), radius, 4) for z, radius in ((-1, 0.26), (2.9, 0.12))],
               swatch("white"), "paint")
    model.rod((0, 1.05, -4.1), (0, 9.8, -1), (0.06, 0.03), swatch("cream"), 3)
    model.rod((0, 0.8, 3.8), (0, 10.4, -1), (0.02, 0.02), swatch("zinc"), 3)
    return model


def motor_boat() -> Model:
    model = swatched()
    add_hull(model, [(-3.6, 0, 1.2), (-2.2, 0.95, 1.02), (0, 1.3, 0.85), (3.3, 1.2, 0.75)],
             "white", "cream", 0.12, "paint")
    add_cabin(model, 0.95, -1.5, 1.2, 0.8, 1.4)
    model.block((-0.9, 0.7, 2.5), (0.9, 1.1, 3.1), swatch("oak"))
    model.rod((0, 2.2, 0.6), (0, 3.2, 0.8), (0.04, 0.02), swatch("zinc"), 3)
    return model


def cargo_ship() -> Model:
    """A coaster, 64 m by 12 m."""
    model = swatched()
    add_hull(model, [(-32, 0, 6.4), (-28, 3.6, 5.8), (-21, 6, 4.6), (25, 6, 4.6), (32, 4.8, 4.8)],
             "navy", "sage", 1.2)
    for floor, half in (4.6, 5), (7.2, 4.6), (9.8, 4.6), (12.4, 5.8):
        model.block((-half, floor, 20), (half, floor + 2.6, 26), swatch("white"))
        model.block((-half - 0.05, floor + 1.3, 19.95), (half + 0.05, floor + 1.95, 23),
                    swatch("glass"))
    model.lathe([(1.5, 4.6), (1.2, 16)], 6, swatch("red"), at=(0, 28), lid=False)
    model.lathe([(1.2, 16), (1.1, 17.2)], 6, swatch("black"), at=(0, 28))
    for z, foot, top in (22, 15, 20), (-27, 5.8, 12):
        model.rod((0, foot, z), (0, top, z), (0.25, 0.1), swatch("white"), 3)
    dice = model.skin.dice
    for z in np.arange(-20, 14, 6.4):
        for x in -5, -2.5, 0, 2.5:
            for tier in range(dice.randint(1, 4)):
                colour = dice.choice(["rust", "blue", "orange", "teal", "zinc", "green"])
                low = 4.6 + 2.5 * tier
                plan = np.array([(x, 0, z), (x, 0, z + 6), (x + 2.4, 0, z + 6), (x + 2.4, 0, z)])
                model.loft([plan + (0, y, 0) for y in (low, low + 2.5)], swatch(colour))
    both_sides(model, np.array([(0, 18.6, 22), (0, 19.6, 22), (0, 19.1, 24)]), swatch("red"))
    return model


MODELS = {
    "container": lambda: containers("paint"),
    "container_pair": lambda: containers("paint", "paint"),
    "container_stack": lambda: containers("paint", "plain", "paint"),
    "lorry": lorry,
    "pallets": pallets,
    "storage_tank": storage_tank,
    "chimney_stack": chimney_stack,
    "crane": crane,
    "bollard": bollard,
    "sailing_boat": sailing_boat,
    "motor_boat": motor_boat,
    "cargo_ship": cargo_ship,
}
