"""The viewer's ship, centred on its origin. It is mostly seen from behind and above."""

import numpy as np

from canvas import Field, Tile, X, Y, box, lines, ramp, rows
from model import Mapping, Model, mirrored, ring

ORANGE = (226, 104, 36)


def from_above(points: Field) -> Field:
    """Both halves share the left of the skin."""
    return np.column_stack([2 + abs(points[:, 0]) * 30, 66 + points[:, 2] * 29])


def livery() -> Tile:
    skin = Tile("ship", (222, 224, 226)).courses(16, 21, 0.02, -0.14)
    skin.paint(box(0, 0, 5, 128) + box(49, 0, 56, 128), ORANGE)
    skin.paint(ramp(X, 22, 23) * ramp(Y - X * 0.2, 96, 97), (84, 90, 100))
    return skin.shade(-0.5 * box(6, 88, 13, 104) * lines(Y, 3) - 0.6 * rows(0, 12))


def oval_ring(x: float, y: float, z: float, half_width: float, half_height: float) -> Field:
    return np.array(ring((0, 0, 0), (0, 0, 1), 1, 10) * (half_width, half_height, 1) + (x, y, z))


def aerofoil(x: float, y: float, front: float, back: float, thick: tuple[float, float]) -> Field:
    crest = front + (back - front) * 0.35
    return np.array([(x, y, front), (x + thick[0], y + thick[1], crest), (x, y, back),
                     (x - thick[0], y - thick[1], crest)])


def add_pair(model: Model, rings: list[Field], mapping: Mapping, finish: str = "plain",
             closed: bool = True) -> None:
    for side in rings, [mirrored(points) for points in rings]:
        model.loft(side, mapping, finish, (False, closed))


def ship() -> Model:
    model = Model(livery())
    metal, orange = model.colour((70, 74, 82)), model.colour(ORANGE)
    canopy, flame = model.colour((28, 48, 66), glass=True), model.colour((120, 206, 255))
    model.loft([oval_ring(0, *section) for section in [
        (-0.08, -2.1, 0, 0), (-0.06, -1.7, 0.17, 0.1), (0, -0.8, 0.38, 0.22),
        (0.02, 0.3, 0.48, 0.28), (0.02, 1.2, 0.38, 0.21), (0.02, 1.65, 0.18, 0.09)]], from_above)
    model.loft([oval_ring(0, *section) for section in [
        (0.12, -1.25, 0, 0), (0.18, -0.75, 0.21, 0.19), (0.21, -0.15, 0.25, 0.24),
        (0.25, 0.7, 0, 0)]], canopy)
    add_pair(model, [aerofoil(0.3, -0.02, -0.8, 1.3, (0, 0.11)),
                     aerofoil(0.9, -0.05, 0.15, 1.25, (0, 0.07)),
                     aerofoil(1.9, -0.14, 1.0, 1.55, (0, 0.025))], from_above)
    add_pair(model, [aerofoil(0.66, 0.2, 0.7, 1.45, (-0.04, 0.01)),
                     aerofoil(0.92, 0.8, 1.4, 1.75, (-0.015, 0))], orange)

    def engine(*sections: tuple[float, float]) -> list[Field]:
        return [oval_ring(0.64, 0.04, z, radius, radius) for z, radius in sections]
    add_pair(model, engine((0.1, 0), (-0.05, 0.17), (0.4, 0.25), (1.4, 0.25)), from_above,
             closed=False)
    add_pair(model, engine((1.4, 0.25), (1.8, 0.2), (1.74, 0.16)), metal, closed=False)
    add_pair(model, engine((1.74, 0.16), (1.95, 0)), flame, "glow")
    return model.smooth(48)


MODELS = {"ship": ship}
