"""`sprawl assets`, and a recipe's models."""
import json
from pathlib import Path

import pytest

from commands import refusal, succeed
from harness import ROOT

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def pack_hash(*options):
    done = succeed("pack", *options, "--out", "a.pack")
    return json.loads(done.stdout)["hash"], done.stderr


def test_the_files_that_are_written_out_are_the_built_in_ones():
    succeed("assets", "--out", "my/files")
    for name in "blocks.png", "models/car_van.obj", "recipes/mixed.json", "recipes/parts/land.json":
        assert Path("my/files", name).read_bytes() == (ROOT / "assets" / name).read_bytes()
    assert pack_hash("--assets", "my/files") == (pack_hash()[0], "")

    Path("my/files/recipes/mixed.json").write_text("mine")
    assert "mixed.json is there and has been changed" in refusal(1, "assets", "--out", "my/files")
    assert Path("my/files/recipes/mixed.json").read_text() == "mine"


def test_a_model_is_reported_unless_its_recipe_scales_it():
    def warnings(**keys):
        Path("a.json").write_text(json.dumps({"models": {"coach": {"label": "car", **keys}}}))
        return pack_hash("--recipe", "a.json")[1]

    Path("coach.obj").write_text("v 0 0 0 1 0 0\nv 0 0 128 1 0 0\nv 0 30 0 1 0 0\nf 1 2 3\n")
    assert "coach.obj measures 128 m" in warnings()
    assert warnings(metres=12, yaw=180) == ""
