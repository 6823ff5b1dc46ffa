"""Building a model out of rings of points. It faces -Z, Y is up, and lengths are metres."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from canvas import SIZE, Colour, Field, Point, Tile, Y, columns

Vector = tuple[float, float, float]
Mapping = Callable[[Field], Field]  # from a face's points to pixels of the skin
STRIPS = 8


class Face(NamedTuple):
    points: Field
    pixels: Field
    normals: Field
    finish: str


def unit(vectors: Field) -> Field:
    return np.array(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def normal_of(points: Field) -> Field:
    return unit(np.cross(points, np.roll(points, -1, axis=0)).sum(axis=0))


def ring(centre: ArrayLike, axis: ArrayLike, radius: float, sides: int) -> Field:
    """Counter-clockwise about the axis, with a level edge at the top where the axis is level."""
    along = unit(np.array(axis, np.float64))
    across = unit(np.cross((0, 0, 1) if abs(along[1]) > 0.9 else (0, 1, 0), along))
    angles = (np.arange(sides)[:, None] + 0.5) * 2 * np.pi / sides
    spokes = np.cos(angles) * np.cross(along, across) - np.sin(angles) * across
    return np.array(np.array(centre) + radius * spokes)


def mirrored(points: Field) -> Field:
    """The same ring or face on the other side of the model, still facing outwards."""
    return np.array(points[::-1] * (-1, 1, 1))


class Model:
    def __init__(self, skin: Tile) -> None:
        self.skin = skin
        self.faces: list[Face] = []
        self.free_strips = STRIPS
        self.far: Model | None = None  # a stand-in for the distance, with the same skin

    def colour(self, colour: Colour, glass: bool = False, height: float = 0) -> Mapping:
        """Paints a strip of the skin, from the right. It darkens from `height` to the ground."""
        self.free_strips -= 1
        left = self.free_strips * SIZE / STRIPS
        strip = columns(left, left + SIZE / STRIPS)
        self.skin.paint(strip, colour, glass).shade(strip * (height > 0) * -0.3 * (Y / SIZE) ** 2)

        def mapping(points: Field) -> Field:
            up = np.clip(points[:, 1] / height, 0, 1) if height else 0 * points[:, 1] + 0.5
            return np.column_stack([0 * up + left + SIZE / STRIPS / 2, (0.9 - 0.8 * up) * SIZE])
        return mapping

    def face(self, corners: ArrayLike, mapping: Mapping, finish: str = "plain",
             normals: Field | None = None) -> None:
        points = np.array(corners, np.float64)
        normals = np.broadcast_to(normal_of(points) if normals is None else normals, points.shape)
        self.faces.append(Face(points, mapping(points), normals, finish))

    def loft(self, rings: Sequence[Field], mapping: Mapping, finish: str = "plain",
             caps: tuple[bool, bool] = (False, True)) -> None:
        """Skins rings that turn counter-clockwise about the way from first to last."""
        for near, far in zip(rings, rings[1:]):
            for i in range(len(near)):
                quad = np.array([near[i - 1], near[i], far[i], far[i - 1]])
                distinct = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1) > 1e-6
                self.face(quad[distinct], mapping, finish)
        for wanted, cap in zip(caps, (rings[0][::-1], rings[-1])):
            if wanted and np.ptp(cap, axis=0).max() > 1e-6:
                self.face(cap, mapping, finish)

    def lathe(self, profile: Sequence[Point], sides: int, mapping: Mapping, finish: str = "plain",
              at: Point = (0, 0), lid: bool = True) -> None:
        """Turns pairs of radius and height about an upright axis."""
        rings = [ring((at[0], y, at[1]), (0, 1, 0), radius, sides) for radius, y in profile]
        self.loft(rings, mapping, finish, (False, lid))

    def rod(self, start: Vector, end: Vector, radii: Point, mapping: Mapping,
            sides: int = 4) -> None:
        axis = np.subtract(end, start)
        rings = [ring(start, axis, radii[0], sides), ring(end, axis, radii[1], sides)]
        self.loft(rings, mapping, caps=(False, False))

    def block(self, low: Vector, high: Vector, mapping: Mapping, finish: str = "plain") -> None:
        (left, bottom, front), (right, top, back) = low, high
        plan = [(left, front), (left, back), (right, back), (right, front)]
        rings = [np.array([(x, y, z) for x, z in plan]) for y in (bottom, top)]
        self.loft(rings, mapping, finish, (bottom > 0, True))

    def smooth(self, degrees: float) -> "Model":
        """Shares normals between faces that meet at less than this angle."""
        points = np.concatenate([face.points for face in self.faces])
        normals = np.concatenate([face.normals for face in self.faces])
        for i, face in enumerate(self.faces):
            meets = np.linalg.norm(face.points[:, None] - points, axis=2) < 1e-6
            gentle = face.normals @ normals.T > np.cos(np.radians(degrees))
            self.faces[i] = face._replace(normals=unit((meets & gentle) @ normals))
        return self

    def obj(self) -> str:
        lists: dict[str, dict[str, int]] = {"v": {}, "vt": {}, "vn": {}}

        def number(kind: str, values: Field) -> str:
            line = " ".join([kind, *(f"{round(value, 3) + 0:g}" for value in values)])
            return str(lists[kind].setdefault(line, len(lists[kind]) + 1))

        by_finish: dict[str, list[str]] = {}
        for face in self.faces:
            uvs = face.pixels / (SIZE, -SIZE) + (0, 1)
            corners = ["/".join(map(number, lists, corner))
                       for corner in zip(face.points, uvs, face.normals)]
            by_finish.setdefault(face.finish, []).append(" ".join(["f", *corners]))
        lines = [line for listed in lists.values() for line in listed]
        for finish, faces in by_finish.items():
            lines += [f"usemtl {finish}", *faces]
        return "\n".join(lines) + "\n"
