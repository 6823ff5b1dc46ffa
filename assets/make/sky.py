"""The pictures that the renderer lights the world with: clouds, stars, moon, waves and windows."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from canvas import Field, dice, ramp

Pixels = NDArray[np.uint8]


def as_pixels(*channels: Field) -> Pixels:
    return np.array(np.rint(255 * ramp(np.dstack(channels))), np.uint8)


def noise(name: str, size: int, waves: tuple[float, float], slope: float,
          stretch: float = 1) -> Field:
    """Repeats, with a deviation of 1. It has from waves[0] to waves[1] to the picture's width."""
    count = np.fft.fftfreq(size, 1 / size)
    frequency = np.hypot(count * stretch, count[:, None]) + 1e-9
    response = frequency ** -slope * np.exp(-(waves[0] / frequency) ** 4 - frequency / waves[1])
    white = dice(name).standard_normal((size, size))
    field = np.fft.ifft2(np.fft.fft2(white) * response).real
    return np.array(field / field.std())


def clouds() -> Pixels:
    """Heaps in red, wisps in green and a fine grain in blue."""
    size = 512
    billows = sum(abs(noise(f"billow {n}", size, (n, n), 2)) * 6 / n for n in (16, 32, 64))
    weather = noise("weather", size, (1.5, 2), 2)
    heaps = noise("heaps", size, (5, 12), 1.4) + 0.45 * weather + billows
    heaps = (heaps - heaps.mean()) / heaps.std()
    return as_pixels(0.45 + 0.15 * heaps, 0.5 + 0.17 * noise("wisps", size, (6, 90), 1.5, 3),
                     0.5 + 0.17 * noise("grain", size, (8, 100), 1.3))


def stars() -> Pixels:
    size, count = 512, 420
    draws = dice("stars")
    light = np.zeros((size, size, 3))
    brightness = 0.035 + 0.9 * draws.uniform(size=(count, 1)) ** 9
    warmth = draws.uniform(-1, 1, (count, 1)) * np.array([0.25, 0, -0.3])
    rows, columns = draws.randint(size, size=(2, count))
    light[rows, columns] = brightness * (1 + warmth)
    return as_pixels(np.sqrt(light))


def moon() -> Pixels:
    size = 128
    y, x = (np.mgrid[:size, :size] + 0.5) / (size / 2 - 4) - size / (size - 8)
    radius = np.hypot(x, y)
    towards = np.sqrt(ramp(1 - radius ** 2))
    seas = ramp(noise("seas", size, (2.5, 14), 1.6), 0, 0.8)
    ground = 0.95 - 0.33 * seas + 0.035 * noise("craters", size, (10, 40), 1)
    face = ground * (0.08 + 0.92 * ramp(0.3 * x + 0.95 * towards, 0, 0.45) ** 0.5)
    return as_pixels(face, 0.98 * face, 0.93 * face, ramp(radius, 1.01, 0.98))


def waves() -> Pixels:
    """The water's slope along X in red and along Z in green."""
    height = noise("waves", 256, (5, 22), 1.7, 0.6)
    slopes = [np.roll(height, 1, axis) - np.roll(height, -1, axis) for axis in (1, 0)]
    return as_pixels(*(128 / 255 + 0.2 * slope / slopes[1].std() for slope in slopes), 0 * height)


def windows() -> Pixels:
    """A pixel to a window: its light at night, and in alpha how well it mirrors by day."""
    size = 128
    draws = dice("windows")
    # Offices are lit along their floors, and some parts of a building are busier than others.
    busy = (0.7 * noise("offices", size, (25, 200), 0.3, 7) + 0.3 * noise("wings", size, (4, 8), 1)
            + 0.75 * draws.standard_normal((size, size)))
    lit = np.where(busy > 0.3, draws.uniform(0.35, 1, (size, size)), 0.09)
    lamps = np.array([(1, 0.86, 0.62), (1, 0.78, 0.5), (1, 0.93, 0.8), (0.8, 0.92, 1)])
    colour = lamps[draws.choice(len(lamps), (size, size), p=(0.45, 0.25, 0.22, 0.08))]
    return as_pixels(colour * lit[..., None], draws.uniform(0.25, 1, (size, size)))


PICTURES: dict[str, Callable[[], Pixels]] = {
    "clouds": clouds, "stars": stars, "moon": moon, "waves": waves, "windows": windows,
}
