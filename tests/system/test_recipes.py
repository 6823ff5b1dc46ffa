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


def test_options_override_a_recipe():
    recipe = write("a.json", name="Île", base="terrain", sea_percent=70, park_percent=1)
    world = served("--recipe", recipe, "--preset", "city", "--sea-percent", 5)
    assert (world["recipe"], world["preset"]) == ("??le", "city")
    assert world["id"] == served("--preset", "city", "--sea-percent", 5, "--park-percent", 1)["id"]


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
