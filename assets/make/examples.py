"""Usage: examples.py FOLDER  Draws the files of the manual's example recipes."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from canvas import SIZE, Tile, X, Y
from model import Model, ring


def chalk() -> Tile:
    tile = Tile("chalk", (236, 232, 220))
    return tile.shade(0.015 * tile.noise(1) + 0.025 * tile.noise(12, 2))


def porthole() -> Tile:
    radius = np.hypot(X - SIZE / 2, Y - SIZE / 2) / SIZE
    wall = Tile("porthole", (240, 238, 232)).paint(1.0 * (radius < 0.33), (44, 92, 132))
    return wall.paint(1.0 * (radius < 0.28), (40, 52, 60), True)


def bus() -> Model:
    model = Model(Tile("bus", (0, 0, 0)))
    yellow, dark = model.colour((240, 184, 32), height=2.6), model.colour((32, 32, 36))
    glass = model.colour((40, 52, 60), glass=True)
    model.block((-1, 0.35, -2.8), (1, 1.4, 2.8), yellow)
    model.block((-0.97, 1.4, -2.75), (0.97, 2.2, 2.75), glass)
    model.block((-1, 2.2, -2.8), (1, 2.55, 2.8), yellow)
    for z in np.linspace(-2.72, 2.72, 6):
        for x in (-0.95, 0.95):
            model.block((x - 0.05, 1.4, z - 0.08), (x + 0.05, 2.2, z + 0.08), yellow)
    for z in (-1.8, 1.7):
        model.loft([ring((x, 0.42, z), (1, 0, 0), 0.42, 10) for x in (-1.03, 1.03)], dark,
                   caps=(True, True))
    return model


def volcano(side: int = 129) -> Image.Image:
    x, z = np.meshgrid(np.linspace(-1, 1, side), np.linspace(-1, 1, side))
    radius = np.hypot(x, z)
    cone = np.clip(1 - radius, 0, 1) ** 1.6 * (1 + 0.12 * radius * np.sin(13 * np.arctan2(z, x)))
    heights = np.minimum(cone, 0.55 + 6 * radius ** 2)
    return Image.fromarray(np.round(heights / heights.max() * 65535).astype(np.uint16))


def main(folder: Path) -> None:
    model = bus()
    (folder / "bus.obj").write_text(model.obj())
    for name, tile in (("bus", model.skin), ("chalk", chalk()), ("porthole", porthole())):
        Image.fromarray(tile.pixels()).save(folder / f"{name}.png")
    volcano().save(folder / "volcano.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
