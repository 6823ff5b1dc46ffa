"""Trees, bushes and grass. A crown is a cluster of faceted balls, less the faces that they hide."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

import land
from canvas import SIZE, Field, Tile, Y
from model import Model, normal_of, unit

Ball = tuple[float, float, float, float]  # centre and radius
BARK = (86, 74, 62)


def icosahedron() -> list[Field]:
    golden = (1 + 5**0.5) / 2
    points = unit(np.array([np.roll((0, one, two), turn) for turn in range(3)
                            for one in (-1, 1) for two in (-golden, golden)]))
    faces = [np.array(corners) for corners in combinations(points, 3)
             if all(a @ b > 0.4 for a, b in combinations(corners, 2))]
    return [face if normal_of(face) @ face[0] > 0 else face[::-1] for face in faces]


def hidden(face: Field, lumps: list[list[Field]]) -> bool:
    """Whether the ground and these lumps cover all of a face between them."""
    shares = np.array([(a, b, 6 - a - b) for a in range(7) for b in range(7 - a)]) / 6
    points = shares @ face
    covered = points[:, 1] <= 0
    for lump in lumps:
        covered |= np.all([(points - side[0]) @ normal_of(side) < 0 for side in lump], axis=0)
    return bool(covered.all())


def add_crown(plant: Model, balls: Sequence[Ball], stretch: float, pixels: float) -> Field:
    """`pixels` of the skin go to a metre. Returns the points of the balls."""
    lumps = []
    for *centre, radius in balls:
        turn = np.linalg.qr(plant.skin.dice.standard_normal((3, 3)))[0]
        turn *= np.linalg.det(turn)
        lumps.append([face @ turn * radius * (1, stretch, 1) + centre for face in icosahedron()])
    everything = np.concatenate([face for lump in lumps for face in lump])
    middle = everything.mean(axis=0)

    def leaves(points: Field) -> Field:
        """Unstretched, from a part of the skin that is the lighter the more the face looks up."""
        normal = normal_of(points)
        across = unit(np.cross((0.01, 1, 0), normal))
        flat = (points - points.mean(axis=0)) @ np.array([across, np.cross(across, normal)]).T
        flat *= min(pixels, 96 / np.ptp(flat, axis=0).max())
        wanted = (plant.skin.dice.uniform(30, 80), SIZE * (1 - normal[1]) / 2)
        least, most = 4 - flat.min(axis=0), (104, SIZE - 4) - flat.max(axis=0)
        return np.array(flat + np.clip(wanted, least, most))

    for lump in lumps:
        centre = np.mean(lump, axis=(0, 1))
        for face in lump:
            if not hidden(face, [other for other in lumps if other is not lump]):
                soft = unit(face - middle) + 1.3 * unit(face - centre) + 0.5 * normal_of(face)
                plant.face(face, leaves, normals=unit(soft + (0, 0.3, 0)))
    return np.array(everything)


def sunlit(leaves: Tile) -> Model:
    return Model(leaves.shade(0.2 - 0.5 * Y / SIZE, land.SUNNY))


def tree(leaves: Tile, balls: Sequence[Ball], stretch: float, boughs: int) -> Model:
    """The trunk runs up to the first ball, and boughs to the next few."""
    plant = sunlit(leaves)
    bark = plant.colour(BARK, height=3)
    plant.rod((0, 0, 0), (0, balls[0][1], 0), (0.22, 0.08), bark, 5)
    plant.smooth(80)
    for x, y, z, _ in balls[1:1 + boughs]:
        plant.rod((0, y / 2, 0), (x, y, z), (0.13, 0), bark, 3)
    crown = add_crown(plant, balls, stretch, 42)

    plant.far = Model(leaves)
    x, y, z = (crown.min(axis=0) + crown.max(axis=0)) / 2
    width, height, depth = np.ptp(crown, axis=0)
    plant.far.lathe([(0.3, 0), (0, y)], 3, bark)
    add_crown(plant.far, [(x, y, z, (width + depth) / 4)], 2 * height / (width + depth), 24)
    return plant


def tree_round() -> Model:
    balls = [(0, 6, 0, 1.8), (1.5, 4.8, 0.5, 1.45), (-1.2, 5, 1.2, 1.4), (-0.5, 4.7, -1.5, 1.45),
             (0.9, 6.5, -0.9, 1.25), (-0.5, 7, 0.4, 1.2)]
    return tree(land.foliage("round tree", (80, 110, 56), 3, 1.8), balls, 0.92, 3)


def tree_tall() -> Model:
    balls = [(0, 5.6, 0, 1.4), (0.55, 4.3, 0.4, 1.1), (-0.55, 4.6, -0.35, 1.1),
             (0.25, 7.2, 0.15, 1.1), (-0.1, 8.5, -0.1, 0.75)]
    return tree(land.foliage("tall tree", (62, 94, 56), 3, 1.5), balls, 1.6, 0)


def tree_blossom() -> Model:
    petals = Tile("blossom", (138, 104, 110)).strew(500, [(92, 108, 66)], 2.6, 1.5)
    petals.strew(1700, [(200, 158, 168), (216, 186, 192), (188, 140, 154)], 1.9, 1.7, shadow=0.14)
    balls = [(0, 5.3, 0, 1.6), (1.6, 4.4, 0.3, 1.35), (-1.1, 4.5, 1.3, 1.4), (-0.8, 4.3, -1.5, 1.3),
             (0.9, 5.4, -1, 1.2), (0.3, 5.7, 1, 1.1)]
    return tree(petals.shade(0.1 * Y / SIZE - 0.1, (1, 0.6, 0)), balls, 0.8, 3)


def bush() -> Model:
    plant = sunlit(land.foliage("bush", (70, 100, 56), 3, 1.8))
    balls = [(0, 0.55, 0, 0.75), (0.55, 0.3, 0.3, 0.6), (-0.55, 0.3, -0.25, 0.6)]
    add_crown(plant, balls, 0.9, 80)
    return plant


def grass_tuft() -> Model:
    """Three blades with two sides each, lit as the ground is so that they blend into it."""
    tuft = Model(Tile("tuft", (80, 116, 52)).shade(0.2 - 0.36 * Y / SIZE, (1, 1, 0.8)))
    for angle, height, lean in (0.0, 0.34, 0.1), (2.2, 0.28, 0.17), (4.1, 0.22, 0.2):
        out = np.array([np.cos(angle), 0, np.sin(angle)])
        side = np.cross(out, (0, 0.06, 0))
        blade = np.array([out * 0.03 - side, out * 0.03 + side, out * lean + (0, height, 0)])
        for face in blade, blade[::-1]:
            tuft.face(face, lambda points: points[:, :2] * (0, -300) + (64, 114),
                      normals=np.array([0.0, 1, 0]))
    return tuft


MODELS = {make.__name__: make for make in (tree_round, tree_tall, tree_blossom, bush, grass_tuft)}
