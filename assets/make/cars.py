"""Four cars. The skin holds a car as seen from the side, the front, the back and above."""

from typing import NamedTuple

import numpy as np

from canvas import SIZE, Field, Point, Tile, Y, box, lines, oval, polygon, ramp, rows
from model import Mapping, Model, mirrored, normal_of, ring

SCALE = 23  # pixels to the metre
SILL = 0.24
GLASS = (34, 44, 54)
TRIM = (34, 34, 36)
WHEEL = [(1.2, 16), (0.92, 34), (0.6, 180), (0.42, 114), (0.18, 192)]  # rings from arch to hub


class Shape(NamedTuple):
    half_width: float
    body: list[Point]  # z and height, from nose to tail
    cabin: list[Point]  # z and height: the windscreen's foot and head, the rear window's likewise
    pillars: list[float]  # z of the edges of doors; the side windows end at the last
    axles: Point
    wheel: float


def side_view(points: Field) -> Field:
    return np.column_stack([64 + points[:, 2] * SCALE, 50 - points[:, 1] * SCALE])


def end_view(points: Field) -> Field:
    centre = 32 if normal_of(points)[2] < 0 else 96
    return np.column_stack([centre + points[:, 0] * SCALE, 102 - points[:, 1] * SCALE])


def top_view(points: Field) -> Field:
    return np.column_stack([64 + points[:, 2] * SCALE, 116 + points[:, 0] * 9])


def body_view(points: Field) -> Field:
    x, y, _ = abs(normal_of(points))
    return (side_view if x > 0.5 else top_view if y > 0.5 else end_view)(points)


def paint_side(skin: Tile, shape: Shape) -> None:
    outline = [(64 + z * SCALE, 50 - y * SCALE) for z, y in shape.cabin]
    belt = max(outline[0][1], outline[-1][1])
    windows = polygon(outline, 1.8) * box(0, 0, 64 + shape.pillars[-1] * SCALE, 50)
    skin.shade(-0.35 * rows(0, 52) * ramp(Y, belt + 5, 48)).paint(windows, GLASS, glass=True)
    for z in [shape.cabin[0][0] + 0.1, *shape.pillars]:
        x = round(64 + z * SCALE)
        skin.paint(box(x - 1, 0, x + 1, 50) * windows, TRIM)
        skin.shade(-0.35 * box(x, belt, x + 1, 43))
        if z in shape.pillars:
            skin.shade(-0.5 * box(x - 6, belt + 3, x - 2, belt + 4))
    skin.paint(rows(43, 52), TRIM)
    for z in shape.axles:
        for share, grey in WHEEL:
            radius = shape.wheel * share * SCALE
            skin.paint(oval(64 + z * SCALE, 50 - shape.wheel * SCALE, radius, radius), (grey,) * 3)


def paint_ends(skin: Tile, shape: Shape) -> None:
    foot, head = shape.half_width - 0.1, shape.half_width - 0.26
    heights = [y for _, y in shape.cabin]
    for centre, low, high in (32, heights[0], heights[1]), (96, shape.body[-2][1], heights[2]):
        screen = [(-foot, low), (-head, high), (head, high), (foot, low)]
        pane = polygon([(centre + x * SCALE, 102 - y * SCALE) for x, y in screen], 1.4)
        skin.paint(pane, GLASS, glass=True)
    skin.shade(-0.25 * rows(52, 104) * ramp(Y, 82, 98)).paint(rows(93, 104), TRIM)
    top = 102 - (shape.body[0][1] - 0.08) * SCALE
    lamps = 102 - (shape.body[-1][1] - 0.07) * SCALE
    skin.paint(box(78, lamps, 114, lamps + 4), TRIM)
    grille = box(23, top, 41, top + 4)
    skin.paint(grille, TRIM).shade(grille * lines(Y, 2))


def cross_section(half_width: float, z: float, height: float) -> Field:
    right = np.array([(half_width, SILL, z), (half_width, height - 0.13, z),
                      (half_width - 0.1, height, z)])
    return np.concatenate([right, mirrored(right)])


def add_cabin(car: Model, shape: Shape) -> None:
    foot, head = shape.half_width - 0.1, shape.half_width - 0.26
    right = np.array([(x, y, z) for x, (z, y) in zip((foot, head, head, foot), shape.cabin)])
    left = right * (-1, 1, 1)
    car.face(right, side_view, "paint")
    car.face(left[::-1], side_view, "paint")
    for i, view in enumerate((end_view, top_view, end_view)):
        car.face([left[i], left[i + 1], right[i + 1], right[i]], view, "paint")


def add_axle(car: Model, shape: Shape, z: float) -> None:
    """Both wheels are one drum, whose upper half the body hides."""
    radius = shape.wheel / np.cos(np.pi / 10)
    left, right = (ring((x, shape.wheel, z), (1, 0, 0), radius, 10)
                   for x in (-shape.half_width - 0.03, shape.half_width + 0.03))
    car.face(right, side_view)
    car.face(left[::-1], side_view)
    for i in range(10):
        tread = np.array([left[i - 1], left[i], right[i], right[i - 1]])
        if -0.9 < normal_of(tread)[1] < 0:
            car.face(tread, swatch(0))


def swatch(index: int) -> Mapping:
    """One of the plain colours in the skin's top row."""
    return lambda points: 0 * points[:, :2] + (1.5 + 3 * index, 1.5)


def add_lights(car: Model, shape: Shape) -> None:
    for index, colour in enumerate([(24, 24, 25), (255, 244, 214), (200, 22, 18), (214, 212, 196)]):
        car.skin.paint(box(3 * index, 0, 3 * index + 3, 3), colour)
    for (z, height), way, lamp in (shape.body[0], -1, 1), (shape.body[-1], 1, 2):
        def plate(left: float, right: float, top: float, tall: float) -> Field:
            corners = [(left, top - tall), (right, top - tall), (right, top), (left, top)]
            return np.array([(x, y, z + 0.015 * way) for x, y in corners])[::way]
        light = plate(shape.half_width - 0.48, shape.half_width - 0.16, height - 0.1, 0.12)
        car.face(light, swatch(lamp), "glow")
        car.face(mirrored(light), swatch(lamp), "glow")
        car.face(plate(-0.2, 0.2, 0.5 if way < 0 else 0.62, 0.11), swatch(3))


def build(shape: Shape) -> Model:
    car = Model(Tile("car", (240, 240, 240)))
    paint_side(car.skin, shape)
    paint_ends(car.skin, shape)
    ends = shape.body[0], shape.body[-1]
    sections = [cross_section(shape.half_width - 0.12 * (station in ends), *station)
                for station in shape.body]
    car.loft(sections, body_view, "paint", caps=(True, True))
    add_cabin(car, shape)
    car.smooth(42)
    for z in shape.axles:
        add_axle(car, shape, z)
    add_lights(car, shape)

    car.far = Model(car.skin)
    height = shape.body[1][1] + 0.05
    car.far.block((-shape.half_width, 0, ends[0][0]), (shape.half_width, height, ends[1][0]),
                  body_view, "paint")
    add_cabin(car.far, shape)
    return car


def sedan() -> Model:
    return build(Shape(0.9, [(-2.3, 0.72), (-1.85, 0.88), (1.8, 1.0), (2.3, 0.92)],
                       [(-1.1, 0.9), (-0.3, 1.44), (0.9, 1.44), (1.7, 0.98)],
                       [0.2, 1.25], (-1.42, 1.36), 0.33))


def hatchback() -> Model:
    return build(Shape(0.86, [(-1.95, 0.72), (-1.6, 0.9), (1.62, 1.02), (1.95, 0.98)],
                       [(-1.05, 0.91), (-0.3, 1.5), (1.3, 1.48), (1.8, 0.98)],
                       [0.35, 1.3], (-1.2, 1.22), 0.31))


def van() -> Model:
    return build(Shape(0.97, [(-2.5, 0.88), (-2.1, 1.12), (2.3, 1.2), (2.5, 1.18)],
                       [(-1.7, 1.12), (-1.0, 2.0), (2.2, 2.02), (2.32, 1.18)],
                       [-0.2], (-1.62, 1.5), 0.35))


def pickup() -> Model:
    truck = build(Shape(0.96, [(-2.6, 0.98), (-2.25, 1.12), (2.35, 1.18), (2.6, 1.17)],
                        [(-1.2, 1.12), (-0.6, 1.78), (0.65, 1.78), (0.85, 1.14)],
                        [0.0, 0.7], (-1.68, 1.55), 0.4))
    bed = box(64 + 0.95 * SCALE, 109.5, 64 + 2.45 * SCALE, SIZE - 5.5)
    truck.skin.paint(bed, (44, 44, 46)).shade(0.3 * bed * lines(Y, 2))
    return truck


MODELS = {"car_sedan": sedan, "car_hatchback": hatchback, "car_van": van, "car_pickup": pickup}
