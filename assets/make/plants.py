"""Trees, bushes and grass. A crown is a cluster of faceted balls, less the faces that they hide."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

import land
from canvas import SIZE, Field, Tile, Y
from model import Model, normal_of, unit

Ball = tuple[float, float, float, float]  # centre and radius
BARK = (92, 72, 54)
LEAF_PIXELS = 20  # to the metre


def icosahedron() -> list[Field]:
    golden = (1 + 5**0.5) / 2
    points = unit(np.array([np.roll((0, one, two), turn) for turn in range(3)
                            for one in (-1, 1) for two in (-golden, golden)]))
    faces = [np.array(corners) for corners in combinations(points, 3)
             if all(a @ b > 0.4 for a, b in combinations(corners, 2))]
    return [face if normal_of(face) @ face[0] > 0 else face[::-1] for face in faces]


def holds(faces: list[Field], points: Field) -> bool:
    return all(((points - face[0]) @ normal_of(face)).max() < 0 for face in faces)


def add_crown(plant: Model, balls: Sequence[Ball], stretch: float,
              detail: float = 1) -> Field:
    """Returns the points of the balls."""
    lumps = []
    for *centre, radius in balls:
        turn = np.linalg.qr(plant.skin.dice.standard_normal((3, 3)))[0]
        turn *= np.linalg.det(turn)
        lumps.append([face @ turn * radius * (1, stretch, 1) + centre for face in icosahedron()])
    everything = np.concatenate([face for lump in lumps for face in lump])
    middle, height = everything.mean(axis=0), np.ptp(everything[:, 1])

    def leaves(points: Field) -> Field:
        """Unstretched, from a part of the skin that is as light as the face is high."""
        centre, across = points.mean(axis=0), unit(np.cross((0.01, 1, 0), normal_of(points)))
        down = np.cross(across, normal_of(points))
        pixels = (points - centre) @ np.array([across, down]).T * LEAF_PIXELS * detail
        wanted = (plant.skin.dice.uniform(30, 80), SIZE * (0.5 - (centre[1] - middle[1]) / height))
        return np.array(pixels + np.clip(wanted, 4 - pixels.min(axis=0),
                                         (104, SIZE - 4) - pixels.max(axis=0)))

    for lump in lumps:
        centre = np.mean(lump, axis=(0, 1))
        for face in lump:
            hidden = any(holds(other, face) for other in lumps if other is not lump)
            if not hidden and face[:, 1].max() > 0:
                soft = unit(face - middle) + unit(face - centre) + 0.6 * normal_of(face)
                plant.face(face, leaves, normals=unit(soft + (0, 0.4, 0)))
    return np.array(everything)


def sunlit(leaves: Tile) -> Model:
    return Model(leaves.shade(0.2 - 0.45 * Y / SIZE, land.SUNNY))


def tree(leaves: Tile, balls: Sequence[Ball], stretch: float, boughs: int) -> Model:
    plant = sunlit(leaves)
    bark = plant.colour(BARK, height=3)
    fork = balls[0][1] - balls[0][3] * stretch - 0.9
    plant.rod((0, 0, 0), (0, balls[0][1], 0), (0.26, 0.1), bark, 5)
    for x, y, z, _ in balls[1:1 + boughs]:
        plant.rod((0, fork, 0), (x, y, z), (0.13, 0.06), bark, 3)
    plant.smooth(80)
    crown = add_crown(plant, balls, stretch)

    plant.far = Model(leaves)
    x, y, z = (crown.min(axis=0) + crown.max(axis=0)) / 2
    width, height, depth = np.ptp(crown, axis=0)
    plant.far.lathe([(0.35, 0), (0, y)], 3, bark)
    add_crown(plant.far, [(x, y, z, (width + depth) / 4)], 2 * height / (width + depth))
    return plant


def tree_round() -> Model:
    balls = [(0, 5.4, 0, 2.3), (1.5, 4.3, 0.5, 1.6), (-1.2, 4.5, 1.1, 1.6), (-0.4, 4.3, -1.5, 1.7),
             (0.5, 6.6, -0.4, 1.5)]
    return tree(land.foliage("round tree", (84, 126, 50), 2.4, 1.5), balls, 0.9, 2)


def tree_tall() -> Model:
    balls = [(0, 5.2, 0, 1.6), (0.5, 4, 0.4, 1.2), (-0.5, 4.3, -0.3, 1.2), (0.1, 7.2, 0.1, 1.2),
             (0, 8.5, -0.1, 0.7)]
    return tree(land.foliage("tall tree", (66, 108, 52), 2.4, 1.3), balls, 1.6, 0)


def tree_blossom() -> Model:
    petals = Tile("blossom", (176, 122, 134)).strew(250, [(110, 126, 70)], 2.2, 1.3)
    petals.strew(2200, [(226, 170, 186), (238, 196, 206), (214, 150, 172)], 1.9, 1.6, shadow=0.08)
    balls = [(0, 4.7, 0, 2), (1.6, 3.9, 0.3, 1.4), (-1.1, 4, 1.3, 1.5), (-0.7, 3.8, -1.5, 1.4),
             (0.7, 5.2, -0.8, 1.3)]
    return tree(petals.shade(0.1 * Y / SIZE - 0.1, (1, 0.6, 0)), balls, 0.75, 2)


def bush() -> Model:
    plant = sunlit(land.foliage("bush", (72, 114, 52), 2.4, 1.5))
    balls = [(0, 0.55, 0, 0.75), (0.55, 0.3, 0.3, 0.6), (-0.55, 0.3, -0.25, 0.6)]
    add_crown(plant, balls, 0.9, detail=2.5)
    return plant


def grass_tuft() -> Model:
    """Three blades with two sides each, lit as the ground is so that they blend into it."""
    tuft = Model(Tile("tuft", (94, 134, 58)).shade(0.3 - 0.42 * Y / SIZE, land.SUNNY))
    for angle, height, lean in (0.0, 0.36, 0.1), (2.2, 0.28, 0.17), (4.1, 0.23, 0.2):
        out = np.array([np.cos(angle), 0, np.sin(angle)])
        side = np.cross(out, (0, 0.035, 0))
        blade = np.array([out * 0.03 - side, out * 0.03 + side, out * lean + (0, height, 0)])
        for face in blade, blade[::-1]:
            tuft.face(face, lambda points: points[:, :2] * (0, -280) + (64, 114),
                      normals=np.array([0.0, 1, 0]))
    return tuft
