"""The trees of warm towns and of cold ones, and a shrub in flower."""

import numpy as np

import land
import plants
from canvas import SIZE, Field, Tile, X, Y, lines, ramp
from model import Model, ring, unit

UP = (0, 1, 0)


def add_frond(tree: Model, top: Field, angle: float, rise: float, steps: int) -> None:
    """A folded leaf that arches outwards, with its rib down the middle of the skin."""
    out = np.array([np.cos(angle), 0, np.sin(angle)])
    side = np.array([out[2], 0, -out[0]])
    shares = np.linspace(0, 1, steps + 1)
    ribs = [top + out * (3.1 - 0.5 * abs(rise)) * t + (0, 2.4 * rise * t - 1.9 * t * t + 0.7 * t, 0)
            for t in shares]
    widths = 0.62 * np.sin(np.pi * shares ** 0.8) ** 0.7 + 0.03
    for i in range(steps):
        for way in -1, 1:
            edge = [ribs[j] + (side * way - (0, 0.45, 0)) * widths[j] for j in (i + 1, i)]
            down = 4 + 120 * shares[[i, i + 1, i + 1, i]]
            pixels = np.column_stack([np.array([48, 48, 48 + 44 * way, 48 + 44 * way]), down])
            normal = np.array(out * 0.5 + side * way / 3 + UP, np.float64)
            for order in 1, -1:
                tree.face(np.array([ribs[i], ribs[i + 1], *edge])[::order],
                          lambda _: pixels[::order], normals=unit(normal))


def tree_palm() -> Model:
    skin = Tile("palm", (84, 124, 56)).grain((1, 0.03))
    skin.shade(-0.42 * lines(Y - abs(X - 48) * 0.5, 7, 2.4) * ramp(abs(X - 48), 4, 20))
    palm = Model(skin.shade(0.3 * ramp(abs(X - 48), 4, 1) + 0.25 * Y / SIZE - 0.1, land.SUNNY))
    bark = palm.colour((138, 116, 88), height=7)
    spine = [np.array([0.7 * t * t, 7.4 * t, 0]) for t in (0, 0.1, 0.55, 1)]
    palm.loft([ring(at, UP, radius, 5) for at, radius in zip(spine, (0.3, 0.2, 0.15, 0.16))], bark)
    palm.smooth(80)
    for i in range(9):
        add_frond(palm, spine[-1], i * 2.4, (0.75, 0.3, -0.1)[i % 3], 3)

    palm.far = Model(skin)
    palm.far.rod((0, 0, 0), (0.7, 7.4, 0), (0.24, 0.16), bark, 3)
    for i in range(6):
        angle = i * np.pi / 3
        tip, left, right = (np.array([np.cos(angle + turn), 0, np.sin(angle + turn)])
                            for turn in (0, 0.4, -0.4))
        blade = spine[-1] + np.array([0 * tip, left * 1.6 + (0, 0.5, 0), tip * 3 - (0, 0.7, 0),
                                      right * 1.6 + (0, 0.5, 0)])
        for order in 1, -1:
            palm.far.face(blade[::order], lambda points: 0 * points[:, :2] + (70, 30),
                          normals=unit(tip / 2 + UP))
    return palm


def add_boughs(tree: Model, radius: float, bottom: float, top: float, sides: int) -> None:
    """A ragged cone, whose tip is at the top of the skin."""
    hem = ring((0, bottom, 0), UP, radius, sides)
    hem[::2] = hem[::2] * (0.74, 1, 0.74) + (0, 0.18 * radius, 0)
    hem = np.roll(hem, int(bottom * 7), axis=0) @ np.array(
        [[np.cos(top), 0, np.sin(top)], [0, 1, 0], [-np.sin(top), 0, np.cos(top)]])
    for i in range(sides):
        corners = np.array([hem[i - 1], hem[i], (0, top, 0)])
        left = 6 + 19 * (i % 3)
        pixels = np.array([(left, 122), (left + 56, 122), (left + 28, 6)], np.float64)
        tree.face(corners, lambda _: pixels, normals=unit(corners * (1, 0, 1) / radius + UP))
    tree.face(ring((0, bottom + 0.2 * radius, 0), (0, -1, 0), 0.7 * radius, 4),
              lambda points: 0 * points[:, :2] + (50, 124))


def fir(snowy: bool, lift: float = 0, girth: float = 1) -> Model:
    """One for a street is slim, and lifted clear of people's heads."""
    skin = land.foliage("fir", (52, 84, 60), 4.5, 0.9).shade(0.3 * Y / SIZE - 0.2, land.SUNNY)
    if snowy:
        skin.paint(ramp(Y + 9 * skin.noise(3, 7), 98, 90), (228, 234, 242))
    tree = Model(skin)
    bark = tree.colour(plants.BARK, height=2)
    tree.rod((0, 0, 0), (0, 2.2 + lift, 0), (0.22, 0.17), bark, 5)
    for radius, bottom, top in (2.3, 1.2, 4.4), (1.85, 3, 6), (1.4, 4.7, 7.4), (0.9, 6.4, 9):
        add_boughs(tree, radius * girth, bottom * girth + lift, top * girth + lift, 10)
    tree.far = Model(skin)
    tree.far.lathe([(0.25, 0), (0.2, 2 + lift)], 3, bark, lid=False)
    for radius, bottom, top in (2.3, 1.2, 6.4), (1.5, 4.4, 9):
        add_boughs(tree.far, radius * girth, bottom * girth + lift, top * girth + lift, 6)
    return tree


def rose_bush() -> Model:
    leaves = land.foliage("roses", (70, 104, 56), 3, 1.8)
    plant = plants.sunlit(leaves.strew(70, [(240, 120, 176), (248, 190, 220)], 4.6, 4))
    plants.add_crown(plant, [(0, 0.55, 0, 0.72), (0.45, 0.3, 0.3, 0.55)], 1, 80)
    return plant


MODELS = {
    "rose_bush": rose_bush,
    "tree_palm": tree_palm,
    "tree_fir": lambda: fir(snowy=False),
    "tree_snowy_fir": lambda: fir(snowy=True),
    "tree_snowy_pine": lambda: fir(snowy=True, lift=2.2, girth=0.7),
}
