"""Kerbs, quays, and what stands on pavements. A model's front, -Z, faces the carriageway."""

from canvas import SIZE, Tile, X, Y, box, columns, lines, rows
from model import Model
from streets import WHITE, asphalt, marked
from swatches import swatch, swatched

SHARED_SKIN = True


def kerbstone() -> Tile:
    tile = Tile("kerbstone", (176, 174, 168)).grain((0.5, 0.02), (3, 0.012)).levelled()
    return tile.shade(-0.18 * lines(Y, 32))


def parking_bay() -> Tile:
    """The lane lies to the left, and the kerb to the right."""
    tile = asphalt((88, 88, 88))
    ends = (rows(0, 1) + rows(SIZE - 1, SIZE)) * columns(0, 112)
    marked(tile, (ends + box(0, 0, 6, 12) + box(0, SIZE - 12, 6, SIZE)).clip(0, 1), WHITE)
    tile.paint(columns(112, SIZE) * 0.7, (122, 120, 116))
    return tile.shade(-0.15 * lines(Y, 16) * columns(112, SIZE) - 0.25 * (X > 123))


def stop_line() -> Tile:
    return marked(asphalt(), rows(0, SIZE), WHITE)


def quay_wall() -> Tile:
    tile = Tile("quay_wall", (146, 140, 128)).grain((0.5, 0.03), (2, 0.02), (6, 0.012))
    return tile.levelled().courses(32, 16, 0.06, -0.3)


def ironwork() -> Tile:
    return Tile("ironwork", (44, 56, 54)).grain((1, 0.03))


def hydrant() -> Model:
    model, red = swatched(), swatch("red", 0.5)
    model.lathe([(0.14, 0), (0.11, 0.08), (0.11, 0.6), (0.15, 0.62), (0, 0.8)], 6, red)
    model.block((-0.2, 0.42, -0.05), (0.2, 0.52, 0.05), swatch("zinc"))
    return model.smooth(65)


def litter_bin() -> Model:
    model = swatched()
    model.lathe([(0.22, 0), (0.26, 0.8)], 7, swatch("green", 0.8), lid=False)
    model.lathe([(0.29, 0.8), (0.29, 0.9), (0.18, 0.98)], 7, swatch("iron"))
    return model.smooth(55)


def post_box() -> Model:
    model = swatched()
    model.lathe([(0.28, 0), (0.28, 0.2)], 8, swatch("black"))
    model.lathe([(0.25, 0.2), (0.25, 1.3), (0.3, 1.34), (0, 1.5)], 8, swatch("red", 0.9))
    model.smooth(50).block((-0.1, 1.1, -0.26), (0.1, 1.15, -0.2), swatch("black"))
    return model


def lantern() -> Model:
    model, iron = swatched(), swatch("iron", 2)
    model.lathe([(0.14, 0), (0.12, 0.8), (0.06, 1), (0.04, 3.8)], 5, iron, lid=False)
    model.smooth(80).lathe([(0.13, 3.8), (0.27, 4.3)], 4, swatch("headlamp"), "glow")
    model.lathe([(0, 4.29), (0.34, 4.3), (0, 4.62)], 4, iron)
    return model


def bus_stop() -> Model:
    """A shelter with a seat and a poster, and a sign beside it."""
    model, frame = swatched(), swatch("iron")
    for x in -1.6, 1.6:
        model.block((x - 0.04, 0, 0.42), (x + 0.04, 2.35, 0.5), frame)
    model.block((-1.75, 2.35, -0.6), (1.75, 2.45, 0.6), swatch("navy"))
    model.block((-1.56, 0.3, 0.45), (1.56, 2.2, 0.47), swatch("pane"))
    model.block((1.56, 0.3, -0.45), (1.64, 2.2, 0.42), swatch("cream"), "glow")
    model.block((-1.2, 0.45, 0.05), (0.8, 0.51, 0.42), swatch("oak"))
    model.rod((-2.3, 0, -0.5), (-2.3, 2.9, -0.5), (0.04, 0.04), swatch("zinc"))
    model.block((-2.33, 2.35, -0.5), (-2.27, 2.9, -0.05), swatch("yellow"))
    return model


TEXTURES = {make.__name__: make
            for make in (kerbstone, parking_bay, stop_line, quay_wall, ironwork)}
MODELS = {make.__name__: make for make in (hydrant, litter_bin, post_box, lantern, bus_stop)}
