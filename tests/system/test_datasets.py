"""A folder holds one dataset, and --resume makes it whole."""
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from commands import SMALL, files, refusal, start, succeed, write_poses
from harness import PATIENCE, ROOT

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

ALL_LAYERS = ["--layers", "color,depth,labels,instances"]


def named(*names):
    return write_poses([{"name": name, "at": [0, 90, 0], "look": [0, -50]} for name in names])


def counts(*arguments):
    summary = json.loads(succeed(*arguments).stdout)
    return summary["frames_written"], summary["frames_kept"]


def test_another_dataset_is_refused_whatever_its_names(city):
    succeed("capture", city.stream, *SMALL, *named("a"))
    before = files("set")
    for name, more, member in [
        ("a", ["--seed", "other"], '"world"'),
        ("b", ["--seed", "other", "--resume"], '"world"'),
        ("b", [city.stream, "--size", "32x36", "--resume", *ALL_LAYERS], '"width": 64, not 32'),
        ("a", [city.stream, "--view-distance", 99], '"given_view_distance"'),
        ("b", [city.stream, "--overview"], '"overview"'),
    ]:
        assert f"another {member}" in refusal(1, "capture", *SMALL, *named(name), *more)
    assert files("set") == before and sorted(os.listdir("set")) == ["camera", "color"]

    assert counts("capture", city.stream, *SMALL, *named("b"), "--time", "12:00") == (1, 0)
    assert before.items() < files("set").items()


def test_overviews_of_another_frustum_are_refused(city):
    capture = ["capture", city.stream, *SMALL, *named("a"), "--overview", "--resume"]
    succeed(*capture)
    assert 'another "fov": 70, not 20' in refusal(1, *capture, "--fov", 20)
    assert 'another "no_cull"' in refusal(1, *capture, "--no-cull")


def test_a_folder_that_opengl_drew_goes_on_with_it(city):
    succeed("capture", city.stream, *SMALL, *named("first"), "--renderer", "gl")
    succeed("capture", city.stream, *SMALL, *named("second"))
    assert json.loads(Path("set/camera/second.json").read_text())["backend"] == "gl"


@pytest.mark.parametrize("member, value", [("format", 3), ("backend", "another")])
def test_a_later_format_or_another_back_end_is_refused(city, member, value):
    succeed("capture", city.stream, *SMALL, *named("a"))
    camera = Path("set/camera/a.json")
    camera.write_text(json.dumps({**json.loads(camera.read_text()), member: value}))
    assert f'another "{member}"' in refusal(1, "capture", city.stream, *SMALL, *named("b"))


@pytest.mark.full
def test_files_that_no_camera_speaks_for_are_never_mixed_with_new_ones(city):
    capture = ["capture", city.stream, *SMALL]
    succeed(*capture, *named("a", "b"), "--layers", "color,depth")
    os.remove("set/camera/a.json")
    assert "must name all" in refusal(1, *capture, *named("a"), "--resume")
    os.remove("set/camera/b.json")
    assert "no camera file" in refusal(1, *capture, *named("a", "c"), "--layers", "color,depth")
    assert counts(*capture, *named("a", "b"), "--layers", "color,depth", "--resume") == (2, 0)


def test_of_captures_at_once_only_those_of_one_dataset_write(city):
    runs = []
    for name, width in zip("abcd", (64, 32, 64, 32)):
        Path(name).write_text(json.dumps([{"name": f"{name}{i}"} for i in range(3)]))
        runs.append(start("capture", city.stream, *SMALL, "--size", f"{width}x36", "--poses", name,
                          "--out-dir", "set", stdout=subprocess.DEVNULL))
    assert [run.wait(PATIENCE) for run in runs] in ([0, 1, 0, 1], [1, 0, 1, 0])
    sizes = [Image.open(path).size for path in Path("set/color").iterdir()]
    assert len(sizes) == 6 and len(set(sizes)) == 1


def test_layers_cannot_share_a_folder(city):
    os.makedirs("set")
    os.symlink("color", "set/labels")
    assert "folder of its own" in refusal(1, "capture", city.stream, *SMALL, *named("a"),
                                          "--layers", "color,labels")
    assert not files("set")


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1:]


DAMAGE = {
    "emptied": lambda data: b"",
    "halved": lambda data: data[:len(data) // 2],
    "clipped": lambda data: data[:-2],
    "zeroed": lambda data: bytes(len(data)),
    "flipped": flip_a_bit,
}


@pytest.mark.parametrize("copied", [False, pytest.param(True, marks=pytest.mark.full)])
def test_a_damaged_file_of_any_kind_is_drawn_again(city, copied):
    Path("probe").touch()
    try:
        os.setxattr("probe", "user.probe", b"")
        arrays_have_checksums = not copied
    except OSError:
        arrays_have_checksums = False
    cases = [(part, damage) for part in ("color", "depth", "labels", "instances", "camera")
             for damage in DAMAGE if damage != "flipped" or part in ("color", "labels") or
             (part != "camera" and arrays_have_checksums)]
    command = ["capture", city.stream, *SMALL, *ALL_LAYERS,
               *named("whole", *map("-".join, cases))]
    succeed(*command)
    whole = files("set")

    if copied:
        os.rename("set", "original")
        shutil.copytree("original", "set", copy_function=shutil.copyfile)
    for part, damage in cases:
        path, = Path("set", part).glob(f"{part}-{damage}.*")
        path.write_bytes(DAMAGE[damage](path.read_bytes()))
    Path("set/legend.json").write_text("")
    assert counts(*command, "--resume") == (len(cases), 1)
    assert files("set") == whole


@pytest.fixture
def old(city):
    """The command that made the folder with 0.1.0, but for its layers."""
    shutil.copytree(ROOT / "tests/system/dataset_0.1.0", "set")
    return ["capture", city.stream, "--size", "32x18", "--view-distance", 300, "--quality", "low",
            "--poses", "set/poses.json", "--out-dir", "set"]


def test_a_folder_of_the_first_generator_is_recognised_and_never_harmed(old):
    os.remove("set/depth/street.npy")
    before = files("set")
    for more in ([*ALL_LAYERS, "--resume"], ALL_LAYERS, ["--layers", "labels"], named("new")):
        assert "made by Sprawl 0.1.0, whose generator" in refusal(1, *old, *more)
    assert files("set") == before

    assert counts(*old, *ALL_LAYERS, "--out-dir", "new") == (2, 0)
    assert json.loads(Path("new/camera/roof.json").read_text())["recipe"] == "city"
