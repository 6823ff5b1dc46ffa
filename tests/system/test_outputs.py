"""A file holds what its name says, or the command refuses."""
import io
import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from commands import SMALL, files, refusal, start, succeed
from harness import BUILD, PATIENCE

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

AREA = ["--area", "0,0,64,64", "--level", "4"]


@pytest.mark.parametrize("arguments", [
    "--out x.png --labels ./x.png",
    "--out x.png --labels sub/../x.png",
    "--out x.png --labels X.PNG",
    "--out sub/x.png --labels linked/x.png",
    "--out x.png --labels dangling.png",
    "--out old.png --labels soft.png",
    "--out old.png --labels hard.png",
    "--depth x.npy --labels y.png --legend x.camera.json",
    "--out - --labels /dev/stdout",
    "--camera world.json --config ./world.json",
])
def test_two_names_for_one_file_are_refused(arguments):
    os.mkdir("sub")
    Path("old.png").write_text("old")
    Path("world.json").write_text("{}")
    os.link("old.png", "hard.png")
    for link, target in {"linked": "sub", "dangling.png": "x.png", "soft.png": "old.png"}.items():
        os.symlink(target, link)
    before = files()
    assert "a file of its own" in refusal(2, "capture", *arguments.split())
    assert files() == before


@pytest.mark.parametrize("command", ["capture", "export --area 0,0,1,1"])
@pytest.mark.parametrize("option", ["--config", "--assets"])
def test_no_output_replaces_an_input(command, option):
    Path("mine").write_text("{}")
    assert "a file of its own" in refusal(2, *command.split(), option, "mine", "--out", "./mine")


@pytest.mark.parametrize("arguments, message", [
    ("capture --out x.jpg", "--out writes a .png file"),
    ("capture --depth x.png", "--depth writes a .npy file"),
    ("capture --labels x.npy", "--labels writes a .png file"),
    ("capture --instances x.npz", "--instances writes a .npy file"),
    ("capture --camera x.yaml", "--camera writes a .json file"),
    ("export --area 0,0,1,1 --out x.gltf", "--out writes a .glb file"),
    ("export --area 0,0,1,1 --out x.3mf", "--out writes a .glb file"),
    ("capture --out /dev/stderr", "mixed with the messages"),
    ("capture --poses a --out-dir -", "name of a folder"),
])
def test_a_name_that_would_mislead_is_refused(arguments, message):
    assert message in refusal(2, *arguments.split())


def test_names_that_say_nothing_else_are_taken(city):
    os.symlink("later.png", "link.png")
    succeed("capture", city.stream, *SMALL, "--out", "link.png", "--labels", "A.PNG",
            "--camera", "frame.0001", "--depth", "/dev/null", "--instances", "/dev/null")
    assert sorted(files()) == ["A.PNG", "A.legend.json", "frame.0001", "later.png", "link.png"]
    assert os.path.islink("link.png")


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_standard_output_holds_the_file_alone(city, name):
    capture = start("capture", city.stream, *SMALL, "--out", name, stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE)
    picture, summary = capture.communicate(timeout=PATIENCE)
    assert Image.open(io.BytesIO(picture)).size == (64, 36) and picture.endswith(b"IEND\xaeB`\x82")
    assert json.loads(summary)["world"] == city.world and not files()

    with open("redirected", "w+b") as file:
        export = start("export", city.stream, *AREA, "--out", name, stdout=file,
                       stderr=subprocess.PIPE)
        summary = json.loads(export.communicate(timeout=PATIENCE)[1])
        file.seek(0)
        glb = file.read()
    assert len(glb) == summary["bytes"] == int.from_bytes(glb[8:12], "little")


def test_a_terminal_gets_no_binary_file():
    terminal, stdout = pty.openpty()
    export = start("export", *AREA, "--out", "-", stdout=stdout, stderr=subprocess.PIPE)
    assert b"to the terminal" in export.communicate(timeout=PATIENCE)[1] and export.returncode == 2


@pytest.mark.parametrize("command", [["capture", *SMALL], ["export", *AREA]])
def test_a_closed_standard_output_takes_no_file(command):
    result = subprocess.run([BUILD / "sprawl", *command, "--seed=1", "--out=-"], timeout=PATIENCE,
                            stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (result.returncode, result.stderr) == (1, b"sprawl: standard output is closed\n")


def test_poses_may_come_through_a_pipe(city):
    capture = start("capture", city.stream, *SMALL, "--poses", "-", "--out-dir", "a/b/",
                    stdin=subprocess.PIPE)
    capture.communicate(b'[{"name": "-"}]', timeout=PATIENCE)
    assert sorted(files()) == ["a/b/camera/-.json", "a/b/color/-.png"]
