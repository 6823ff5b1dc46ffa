"""Packs and a world's own art: through the commands, the server and the format's own page."""
import io
import json
import re
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
import xxhash
import zstandard
from PIL import Image

from commands import refusal, succeed
from desktop import Desktop
from harness import BUILD, ROOT, Server, wait_until
from own_art import MAGENTA, VIEW, paint, share_of, write_recipe

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")
CATALOGUE, TEXTURE, EFFECT, MODEL, FAR_MODEL, RECIPE, HEIGHTS = range(7)
CYAN = 0, 255, 255


def capture(*arguments):
    summary = json.loads(succeed("capture", *arguments, *VIEW, "--out", "a.png").stdout)
    return summary["world"], np.asarray(Image.open("a.png"))


def test_a_pack_draws_as_its_folder_does():
    paint("look/Blocks.PNG", MAGENTA)
    succeed("pack", "--assets", "look", "--out", "look.pack")
    land = "--preset=terrain", "--sea-percent=0", "--mountain-metres=0"
    plain, folder, pack = (capture(*land, *assets)[1].tolist()
                           for assets in ([], ["--assets=look"], ["--assets=look.pack"]))
    assert pack == folder != plain


def read_pack(data):
    """By the page alone. The contents, by kind and number."""
    magic, version, count, name = struct.unpack_from("<8sIIQ", data)
    table, at = data[24:24 + 24 * count], 24 + 28 * count
    assert (magic, version, name) == (b"SPRAWLPK", 1, xxhash.xxh3_64_intdigest(table))

    contents = {}
    sizes = struct.unpack_from(f"<{count}I", data, 24 + len(table))
    for (kind, number, a, b, checksum), size in zip(struct.iter_unpack("<4IQ", table), sizes):
        content = contents[kind, number] = zstandard.decompress(data[at:at + size])
        assert len(content) == [a, 4 * a * b, 4 * a * b, 36 * a + 2 * b, 36 * a + 2 * b, a,
                                2 * a * b][kind]
        assert xxhash.xxh3_64_intdigest(content) == checksum
        at += size
    assert at == len(data)
    return contents


def read_catalogue(content):
    """The records of materials, models and textures."""
    lists, at = [], 0
    for record in map(struct.Struct, ["<32sHB6?", "<HB10hB2?", "<32sb"]):
        end = at + 2 + struct.unpack_from("<H", content, at)[0] * record.size
        lists.append(list(record.iter_unpack(content[at + 2:end])))
        at = end
    assert at == len(content)
    return lists


def test_a_pack_is_as_its_page_says_and_holds_no_shader():
    recipe = write_recipe()
    paint("look/bus.png", CYAN)
    Path("look/sky.frag").write_text("void main() {}")
    result = succeed("pack", "--recipe", recipe, "--assets", "look", "--out", "a.pack")
    assert result.stderr.count("\n") == 1 and "shaders in look are left out" in result.stderr
    data = Path("a.pack").read_bytes()
    assert json.loads(result.stdout) == {"hash": data[23:15:-1].hex(), "bytes": len(data)}

    contents = read_pack(data)
    materials, models, _ = read_catalogue(contents[CATALOGUE, 0])
    name, texture, label, solid, *_ = materials[models[-1][0]]
    assert (name.rstrip(b"\0"), label, solid) == (b"bus", 8, True)
    assert models[-1][5:12] == (-16, 0, -80, 16, 48, 80, 82)
    assert contents[TEXTURE, texture] == bytes([*CYAN, 255]) * 64 * 64
    assert "models" not in json.loads(contents[RECIPE, 0])


def test_a_damaged_pack_is_refused_by_name():
    paint("a.png", MAGENTA)
    succeed("pack", "--out", "built-in.pack")
    Path("cut.pack").write_bytes(Path("built-in.pack").read_bytes()[:-1])
    for option, name, cause in [("--assets", "cut.pack", "damaged or cut short"),
                                ("--assets", "a.png", "not a pack"),
                                ("--recipe", "cut.pack", "damaged or cut short"),
                                ("--recipe", "built-in.pack", "holds no recipe")]:
        message = refusal(1, "capture", *VIEW, option, name, "--out", "x.png")
        assert name in message and cause in message
    assert not Path("x.png").exists()


def test_a_servers_art_reaches_captures_exports_maps_and_http():
    with Server("--recipe", write_recipe()) as server:
        shutil.rmtree("mine")
        assert share_of(MAGENTA, capture(server.stream)[1]) > 0.5

        def holds_magenta(glb):
            pictures = [b"\x89PNG" + rest for rest in glb.split(b"\x89PNG")[1:]]
            return any(share_of(MAGENTA, Image.open(io.BytesIO(png))) == 1 for png in pictures)

        succeed("export", server.stream, "--area", "0,0,64,64", "--level", 3, "--out", "a.glb")
        assert holds_magenta(Path("a.glb").read_bytes())
        assert holds_magenta(server.request("/v1/chunks/3/0/0.glb").body)
        tile = Image.open(io.BytesIO(server.request("/v1/chunks/3/0/0.png").body))
        assert share_of(MAGENTA, tile) > 0.5

        name = server.json("/v1/world")["pack"]
        pack = server.request(f"/v1/packs/{name}")
        assert "immutable" in pack.headers["Cache-Control"] and pack.body[23:15:-1].hex() == name
        assert {kind for kind, _ in read_pack(pack.body)} == set(range(RECIPE))
        assert server.request("/v1/packs/" + "0" * 16).status == 404


def test_assets_go_over_a_worlds_own_art_and_a_pack_changes_only_what_it_restyles():
    recipe = write_recipe()
    paint("look/ground.png", CYAN)
    assert share_of(CYAN, capture("--recipe", recipe, "--assets", "look")[1]) > 0.5

    paint("other/moon.png", CYAN)
    succeed("pack", "--assets", "other", "--out", "other.pack")
    assert share_of(MAGENTA, capture("--recipe", recipe, "--assets", "other.pack")[1]) > 0.5


def test_a_recipes_pack_makes_its_world_with_none_of_its_files():
    recipe = write_recipe()
    world, picture = capture("--recipe", recipe)
    succeed("pack", "--recipe", recipe, "--out", "a.pack")
    paint("mine/art/ground.png", CYAN)
    assert capture("--recipe", recipe)[0] != world

    shutil.rmtree("mine")
    succeed("pack", "--recipe", "a.pack", "--out", "again.pack")
    assert Path("again.pack").read_bytes() == Path("a.pack").read_bytes()
    packed_world, packed_picture = capture("--recipe", "a.pack")
    assert packed_world == world and (packed_picture == picture).all()


def rename(value, path):
    """Puts "z_" before the names at a path of keys, in which NAME and [] stand for all."""
    if isinstance(value, list):
        return [rename(item, path) for item in value]
    if isinstance(value, dict) and path:
        return {key: rename(item, path[1:]) if path[0] in (key, "NAME") else item
                for key, item in value.items()}
    if isinstance(value, dict):
        return {"z_" + key: weight for key, weight in value.items()}
    return "z_" + value if isinstance(value, str) and not path else value


def write_twin(preset):
    """The preset, but with copies of its materials and models, which have numbers of their own."""
    recipe = json.loads(succeed("recipe", preset).stdout)
    keys = succeed("recipe").stdout
    for path in re.findall(r"^(\S+): .* of the (?:blocks|materials|models)\b", keys, re.M):
        recipe = rename(recipe, path.replace("[]", "").split("."))
    for entries in recipe["materials"], recipe["models"]:
        entries.update({"z_" + name: {"like": name} for name in entries})
    Path("twin.json").write_text(json.dumps(recipe))


@pytest.mark.parametrize("renderer", ["cpu", pytest.param("gl", marks=pytest.mark.full)])
def test_a_recipes_materials_and_models_are_drawn_as_built_in_ones_are(renderer):
    def layers(*world):
        succeed("capture", *world, "--size", "96x54", "--view-distance", "1500", "--quality", "low",
                "--renderer", renderer, "--out", "a.png", "--labels", "b.png")
        return np.dstack([Image.open("a.png"), Image.open("b.png")]).astype(int)

    write_twin("mixed")
    differences = abs(layers("--recipe", "twin.json") - layers("--preset", "mixed"))
    assert (differences > 2).mean() < 0.002

    with Server("--recipe", "twin.json") as server:
        x, _, z = server.json("/v1/locate?x=0&z=0")["nearest_city"]
        glb = server.request(f"/v1/chunks/1/{x // 128}/{z // 128}.glb").body
    assert b'"name":"z_car_' in glb and b'"name":"z_lamp' in glb


@pytest.mark.parametrize("entries, cause", [
    ({"models": {"bus": {"label": "car", "file": "bsu.obj", "texture": "bench.png"}}},
     "a.json: models.bus: there is no file bsu.obj"),
    ({"materials": {"felt": {"label": "grass"}}},
     "a.json: materials.felt: there is no picture felt.png"),
    ({"models": {"car_van": None}}, "a.json: models.car_van: a built-in one cannot be removed"),
    ({"biomes": {"plains": {"ground": "bricks"}}}, '"bricks" is a material, but no block'),
    ({"materials": {"felt": {"label": "gras"}}}, "grass"),
    ({"materials": {"ship": {"label": "car"}}}, "materials.ship: a material and a model"),
    ({"materials": {"rock": {"texture": "blocks.png#64"}}}, "materials.rock: an atlas"),
    ({"materials": {f"b{n}": {"like": "rock"} for n in range(255)}}, "too many blocks"),
    ({"models": {f"m{n}": {"like": "bench"} for n in range(512)}}, "512"),
])
def test_a_mistake_in_a_recipes_art_is_named(entries, cause):
    Path("a.json").write_text(json.dumps(entries))
    assert cause in refusal(1, "recipe", "a.json")


def test_a_folder_made_for_the_first_release_replaces_all_that_it_did():
    models = ("car_sedan car_hatchback car_van car_pickup tree_round tree_tall tree_blossom signal "
              "lamp grass_tuft bush bench fountain roof_vent roof_tank roof_mast ship").split()
    for name in ["blocks", "buildings", "clouds", "stars", "moon", "waves", "windows", *models]:
        paint(f"look/{name}.png", MAGENTA)
    for name in models + [f"{model}_far" for model in models]:
        Path(f"look/{name}.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    assert "nothing" not in succeed("pack", "--assets", "look", "--out", "a.pack").stderr

    contents = read_pack(Path("a.pack").read_bytes())
    materials, records, _ = read_catalogue(contents[CATALOGUE, 0])
    textures = {name.rstrip(b"\0").decode(): texture for name, texture, *_ in materials}
    for name in ["grass", "furrows", "red_brick_wall", "slate_roof", *models]:
        assert set(struct.iter_unpack("4B", contents[TEXTURE, textures[name]])) == {(*MAGENTA, 255)}
    names = [materials[material][0].rstrip(b"\0").decode() for material, *_ in records]
    assert {len(contents[kind, names.index(name)])
            for name in models for kind in (MODEL, FAR_MODEL)} == {3 * 36 + 3 * 2}


@pytest.mark.full
def test_the_example_draws_a_city_under_the_sky(tmp_path):
    program = tmp_path / "draw"
    subprocess.run(["cc", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/client/lib", f"-L{BUILD}",
                    f"-Wl,-rpath,{BUILD}", ROOT / "docs/examples/draw.c", "-lsprawl", "-lglfw",
                    "-lGL", "-lm", "-o", program], check=True)

    def shows_both():
        pixels = desktop.pixels()
        colours = np.unique(pixels.reshape(-1, 3) // 8, axis=0)
        return len(colours) > 300 and np.abs(pixels[2, 2] - (186, 217, 255)).max() < 3

    with Desktop() as desktop, subprocess.Popen([program, "demo"], env=desktop.env) as example:
        try:
            wait_until(shows_both)
        finally:
            example.terminate()
