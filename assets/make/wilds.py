"""Blocks for the tropics, the desert, the winter and the sea's bed, and small things that grow."""

import numpy as np

from canvas import SIZE, Colour, Field, Tile, X, Y, columns, ramp
from land import SUNNY, blocky, foliage, leaf_blocks, sand, turf
from model import Mapping, Model, ring

SHARED_SKIN = True

# The palette's strips, from their foot to their tip.
STRIPS: dict[str, tuple[Colour, Colour]] = {
    "reed": ((74, 96, 50), (146, 156, 84)),
    "seed": ((84, 58, 40), (104, 72, 46)),
    "kelp": ((44, 78, 44), (104, 134, 54)),
    "stone": ((92, 92, 88), (146, 142, 132)),
    "pink": ((176, 70, 104), (250, 160, 170)),
    "violet": ((92, 62, 150), (184, 140, 226)),
    "orange": ((196, 96, 40), (252, 186, 84)),
    "fern": ((40, 86, 40), (96, 150, 58)),
    "twig": ((104, 84, 58), (168, 150, 104)),
    "red": ((170, 32, 36), (226, 64, 48)),
    "white": ((214, 206, 160), (240, 238, 226)),
    "straw": ((150, 120, 62), (208, 178, 102)),
    "timber": ((96, 78, 58), (140, 120, 94)),
}
STRIP = SIZE // 16


def palette() -> Tile:
    tile = Tile("wilds", (0, 0, 0))
    for index, (foot, tip) in enumerate(STRIPS.values()):
        strip = columns(index * STRIP, (index + 1) * STRIP)
        tile.paint(strip, foot).paint(strip * (1 - Y / SIZE), tip)
    return tile.grain((0.8, 0.03))


def strip_of(name: str, height: float) -> Mapping:
    left = list(STRIPS).index(name) * STRIP

    def mapping(points: Field) -> Field:
        up = np.clip(points[:, 1] / height, 0, 1)
        return np.column_stack([0 * up + left + STRIP / 2, (0.95 - 0.9 * up) * SIZE])
    return mapping


def lush_grass() -> Tile:
    return blocky(turf("lush", [(70, 112, 50), (80, 124, 54), (92, 132, 58), (72, 116, 58)]))


def snowy_needles() -> Tile:
    tile = foliage("snowy", (52, 80, 62), 4.5, 0.9)
    drifts = tile.noise(3.5) + tile.noise(1.2) * 0.5
    return tile.paint(ramp(drifts, -1.3, -0.8), (222, 229, 238)).relief(ramp(drifts, -1.3, 0), 0.06)


def seagrass() -> Tile:
    tile = sand("weedy sand", (128, 130, 96), 0.02)
    return tile.strew(1500, [(52, 92, 56), (66, 108, 58), (82, 116, 60)], 4.5, 0.9, 0.7).levelled()


def coral(name: str, tones: list[Colour]) -> Tile:
    """Colonies of several tones, each with its own winding ridges."""
    tile = Tile(name, tones[0])
    draw, crack = tile.stones(34)
    for index, tone in enumerate(tones):
        tile.paint(np.array(draw > 2 * index / len(tones) - 1, np.float64), tone)
    ridges = np.cos(tile.noise(2.4) * 3)
    return tile.shade(ridges * 0.1).relief(ridges, 0.05).shade(-0.4 * ramp(crack, 2, 0))


def fronds() -> Tile:
    tile = foliage("palm", (82, 128, 50), 7, 1.1)
    return leaf_blocks(tile.shade(0.05 * np.cos((X + Y) * 2 * np.pi / 8), SUNNY))


def blade(model: Model, spine: list[Field], across: Field, skin: Mapping) -> None:
    """A leaf with two sides that narrows to its tip, lit as the ground is."""
    sides = [across * (1 - (i / (len(spine) - 1)) ** 2) for i in range(len(spine))]
    for i in range(len(spine) - 1):
        quad = [spine[i] - sides[i], spine[i] + sides[i], spine[i + 1] + sides[i + 1]]
        if i < len(spine) - 2:
            quad.append(spine[i + 1] - sides[i + 1])
        for face in quad, quad[::-1]:
            model.face(face, skin, normals=np.array([0.0, 1, 0]))


def clump(name: str, strip: str, count: int, height: float, spread: float, lean: float,
          width: float, droop: float = 0) -> tuple[Model, list[Field]]:
    """Blades that stand within `spread` and lean outwards. Also gives their tips."""
    model, tips = Model(Tile(name, (0, 0, 0))), []
    for i in range(count):
        angle = 2.4 * i
        out = np.array([np.cos(angle), 0, np.sin(angle)])
        tall, far, slant = model.skin.dice.uniform((0.65, 0.2, 0.4), (1, 1, 1))
        foot, up = out * spread * far, np.array([0, height * tall, 0])
        spine = [foot, foot + up + out * lean * slant]
        if droop:
            spine = [foot, foot + up + out * lean * 0.45, foot + up * (1 - droop) + out * lean]
        blade(model, spine, np.cross(out, (0, width / 2, 0)), strip_of(strip, height))
        tips.append(spine[-1])
    return model, tips


def reeds() -> Model:
    model, tips = clump("reeds", "reed", 11, 2.7, 0.6, 0.3, 0.13)
    for x, y, z in tips[:3]:
        model.rod((x, y - 0.4, z), (x, y - 0.05, z), (0.045, 0.04), strip_of("seed", 3), 3)
    return model


def flowers(name: str, petals: str) -> Model:
    model, tips = clump(name, "fern", 5, 0.55, 0.55, 0.1, 0.05)
    for tip in tips:
        head = ring(tip, (tip[0] / 2, 1, tip[2] / 2), 0.075, 4)
        for face in head, head[::-1]:
            model.face(face, strip_of(petals, 0.55), normals=np.array([0.0, 1, 0]))
    return model


def branching_coral(name: str, strip: str) -> Model:
    model = Model(Tile(name, (0, 0, 0)))
    skin = strip_of(strip, 1)
    for i in range(5):
        x, z = 0.3 * np.cos(2.4 * i), 0.3 * np.sin(2.4 * i)
        y = model.skin.dice.uniform(0.3, 0.55)
        model.rod((0, 0, 0), (x, y, z), (0.11, 0.07), skin, 3)
        model.rod((x, y, z), (1.2 * x, y + 0.45, 1.2 * z), (0.07, 0), skin, 3)
        model.rod((x, y, z), (2 * x - z / 2, y + 0.25, 2 * z + x / 2), (0.06, 0), skin, 3)
    return model


def stones() -> Model:
    model = Model(Tile("stones", (0, 0, 0)))
    for x, z, size in (0, 0, 0.42), (0.55, 0.25, 0.24), (-0.3, 0.5, 0.17):
        profile = [(size, 0), (size * 0.92, size * 0.45), (size * 0.45, size * 0.8)]
        model.lathe(profile, 5, strip_of("stone", 0.35), at=(x, z))
    return model


TEXTURES = {
    "wilds": palette,
    "lush_grass": lush_grass,
    "white_sand": lambda: sand("white sand", (204, 196, 172), 0.018),
    "dune_sand": lambda: sand("dune sand", (192, 142, 94), 0.05),
    "lagoon_sand": lambda: sand("lagoon sand", (88, 206, 198), 0.03),
    "lagoon_reef": lambda: coral("lagoon", [(52, 132, 136), (70, 146, 124), (112, 128, 150),
                                            (44, 112, 128), (128, 156, 116)]),
    "seagrass": seagrass,
    "reef": lambda: coral("reef", [(150, 128, 84), (112, 126, 84), (176, 110, 104), (126, 96, 132),
                                   (190, 160, 92)]),
    "pink_coral": lambda: coral("pink", [(214, 104, 124), (226, 132, 112), (170, 96, 168)]),
    "jungle_leaves": lambda: leaf_blocks(foliage("jungle", (58, 106, 50), 4.4, 2.6)),
    "palm_fronds": fronds,
    "snowy_needles": snowy_needles,
}
MODELS = {
    "reeds": reeds,
    "kelp": lambda: clump("kelp", "kelp", 5, 1.9, 0.35, 0.5, 0.26)[0],
    "fern": lambda: clump("fern", "fern", 7, 0.95, 0.08, 1.1, 0.36, 0.3)[0],
    "scrub": lambda: clump("scrub", "twig", 14, 0.7, 0.15, 0.6, 0.07)[0],
    "poppies": lambda: flowers("poppies", "red"),
    "daisies": lambda: flowers("daisies", "white"),
    "staghorn_coral": lambda: branching_coral("staghorn", "orange"),
    "fan_coral": lambda: clump("fan", "violet", 6, 0.9, 0.1, 0.5, 0.5)[0],
    "stones": stones,
}
