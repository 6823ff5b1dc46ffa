"""Usage: main.py FOLDER  Makes every built-in texture and model there."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

import cars
import facades
import furniture
import land
import plants
import ship
import sky
import streets
from canvas import SIZE, Tile

ATLAS_COLUMNS = 8
MODELS = {
    "car_sedan": cars.sedan,
    "car_hatchback": cars.hatchback,
    "car_van": cars.van,
    "car_pickup": cars.pickup,
    "tree_round": plants.tree_round,
    "tree_tall": plants.tree_tall,
    "tree_blossom": plants.tree_blossom,
    "signal": furniture.signal,
    "lamp": furniture.lamp,
    "grass_tuft": plants.grass_tuft,
    "bush": plants.bush,
    "bench": furniture.bench,
    "fountain": furniture.fountain,
    "roof_vent": furniture.roof_vent,
    "roof_tank": furniture.roof_tank,
    "roof_mast": furniture.roof_mast,
    "ship": ship.ship,
}


def save_tiles(tiles: list[Tile], columns: int, path: Path) -> None:
    sheet = np.full((columns * SIZE, columns * SIZE, 4), (0, 0, 0, 255), np.uint8)
    for index, tile in enumerate(tiles):
        top, left = (SIZE * place for place in divmod(index, columns))
        sheet[top:top + SIZE, left:left + SIZE] = tile.pixels()
    Image.fromarray(sheet).save(path)


def main(folder: Path) -> None:
    (folder / "models").mkdir(parents=True, exist_ok=True)
    save_tiles(land.tiles() + streets.tiles(), ATLAS_COLUMNS, folder / "blocks.png")
    save_tiles(facades.tiles(), ATLAS_COLUMNS, folder / "buildings.png")
    for name, paint in sky.PICTURES.items():
        Image.fromarray(paint()).save(folder / f"{name}.png")
    for name, make in MODELS.items():
        model = make()
        (folder / "models" / f"{name}.obj").write_text(model.obj())
        if model.far:
            (folder / "models" / f"{name}_far.obj").write_text(model.far.obj())
        save_tiles([model.skin], 1, folder / "models" / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
