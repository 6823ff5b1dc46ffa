"""A recipe is the same world however it reaches a program, and a mistake in it is named."""
import json
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from PIL import Image

from commands import SMALL, refusal, succeed
from harness import ROOT, Server, run

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

BUILT_IN = sorted((ROOT / "assets/recipes").rglob("*.json"))
EXAMPLES = sorted((ROOT / "docs/examples/recipes").glob("*.json"))
PRESETS = [path.stem for path in BUILT_IN if path.parent.name == "recipes"]


def write(path, **recipe):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(json.dumps(recipe))
    return path


def served(*arguments, env=None):
    with Server("--quiet", *arguments, env=env) as server:
        return server.json("/v1/world")


def test_every_way_to_name_a_recipe_gives_one_world():
    write("in/shared.json", base="terrain", sea_percent=10)
    recipe = write("in/wet.json", base="shared.json", sea_percent=70)
    world = served("--recipe", recipe)
    assert (world["recipe"], world["preset"]) == ("wet", "terrain")
    assert world["settings"]["sea_percent"] == 70

    assert served(env={"SPRAWL_RECIPE": recipe}) == world
    assert served("--config", write("in/config.json", recipe="wet.json")) == world
    assert served("--preset", "terrain", "--sea-percent", 70)["id"] == world["id"]
    Path("whole.json").write_text(succeed("recipe", recipe).stdout)
    assert served("--recipe", "whole.json")["id"] == world["id"]

    succeed("capture", "--recipe", recipe, *SMALL, "--out", "a.png", "--camera", "a.json")
    camera = json.loads(Path("a.json").read_text())
    assert (camera["recipe"], camera["world"]) == ("wet", world["id"])


def test_the_presets_that_are_written_out_follow_edits_to_their_parts():
    succeed("assets", "--out", "all")
    part = Path("all/recipes/parts/bridges.json")
    part.write_text(json.dumps(json.loads(part.read_text()) | {"highways": {"marker_metres": 77}}))
    for name in PRESETS:
        whole = json.loads(succeed("recipe", f"all/recipes/{name}.json").stdout)
        assert whole["highways"]["marker_metres"] == 77, name


def test_options_override_a_recipe():
    recipe = write("a.json", name="Île", base="terrain", sea_percent=70, park_percent=1)
    world = served("--recipe", recipe, "--preset", "city", "--sea-percent", 5)
    assert (world["recipe"], world["preset"]) == ("Île", "city")
    assert world["id"] == served("--preset", "city", "--sea-percent", 5, "--park-percent", 1)["id"]


@pytest.mark.parametrize("name, kept", [("Île\x1b", "Île?"), ("é" * 30, "é" * 23)])
def test_a_name_keeps_its_letters_on_the_way_to_a_client(name, kept):
    succeed("capture", "--recipe", write("a.json", name=name), *SMALL, "--out", "a.png",
            "--camera", "camera.json")
    assert json.loads(Path("camera.json").read_text())["recipe"] == kept


def test_a_spawn_biome_that_the_world_lacks_is_an_error():
    recipe = write("flat.json", base="terrain", island={}, spawn={"biome": "mountains"},
                   mountain_metres=0)
    mistake = 'recipe "flat": spawn.biome: found no mountains'
    result = run("sprawl-server", "--recipe", recipe)
    assert result.returncode == 1 and mistake in result.stderr
    assert mistake in refusal(1, "capture", "--recipe", recipe, "--out", "a.png")


def test_a_pack_holds_a_heightmap():
    Image.fromarray(np.full((4, 4), 0x8080 + 66, np.uint16)).save("heights.png")
    recipe = write("a.json", base="terrain", heightmap={
        "file": "heights.png", "area": [-500, -500, 500, 500], "low": 0, "high": 2000})
    world = served("--recipe", recipe)
    succeed("pack", "--recipe", recipe, "--out", "a.pack")
    Path("heights.png").unlink()

    with Server("--quiet", "--recipe", "a.pack") as server:
        assert server.json("/v1/world")["id"] == world["id"]
        assert server.json("/v1/locate?x=0&z=0")["ground_y"] == 1006  # 8 bits would give 1004


def reverse_keys(value):
    if isinstance(value, dict):
        return {key: reverse_keys(value[key]) for key in reversed(value)}
    return value


def test_unused_art_and_the_order_of_keys_leave_the_chunks_alone():
    def chunks(recipe):
        with Server("--quiet", "--recipe", recipe) as server:
            x, _, z = server.json("/v1/locate?x=0&z=0")["nearest_city"]
            return [server.request(f"/v1/chunks/{level}/{x >> 6 + level}/{z >> 6 + level}").body
                    for level in range(10)]

    whole = reverse_keys(json.loads(succeed("recipe", "mixed").stdout))
    whole["materials"].update(aa_block={"like": "rock"}, aa_wall={"like": "bricks"})
    whole["models"]["aa_car"] = {"like": "car_van"}
    assert chunks(write("more.json", **whole)) == chunks(write("plain.json"))


def test_a_heightmap_counts_by_its_heights():
    def recipe(file):
        return write("a.json",
                     heightmap={"file": file, "area": [0, 0, 900, 900], "low": 1, "high": 9})

    for name, kind, heights in [("deep", np.uint16, [0, 257]), ("shallow", np.uint8, [0, 1]),
                                ("other", np.uint16, [0, 258])]:
        Image.fromarray(np.array([heights] * 2, kind)).save(f"{name}.png")
    deep, shallow, other = (served("--recipe", recipe(f"{name}.png"))["id"]
                            for name in ("deep", "shallow", "other"))
    assert deep == shallow != other
    assert "a.json: heightmap.file: none.png" in refusal(1, "recipe", recipe("none.png"))
    assert "not a PNG" in refusal(1, "recipe", recipe("a.json"))


def test_a_mistake_stops_every_program_with_one_line():
    write("in/base.json", sea_percnt=1)
    recipe = write("a.json", base="in/base.json")
    mistake = 'in/base.json: unknown key "sea_percnt"; did you mean "sea_percent"?\n'
    result = run("sprawl-server", "--recipe", recipe)
    assert (result.returncode, result.stderr) == (2, f"sprawl-server: {mistake}")
    assert refusal(1, "recipe", recipe).endswith(mistake)
    assert refusal(1, "capture", "--recipe", recipe, "--out", "a.png").endswith(mistake)

    assert "at most 1048576 bytes" in refusal(1, "recipe", "/dev/zero")
    assert "in/: Is a directory" in refusal(1, "recipe", "in/")


def test_the_presets_are_the_ones_that_the_help_and_the_manual_list():
    line = run("sprawl-server", "--help").stdout.split("--preset")[1].split("\n")[0]
    manual = (ROOT / "docs/recipes.md").read_text()
    assert all(name in line and f"| `{name}` |" in manual for name in PRESETS)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_in_the_manual_and_makes_a_world(path):
    assert path.name in (ROOT / "docs/recipes.md").read_text()
    summary = succeed("capture", "--recipe", path, *SMALL, "--renderer", "cpu", "--out", "a.png")
    assert json.loads(summary.stdout)["chunks_loaded"] > 0


def test_the_shipped_schema_is_current():
    shipped = json.loads((ROOT / "docs/recipe.schema.json").read_text())
    assert json.loads(succeed("recipe", "--schema").stdout) == shipped, "run `make schema`"


def test_the_schema_takes_what_the_reader_takes_and_refuses_mistakes():
    schema = json.loads(succeed("recipe", "--schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in BUILT_IN + EXAMPLES:
        validator.validate(json.loads(path.read_text()))
    validator.validate({"//": "gone", "sea_percent": None, "base": ["city", "a.json"]})

    for wrong in ({"sea_percnt": 1}, {"sea_percent": 91}, {"sea_percent": 0.5}, {"base": [1]},
                  {"cities": "many"}, {"materials": {"a": {"lable": "road"}}}, []):
        assert not validator.is_valid(wrong), wrong
        Path("wrong.json").write_text(json.dumps(wrong))
        refusal(1, "recipe", "wrong.json")


def test_the_keys_are_listed_with_their_ranges():
    listed = succeed("recipe", "--keys", "sea_p").stdout
    assert listed == "sea_percent: 0 to 90; 35 if left out\n    How much of the world is sea.\n"
    assert listed in succeed("recipe").stdout
    assert "no key starts with" in refusal(1, "recipe", "--keys", "zzz")
