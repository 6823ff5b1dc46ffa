"""What stands in streets, in parks and on roofs."""

import numpy as np

from canvas import Field, Tile, X, Y, box, lines, oval
from model import Model, normal_of, ring

IRON = (58, 62, 66)
ZINC = (160, 164, 168)


def signal() -> Model:
    """One head over the lane, and one on the pole for the first car in the queue."""
    model = Model(Tile("signal", IRON))
    pole, housing = model.colour((96, 100, 104), height=3), model.colour((34, 36, 36))
    lenses = {"red": model.colour((255, 48, 32)), "amber": model.colour((255, 170, 24)),
              "green": model.colour((40, 240, 130))}
    model.lathe([(0.12, 0), (0.08, 6)], 5, pole)
    model.rod((0, 5.5, 0), (3.9, 5.7, 0), (0.08, 0.06), pole)
    model.smooth(80)
    for x, y, z in (3.8, 5.6, 0.08), (0, 3, -0.06):
        model.block((x - 0.22, y - 0.6, z - 0.26), (x + 0.22, y + 0.6, z), housing)
        for (finish, lens), up in zip(lenses.items(), (0.37, 0, -0.37)):
            model.face(ring((x, y + up, z - 0.275), (0, 0, -1), 0.16, 6), lens, finish)
    return model


def lamp() -> Model:
    model = Model(Tile("lamp", IRON))
    iron, light = model.colour((78, 84, 88), height=3), model.colour((255, 226, 170))
    model.lathe([(0.13, 0), (0.06, 6.6)], 5, iron, lid=False)
    model.rod((0, 6.5, 0), (0, 7.1, -1.7), (0.06, 0.045), iron, 3)
    model.smooth(80)
    head = [ring((0, y, 0), (0, 1, 0), radius, 4) * (1, 1, 2.2) + (0, 0, -2)
            for radius, y in ((0.17, 6.92), (0.25, 7.04), (0.15, 7.17))]
    model.loft(head[:2], light, "glow", caps=(True, False))
    model.loft(head[1:], iron)
    return model


def bench() -> Model:
    wood = Tile("bench", (150, 106, 66))
    model = Model(wood.shade(wood.noise(8, 0.7) * 0.05 - 0.5 * lines(Y, 16, 3)))
    iron = model.colour(IRON)

    def slats(points: Field) -> Field:
        return np.column_stack([52 + points[:, 0] * 50, 40 + (points[:, 1] - points[:, 2]) * 90])
    model.block((-0.9, 0.41, -0.27), (0.9, 0.46, 0.2), slats)
    model.block((-0.9, 0.56, 0.2), (0.9, 0.9, 0.25), slats)
    for x in -0.72, 0.72:
        model.rod((x, 0, -0.24), (x, 0.42, -0.18), (0.04, 0.04), iron, 3)
        model.rod((x, 0, 0.24), (x, 0.88, 0.27), (0.04, 0.03), iron, 3)
    return model


def fountain() -> Model:
    model = Model(Tile("fountain", (186, 180, 166)))
    stone, water = model.colour((196, 190, 176), height=1), model.colour((62, 124, 140), glass=True)
    spray = model.colour((206, 228, 238))
    model.lathe([(3, 0), (3, 0.6), (2.65, 0.6), (2.65, 0.42)], 12, stone, lid=False)
    model.face(ring((0, 0.42, 0), (0, 1, 0), 2.65, 12), water)
    model.lathe([(0.55, 0.4), (0.25, 1.4), (1.2, 1.85), (1.05, 1.9)], 8, stone, lid=False)
    model.face(ring((0, 1.9, 0), (0, 1, 0), 1.05, 8), water)
    model.lathe([(0.06, 1.9), (0.2, 2.9), (0, 3.2)], 5, spray, "glow")
    return model.smooth(50)


def roof_vent() -> Model:
    """An air conditioner: the skin has its louvred side above, and its two fans below."""
    skin = Tile("vent", (176, 178, 178)).grain((3, 0.012))
    louvres = box(10, 12, 60, 50) + box(68, 12, 118, 50)
    skin.shade(-louvres * (0.2 + 0.35 * lines(Y, 4, 2)) - 0.4 * box(0, 56, 128, 64))
    for x in 34, 94:
        fan = oval(x, 96, 24, 21)
        skin.paint(oval(x, 96, 27, 24), (136, 138, 140)).paint(fan, (48, 50, 52))
        skin.shade(fan * 0.8 * (np.sin(5 * np.arctan2(Y - 96, X - x)) > 0.2))
        skin.paint(oval(x, 96, 5, 4.5), ZINC)

    def casing(points: Field) -> Field:
        x, y, z = points.T
        across, up, _ = abs(normal_of(points))
        if up > 0.5:
            return np.column_stack([64 + x * 41, 96 + z * 33])
        return np.column_stack([64 + (z * 68 if across > 0.5 else x * 41), 62 - y * 42])
    model = Model(skin)
    model.block((-1.5, 0, -0.9), (1.5, 1.4, 0.9), casing)
    return model


def roof_tank() -> Model:
    skin = Tile("tank", (134, 104, 78)).courses(4, 128, 0.08, -0.2)
    model = Model(skin.paint(lines(Y, 26, 2, 10), IRON))
    iron, cap = model.colour(IRON), model.colour((96, 92, 88))

    def staves(points: Field) -> Field:
        return np.column_stack([np.array([20, 52, 52, 20]), (5.1 - points[:, 1]) * 40])
    model.lathe([(1.55, 2), (1.45, 5)], 10, staves, lid=False)
    model.lathe([(0, 4.99), (1.65, 4.99), (0, 6)], 10, cap)
    model.face(ring((0, 2, 0), (0, -1, 0), 1.55, 10), iron)
    for x, _, z in ring((0, 0, 0), (0, 1, 0), 1.3, 4):
        model.rod((x * 1.1, 0, z * 1.1), (x, 2, z), (0.1, 0.1), iron, 3)
    return model.smooth(38)


def roof_mast() -> Model:
    model = Model(Tile("mast", ZINC))
    steel, beacon = model.colour((196, 198, 200), height=6), model.colour((255, 40, 28))
    model.lathe([(0.8, 0), (0.35, 5), (0.7, 5.2), (0.7, 6.2), (0.25, 6.4), (0.07, 17.4)], 5, steel,
                lid=False)
    model.lathe([(0, 17.2), (0.32, 17.6), (0, 18)], 4, beacon, "glow")
    return model


MODELS = {make.__name__: make
          for make in (signal, lamp, bench, fountain, roof_vent, roof_tank, roof_mast)}
