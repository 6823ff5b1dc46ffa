"""--renderer: which back end draws a capture, and what each one refuses."""
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from commands import files, refusal, succeed
from harness import BUILD, ROOT, environment, run
from test_export import Glb

WORLD = ["--seed", "1", "--preset", "city"]
VIEW = ["capture", *WORLD, "--at", "0,60,0", "--look", "30,-15", "--size", "200x130",
        "--view-distance", "300"]
NO_EGL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/dev/null", "__EGL_VENDOR_LIBRARY_DIRS": "/dev/null"}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drawn_by(*arguments, env=None):
    result = succeed(*VIEW, *arguments, "--out", "a.png", "--camera", "a.json", env=env)
    camera = json.loads(Path("a.json").read_text())
    assert camera["renderer"].startswith("cpu") == (camera["backend"] == "cpu")
    assert np.array(Image.open("a.png")).std() > 10
    return camera["backend"], camera["quality"], result.stderr


def own_shader():
    os.mkdir("look")
    Path("look/sky.frag").write_bytes((ROOT / "shaders/sky.frag").read_bytes())
    return ["--assets", "look"]


@pytest.mark.full
def test_auto_takes_the_cpu_for_low_quality_unless_shaders_are_replaced():
    assert drawn_by("--quality", "low") == ("cpu", "low", "")
    assert drawn_by("--renderer", "CPU") == ("cpu", "low", "")
    assert drawn_by("--quality", "low", "--renderer", "gl") == ("gl", "low", "")
    assert drawn_by("--quality", "low", *own_shader()) == ("gl", "low", "")


def test_without_opengl_a_capture_takes_the_cpu_if_that_will_do():
    backend, quality, remark = drawn_by(env=NO_EGL)
    assert (backend, quality) == ("cpu", "low") and "EGL offers no OpenGL" in remark
    assert drawn_by("--quality", "low", env=NO_EGL) == ("cpu", "low", "")
    for needs_gl in (["--quality", "high"], ["--renderer", "gl"], own_shader()):
        result = run("sprawl", *VIEW, *needs_gl, "--out", "b.png", env=NO_EGL)
        assert result.returncode == 1 and "EGL offers no OpenGL" in result.stderr


def test_the_cpu_loads_no_driver_even_for_the_overviews_frustum():
    result = succeed(*VIEW, "--renderer", "cpu", "--overview", "--out", "a.png",
                     env={"LD_DEBUG": "files"})
    assert "libc.so" in result.stderr and "mesa" not in result.stderr.lower()
    lines = (abs(np.array(Image.open("a.png"), int)[..., :3] - (0xff, 0xc8, 0x57)) < 12).all(-1)
    assert 0.002 < lines.mean() < 0.1


@pytest.mark.parametrize("arguments, reason", [
    (["--renderer", "cpu", "--quality", "high"], "only low quality"),
    (["--quality", "high", "--renderer", "cpu"], "only low quality"),
    (["--renderer", "cpu", "--gpu", "0"], "takes no --gpu"),
    (["--renderer", "vulkan"], "expected auto, gl or cpu"),
])
def test_what_the_cpu_cannot_do_is_refused(arguments, reason):
    assert reason in refusal(2, *VIEW, *arguments, "--out", "a.png")


def test_the_cpu_refuses_a_users_shaders():
    assert "runs no shaders" in refusal(1, *VIEW, "--renderer", "cpu", *own_shader(),
                                        "--out", "a.png")


@pytest.mark.parametrize("size", [(1, 1), (201, 77)])
def test_the_cpu_takes_a_users_pictures_in_any_size(size):
    def picture(*arguments):
        succeed(*VIEW, "--renderer", "cpu", *arguments, "--out", "a.png")
        return np.array(Image.open("a.png").convert("RGB"), int)

    # All textures take the size of the largest.
    os.mkdir("look")
    for name in ("models/ship.png", "moon.png", "stars.png", "waves.png", "windows.png"):
        Image.open(ROOT / "assets" / name).resize(size).save(Path("look") / Path(name).name)
    assert abs(picture("--assets", "look") - picture()).mean() < 3


@pytest.mark.threads
def test_a_capture_is_the_same_on_one_cpu_as_on_all():
    cpus = os.sched_getaffinity(0)
    for folder, allowed in (("one", {min(cpus)}), ("all", cpus)):
        os.mkdir(folder)
        subprocess.run([BUILD / "sprawl", *VIEW, "--renderer", "cpu", "--time", "22:00",
                        "--out", "a.png", "--depth", "d.npy", "--instances", "i.npy"],
                       cwd=folder, env=environment(), check=True,
                       preexec_fn=lambda: os.sched_setaffinity(0, allowed))
    assert files("one") == files("all")


@pytest.fixture(scope="module")
def before_a_crossing(tmp_path_factory):
    """The options of a camera that looks at one from a driver's seat, 20 m up the street."""
    path = tmp_path_factory.mktemp("crossing") / "town.glb"
    succeed("export", *WORLD, "--area=-128,-128,128,128", "--origin=0,0,0", "--out", path)
    glb = Glb(path.read_bytes())
    chunk, part = next((chunk, part) for chunk in glb.named("chunk_.*")
                       for part in glb.json["meshes"][chunk["mesh"]]["primitives"]
                       if glb.json["materials"][part["material"]]["name"] == "crossing")
    first = glb.read(part["indices"]).ravel()[:3]
    corners, uv = (glb.read(part["attributes"][name])[first].astype(float)
                   for name in ("POSITION", "TEXCOORD_0"))
    _, along = np.linalg.solve(uv[1:] - uv[0], corners[1:] - corners[0])
    along *= 20 / np.linalg.norm(along)
    eye = corners.mean(axis=0) + chunk["translation"] - along + [0, 1.6, 0]
    look = np.degrees([np.arctan2(along[0], -along[2]), np.arctan2(along[1] - 1.6, 20)])
    return ["--at=" + ",".join(map(str, eye)), "--look=" + ",".join(map(str, look))]


@pytest.mark.parametrize("renderer", ["cpu", "gl"])
def test_a_near_crossing_has_stripes(before_a_crossing, renderer):
    succeed("capture", *WORLD, *before_a_crossing, "--size", "640x360", "--view-distance", "200",
            "--quality", "low", "--renderer", renderer, "--out", "a.png")
    rows = np.array(Image.open("a.png").convert("L"), int)[176:184, 292:347]
    edges = np.diff(rows > (rows.min() + rows.max()) / 2, axis=1).sum(axis=1)
    assert edges[np.ptp(rows, axis=1) > 50].max() >= 6
