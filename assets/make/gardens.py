"""What gardens, yards and squares are paved with, fenced with and furnished with."""

import numpy as np

import land
from canvas import SIZE, Colour, Tile, X, Y, lines, ramp
from model import Model, ring
from swatches import both_sides, swatch, swatched

SHARED_SKIN = True
UP = (0, 1, 0)


def setts(name: str, colour: Colour, count: int, variety: float, joint: float,
          flatness: float = 1) -> Tile:
    tile = Tile(name, colour).grain((0.5, 0.02))
    tone, crack = tile.stones(count, flatness)
    tile.shade(tone * variety, (1.15, 1, 0.8)).relief(ramp(crack, 0, 2.5), 0.1)
    return tile.shade(-joint * ramp(crack, 1.1, 0.1)).levelled(12)


def cobbles() -> Tile:
    tile = Tile("cobbles", (148, 140, 128)).grain((0.5, 0.03), (5, 0.015))
    return tile.courses(8, 6.4, 0.11, -0.24).levelled(12)


def boards(name: str, colour: Colour, width: float, variety: float, gap: float) -> Tile:
    """They run down the picture."""
    tile = Tile(name, colour)
    tile.shade(tile.noise(0.5, 6) * 0.03 + tile.per_piece(X // width, 0 * Y) * variety)
    return tile.shade(-gap * lines(X, width))


def pool() -> Tile:
    tile = Tile("pool", (64, 164, 192))
    _, crack = tile.stones(36)
    return tile.shade(0.16 * ramp(crack, 2, 0) + tile.noise(6) * 0.02, (1.8, 1, 0.7))


def flower_bed() -> Tile:
    tile = land.foliage("flower bed", (72, 104, 54), 2.2, 1.4)
    for petals in (214, 70, 84), (236, 204, 84), (232, 228, 220), (150, 110, 196):
        drift = ramp(tile.noise(7), 0.3, 0.7)
        tile.paint(drift * ramp(tile.noise(0.8), 0.3, 0.7), petals)
    return tile


def mud_wall() -> Tile:
    return Tile("mud wall", (204, 172, 128)).grain((0.5, 0.016), (2, 0.014), (6, 0.014))


def hardstanding() -> Tile:
    tile = Tile("hardstanding", (138, 135, 128)).grain((0.5, 0.022), (2, 0.012), (6, 0.012))
    return tile.levelled(14).courses(SIZE, SIZE, 0, -0.16, stagger=0)


TEXTURES = {
    "cobbles": cobbles,
    "brick_paving": lambda: Tile("pavers", (156, 120, 100)).grain((0.5, 0.02)).courses(
        8, 4, 0.07, -0.14),
    "flagstones": lambda: setts("flagstones", (188, 176, 154), 44, 0.05, 0.22),
    "hardstanding": hardstanding,
    "planks": lambda: boards("planks", (150, 124, 94), 16 / 3, 0.09, 0.35),
    "whitewash": lambda: Tile("whitewash", (228, 226, 218)).grain((0.6, 0.01), (4, 0.008)),
    "hedge": lambda: land.foliage("hedge", (64, 98, 52), 2, 1.3).grain((3, 0.05)),
    "stone_wall": lambda: setts("stone wall", (138, 132, 120), 330, 0.12, 0.34, 1.8),
    "mud_wall": mud_wall,
    "pool_water": pool,
    "flower_bed": flower_bed,
}


def agave() -> Model:
    model = swatched()
    for i in range(11):
        out = np.array([np.cos(i * 2.4), 0, np.sin(i * 2.4)])
        tip = out * (0.95 - 0.07 * i) + (0, 0.45 + 0.07 * i, 0)
        model.rod((0, 0, 0), (tip[0], tip[1], tip[2]), (0.17, 0), swatch("sage", 0.7), 3)
    return model


def mailbox() -> Model:
    model = swatched()
    model.block((-0.04, 0, -0.04), (0.04, 1, 0.04), swatch("oak", 1))
    model.loft([ring((0, 1.1, z), (0, 0, 1), 0.14, 6) for z in (-0.25, 0.22)], swatch("white"),
               "paint", (True, True))
    model.block((0.13, 1.1, -0.12), (0.15, 1.36, -0.04), swatch("red"))
    return model


def wheelie_bin() -> Model:
    model = swatched()
    model.lathe([(0.3, 0), (0.39, 0.98)], 4, swatch("iron", 1), lid=False)
    model.lathe([(0.42, 0.96), (0.4, 1.06)], 4, swatch("green"))
    return model


def parasol_table() -> Model:
    model = swatched()
    model.rod((0, 0, 0), (0, 2.3, 0), (0.035, 0.025), swatch("zinc"), 3)
    model.lathe([(0, 0.68), (0.48, 0.7), (0.48, 0.74)], 6, swatch("white"))
    for way in -1, 1:
        model.block((way * 0.8 - 0.2, 0, -0.2), (way * 0.8 + 0.2, 0.44, 0.2), swatch("oak", 0.5))
        model.block((way * 1.02 - 0.03, 0.3, -0.2), (way * 1.02 + 0.03, 0.88, 0.2), swatch("oak"))
    hem = ring((0, 2.05, 0), UP, 1.3, 8)
    for i in range(8):
        both_sides(model, np.array([hem[i - 1], hem[i], (0, 2.5, 0)]), swatch("white"),
                   "paint" if i % 2 else "plain")
    return model


def market_stall() -> Model:
    model = swatched()
    model.block((-1.4, 0, -0.9), (1.4, 0.8, 0.1), swatch("oak", 0.8))
    for i, fruit in enumerate(("red", "lime", "orange", "yellow")):
        model.block((-1.32 + 0.67 * i, 0.8, -0.82), (-0.72 + 0.67 * i, 0.94, 0), swatch(fruit))
    model.block((0.4, 0, 0.45), (1.1, 0.55, 0.95), swatch("pine", 0.5))
    for x in -1.45, 1.45:
        for z in -0.95, 0.95:
            model.rod((x, 0, z), (x, 2.25, z), (0.04, 0.04), swatch("walnut"), 3)
    profile = [(1.98, -1.2), (2.2, -1.2), (2.75, 0), (2.2, 1.2)]
    for i in range(7):
        left, right = -1.61 + 0.46 * i, -1.15 + 0.46 * i
        for near, far in zip(profile, profile[1:]):
            stripe = np.array([(left, *near), (left, *far), (right, *far), (right, *near)])
            both_sides(model, stripe, swatch("white"), "plain" if i % 2 else "paint")
    return model


def swing() -> Model:
    model = swatched()
    model.rod((-1.4, 2.1, 0), (1.4, 2.1, 0), (0.06, 0.06), swatch("red"))
    for way in -1, 1:
        for z in -0.8, 0.8:
            model.rod((way * 1.5, 0, z), (way * 1.35, 2.1, 0), (0.05, 0.05), swatch("pine"), 3)
        model.block((way * 0.6 - 0.25, 0.45, -0.1), (way * 0.6 + 0.25, 0.5, 0.1), swatch("yellow"))
        for x in way * 0.6 - 0.22, way * 0.6 + 0.22:
            model.rod((x, 0.5, 0), (x, 2.1, 0), (0.015, 0.015), swatch("iron"), 3)
    return model


def greenhouse() -> Model:
    model = swatched()
    gable = [(1.1, 0.35), (1.1, 1.6), (0, 2.3), (-1.1, 1.6), (-1.1, 0.35)]
    model.block((-1.14, 0, -1.54), (1.14, 0.35, 1.54), swatch("brick"))
    model.loft([np.array([(x, y, z) for x, y in gable]) for z in (-1.5, 1.5)], swatch("pane"),
               caps=(True, True))
    for z in -1.5, 0, 1.5:
        for near, far in zip(gable, gable[1:]):
            model.rod((*near, z), (*far, z), (0.05, 0.05), swatch("white"), 3)
    for x, y in gable[1:4]:
        model.rod((x, y, -1.5), (x, y, 1.5), (0.05, 0.05), swatch("white"), 3)
    return model


def woodpile() -> Model:
    model = swatched()
    for row, count in enumerate((4, 3, 2)):
        for i in range(count):
            x, y = (i - (count - 1) / 2) * 0.42, 0.18 + 0.35 * row
            ends = [ring((x, y, z), (0, 0, 1), 0.22, 5) for z in (-0.6, 0.6)]
            model.loft(ends, swatch("walnut"), caps=(False, False))
            model.face(ends[0][::-1], swatch("pine"))
            model.face(ends[1], swatch("pine"))
    return model


MODELS = {
    "agave": agave,
    "mailbox": mailbox,
    "wheelie_bin": wheelie_bin,
    "parasol_table": parasol_table,
    "market_stall": market_stall,
    "swing": swing,
    "greenhouse": greenhouse,
    "woodpile": woodpile,
}
