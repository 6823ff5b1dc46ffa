"""Usage: main.py FOLDER [SCRIPT...]  Makes the built-in textures and models there.

Each script beside this one may have any of these, by name:
    ATLASES   a function that gives the tiles of NAME.png
    PICTURES  one that gives its pixels
    TEXTURES  one that gives the tile of textures/NAME.png
    MODELS    one that gives models/NAME.obj, with NAME.png unless SHARED_SKIN is set
"""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np
from PIL import Image

from canvas import SIZE, Tile

ATLAS_COLUMNS = 8


def save_tiles(tiles: list[Tile], columns: int, path: Path) -> None:
    sheet = np.full((columns * SIZE, columns * SIZE, 4), (0, 0, 0, 255), np.uint8)
    for index, tile in enumerate(tiles):
        top, left = (SIZE * place for place in divmod(index, columns))
        sheet[top:top + SIZE, left:left + SIZE] = tile.pixels()
    Image.fromarray(sheet).save(path)


def draw(script: ModuleType, folder: Path) -> None:
    for name, tiles in getattr(script, "ATLASES", {}).items():
        save_tiles(tiles(), ATLAS_COLUMNS, folder / f"{name}.png")
    for name, paint in getattr(script, "PICTURES", {}).items():
        Image.fromarray(paint()).save(folder / f"{name}.png")
    for name, tile in getattr(script, "TEXTURES", {}).items():
        save_tiles([tile()], 1, folder / "textures" / f"{name}.png")

    for name, make in getattr(script, "MODELS", {}).items():
        model = make()
        (folder / "models" / f"{name}.obj").write_text(model.obj())
        if model.far:
            (folder / "models" / f"{name}_far.obj").write_text(model.far.obj())
        if not getattr(script, "SHARED_SKIN", False):
            save_tiles([model.skin], 1, folder / "models" / f"{name}.png")


def main(folder: Path, scripts: list[str]) -> None:
    for subfolder in "models", "textures":
        (folder / subfolder).mkdir(parents=True, exist_ok=True)
    for script in scripts or sorted(path.stem for path in Path(__file__).parent.glob("*.py")):
        draw(import_module(Path(script).stem), folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
