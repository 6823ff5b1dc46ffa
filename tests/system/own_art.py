"""A recipe with art of its own, for the tests that look for it in a client."""
import json
from pathlib import Path

import numpy as np
from PIL import Image

from harness import ROOT

MAGENTA = 255, 0, 255
VIEW = ["--at", "0,700,0", "--look", "0,-90", "--size", "48x32", "--view-distance", "1000",
        "--quality", "low"]


def paint(path, colour):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (64, 64), colour).save(path, "PNG")


def share_of(colour, picture):
    """Of the pixels that have the colour's hue, in any light."""
    pixels = np.asarray(picture).astype(int)[..., :3]
    bright = np.array(colour) > 0
    return (pixels[..., bright].min(axis=-1) > pixels[..., ~bright].max(axis=-1) + 30).mean()


def write_recipe(folder=Path("mine")):
    """Low land whose every block is magenta, and a bus of 2 x 3 x 10 m. Returns its path."""
    paint(folder / "art/ground.png", MAGENTA)
    paint(folder / "bus.png", MAGENTA)
    (folder / "bus.obj").write_text("v -1 0 -5\nv 1 0 5\nv 1 3 -5\nf 1 2 3\n")

    parts = [json.loads(part.read_text()) for part in (ROOT / "assets/recipes/parts").iterdir()]
    blocks = [name for part in parts for name, material in part.get("materials", {}).items()
              if material.get("block")]
    recipe = {
        "base": "terrain", "sea_percent": 0, "mountain_metres": 0,
        "materials": {name: {"texture": "art/ground.png", "tinted": False} for name in blocks},
        "models": {"bus": {"label": "car"}},
    }
    (folder / "world.json").write_text(json.dumps(recipe))
    return folder / "world.json"
