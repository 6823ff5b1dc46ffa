"""Crops, and what stands about on farms."""

import numpy as np

from canvas import SIZE, Colour, Tile, X, lines, ramp
from land import SUNNY, foliage, turf
from model import Model, ring
from swatches import swatch, swatched

SHARED_SKIN = True


def wheat_ears() -> Tile:
    tile = Tile("ears", (138, 110, 54))
    tile.strew(2600, [(176, 146, 72), (160, 132, 64)], 6, 0.7, 0.2, shadow=0.1)
    tile.strew(1500, [(206, 174, 92), (192, 158, 78), (216, 188, 112)], 3, 1, 0.35)
    return tile.shade(tile.noise(4) * 0.03, SUNNY).levelled()


def blossom(name: str, leaves: Colour, petals: list[Colour]) -> Tile:
    return foliage(name, leaves, 2.6, 1.2).strew(2300, petals, 1.5, 1.4, shadow=0.12).levelled()


def farm_track() -> Tile:
    """Two ruts, with grass between and beside them."""
    tile = turf("track", [(84, 110, 56), (93, 121, 60), (103, 129, 66)])
    ruts = Tile("ruts", (146, 126, 98)).grain((0.6, 0.04), (2, 0.03))
    ruts.strew(120, [(164, 150, 126), (122, 104, 82)], 1.8, 1.3)
    wander = X + tile.noise(2.5) * 2.5
    return tile.inlay(ramp(lines(wander, SIZE / 2, 38, 13)), ruts)


def hay_bale() -> Model:
    bale = swatched()
    rings = [ring((x, 0.7, 0), (1, 0, 0), radius, 9)
             for x, radius in ((-0.65, 0.62), (-0.55, 0.75), (0.55, 0.75), (0.65, 0.62))]
    bale.loft(rings, swatch("pine", 1.4), caps=(True, True))
    return bale.smooth(50)


def field_gate() -> Model:
    """It stands open, beside a gap that runs 4 m along Z."""
    gate = swatched()
    for z in -2, 2:
        gate.block((-0.11, 0, z - 0.11), (0.11, 1.6, z + 0.11), swatch("walnut"))
    for y in np.linspace(0.35, 1.3, 4):
        gate.rod((0, y, 1.9), (3, y, 0.6), (0.055, 0.055), swatch("zinc"), 3)
    gate.rod((0, 0.35, 1.9), (3, 1.3, 0.6), (0.05, 0.05), swatch("zinc"), 3)
    gate.rod((3, 0.3, 0.6), (3, 1.35, 0.6), (0.06, 0.06), swatch("zinc"), 3)
    return gate


def tractor() -> Model:
    model = swatched()
    model.block((-0.42, 0.6, -1.9), (0.42, 1.45, -0.1), swatch("red", 1.5))
    model.block((-0.62, 0.6, -0.1), (0.62, 1.5, 1.2), swatch("red", 1.5))
    model.block((-0.56, 1.5, -0.05), (0.56, 2.35, 1.1), swatch("glass"))
    model.block((-0.66, 2.35, -0.2), (0.66, 2.48, 1.2), swatch("white"))
    model.rod((0.3, 1.45, -0.7), (0.3, 2.4, -0.7), (0.05, 0.05), swatch("iron"))
    for z, radius, middle in (0.65, 0.82, 0.88), (-1.4, 0.5, 0.7):
        for x in -middle, middle:
            for half, share, colour in (0.22, 1, "black"), (0.24, 0.5, "yellow"):
                ends = [ring((x + side, radius * 0.95, z), (1, 0, 0), radius * share, 8)
                        for side in (-half, half)]
                model.loft(ends, swatch(colour), caps=(True, True))
    return model


def sheep() -> Model:
    model = swatched()
    rings = [ring((0, 0.68, z), (0, 0, 1), radius, 6)
             for z, radius in ((-0.55, 0.2), (-0.35, 0.35), (0.35, 0.36), (0.58, 0.2))]
    model.loft(rings, swatch("white", 1), caps=(True, True))
    head = [ring((0, y, z), (0, -0.6, -1), radius, 4)
            for y, z, radius in ((0.8, -0.5, 0.15), (0.58, -0.88, 0.08))]
    model.loft(head, swatch("iron"))
    for x in -0.16, 0.16:
        for z in -0.32, 0.34:
            model.rod((x, 0, z), (x, 0.45, z), (0.05, 0.07), swatch("iron"), 3)
    return model


TEXTURES = {
    "wheat_ears": wheat_ears,
    "farm_track": farm_track,
    "rapeseed": lambda: blossom("rape", (96, 120, 52), [(196, 176, 48), (180, 166, 50)]),
    "lavender": lambda: blossom("lavender", (88, 104, 84), [(122, 100, 164), (140, 118, 178)]),
}
MODELS = {"hay_bale": hay_bale, "field_gate": field_gate, "tractor": tractor, "sheep": sheep}
