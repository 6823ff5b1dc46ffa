"""Painting one tile. Colours are sRGB from 0 to 255, and places are pixels from the top left."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]
Colour = tuple[float, float, float]
Point = tuple[float, float]

SIZE = 128
GLASS = 128  # the alpha that marks it
Y: Field = np.mgrid[:SIZE, :SIZE][0] + 0.5
X: Field = Y.T
ALL: Field = np.ones((SIZE, SIZE))


def dice(name: str) -> np.random.RandomState:
    """Draws that depend on the name alone, in every version of NumPy."""
    return np.random.RandomState(zlib.crc32(name.encode()))


def ramp(value: Field, low: float = 0, high: float = 1) -> Field:
    """0 at `low`, 1 at `high`, and level beyond them."""
    return np.clip((value - low) / (high - low), 0, 1)


def wrapped(offset: Field, period: float = SIZE) -> Field:
    return (offset + period / 2) % period - period / 2


def box(left: float, top: float, right: float, bottom: float) -> Field:
    across = ramp(np.minimum(X + 0.5, right) - np.maximum(X - 0.5, left))
    return across * ramp(np.minimum(Y + 0.5, bottom) - np.maximum(Y - 0.5, top))


def rows(top: float, bottom: float) -> Field:
    return box(0, top, SIZE, bottom)


def columns(left: float, right: float) -> Field:
    return box(left, 0, right, SIZE)


def lines(axis: Field, period: float, width: float = 1, start: float = 0) -> Field:
    return ramp(width / 2 + 0.5 - abs(wrapped(axis - start - width / 2, period)))


def oval(x: float, y: float, half_width: float, half_height: float) -> Field:
    distance = np.hypot((X - x) / half_width, (Y - y) / half_height)
    return ramp((1 - distance) * min(half_width, half_height) + 0.5)


def polygon(points: Sequence[Point], inset: float = 0) -> Field:
    """A convex polygon, given clockwise."""
    mask = ALL
    for (x0, y0), (x1, y1) in zip(points, [*points[1:], points[0]]):
        depth = ((x1 - x0) * (Y - y0) - (y1 - y0) * (X - x0)) / np.hypot(x1 - x0, y1 - y0)
        mask = mask * ramp(depth - inset + 0.5)
    return mask


def moved(field: Field, right: int, down: int) -> Field:
    return np.roll(field, (down, right), (0, 1))


def blurred(field: Field, across: float, down: float) -> Field:
    frequency = 2 * np.pi * np.fft.fftfreq(SIZE, 1)
    response = np.exp(-((frequency * across) ** 2 + (frequency[:, None] * down) ** 2) / 2)
    return np.array(np.fft.ifft2(np.fft.fft2(field) * response).real)


class Tile:
    """A picture that repeats in both directions. Its brushes return it, so that they chain."""

    def __init__(self, name: str, colour: Colour) -> None:
        self.dice = dice(name)
        self.rgb: Field = np.full((SIZE, SIZE, 3), colour, np.float64)
        self.glass: Field = 0 * ALL

    def noise(self, across: float, down: float = 0) -> Field:
        """Blots of one size and no larger, with a mean of 0 and a deviation of 1."""
        down = down or across
        white = self.dice.standard_normal((SIZE, SIZE))
        blots = blurred(white, across, down) - blurred(white, 2 * across, 2 * down)
        return blots / float(blots.std())

    def per_piece(self, column: Field, row: Field) -> Field:
        """One draw from -1 to 1 for each brick, slab or block."""
        draws = self.dice.uniform(-1, 1, (SIZE, SIZE))
        return np.array(draws[row.astype(int) % SIZE, column.astype(int) % SIZE])

    def stones(self, count: int, flatness: float = 1) -> tuple[Field, Field]:
        """Irregular cells: a draw for each, and every pixel's distance to a crack."""
        x, y = self.dice.uniform(0, SIZE, (2, count, 1, 1))
        distances = np.hypot(wrapped(X - x), wrapped(Y - y) * flatness)
        nearest, second = np.sort(distances, axis=0)[:2]
        return self.dice.uniform(-1, 1, count)[distances.argmin(axis=0)], (second - nearest) / 2

    def paint(self, mask: Field, colour: Colour, glass: bool = False) -> "Tile":
        self.rgb += (np.array(colour) - self.rgb) * mask[..., None]
        self.glass += (glass - self.glass) * mask
        return self

    def inlay(self, mask: Field, other: "Tile") -> "Tile":
        self.rgb += (other.rgb - self.rgb) * mask[..., None]
        return self

    def shade(self, amount: Field, tint: Colour = (1, 1, 1)) -> "Tile":
        """Lightens by a share, or darkens by a negative one, each channel as much as `tint`."""
        self.rgb *= 1 + amount[..., None] * np.array(tint)
        return self

    def grain(self, *layers: tuple[float, float]) -> "Tile":
        """Each layer is a size and a strength."""
        for size, strength in layers:
            self.shade(self.noise(size) * strength)
        return self

    def relief(self, height: Field, strength: float) -> "Tile":
        """Light from the top of the picture."""
        return self.shade((moved(height, 0, -1) - moved(height, 0, 1)) * strength)

    def strew(self, count: int, colours: Sequence[Colour], length: float, width: float,
              spread: float = np.pi, shadow: float = 0.2) -> "Tile":
        """Leaves, blades or pebbles, up to `spread` radians from upright, each with a shadow."""
        near = np.arange(-int(length) - 2, int(length) + 3)
        for _ in range(count):
            x, y = self.dice.randint(SIZE, size=2)
            angle, tone = self.dice.uniform(-spread, spread), self.dice.uniform(0.93, 1.07)
            along = near * np.sin(angle) + near[:, None] * np.cos(angle)
            across = near * np.cos(angle) - near[:, None] * np.sin(angle)
            mask = ramp((1 - np.hypot(along / length, across / width)) * width + 0.5)[..., None]
            colour = np.array(colours[self.dice.randint(len(colours))]) * tone
            self.rgb[np.ix_((y + 1 + near) % SIZE, (x + near) % SIZE)] *= 1 - shadow * mask
            place = np.ix_((y + near) % SIZE, (x + near) % SIZE)
            self.rgb[place] += (colour - self.rgb[place]) * mask
        return self

    def courses(self, width: float, height: float, variety: float, joint: float,
                stagger: float = 0.5) -> "Tile":
        """Bricks or slabs that differ in tone, with joints lighter or darker by `joint`."""
        x = np.array((X + Y // height % 2 * width * stagger) % SIZE, np.float64)
        self.shade(self.per_piece(x // width, Y // height) * variety, (1, 1.05, 1.1))
        return self.shade(np.maximum(lines(x, width), lines(Y, height)) * joint)

    def levelled(self, size: float = 9) -> "Tile":
        """Takes out blots above `size`, which would betray the repeat from a distance."""
        for channel in range(3):
            broad = blurred(self.rgb[..., channel], size, size)
            self.rgb[..., channel] += broad.mean() - broad
        return self

    def pixels(self) -> NDArray[np.uint8]:
        rgba = np.dstack([self.rgb, 255 + (GLASS - 255) * self.glass])
        return np.array(np.clip(np.rint(rgba), 0, 255), np.uint8)
