"""sprawl check, on renderers that are right and on shaders that are wrong."""
import getpass
import re
import socket
from pathlib import Path

import pytest

from commands import refusal, succeed
from harness import ROOT, run
from test_rendering import PLAIN_3_3, PLAIN_ES

ROWS = ["land by day", "land by night", "city by day", "city by night"]
NO_EGL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/dev/null"}

# A shader, and a change to its text.
DEEPER = ("fragment.glsl", "1.0 / gl_FragCoord.w", "1.02 / gl_FragCoord.w")
WALLS_AS_ROAD = ("building.frag", "uint(LABEL_BUILDING)", "5u")
CARS_UNNAMED = ("prop.frag", "identity.zw)",
                "identity.zw * uint(int(identity.y / 2u) != LABEL_CAR))")
BLACK = ("fragment.glsl", "vec4(shown, opacity)", "vec4(0.0, 0.0, 0.0, 1.0)")
BLACK_DISTANCE = ("grid.frag", "write_colour(light, 1.0, 0.0)", "colour_out = vec4(0.0)")
HOLLOW_HILLS = ("grid.frag", "write_colour(light, 1.0, 0.0)", "discard")
RED_FOR_BLUE = ("fragment.glsl", "vec4(shown, opacity)", "vec4(shown.bgr, opacity)")
UNTEXTURED = ("fragment.glsl", "TEXEL_LIGHT(texel.rgb)", "vec3(0.5)")
WHITE_NIGHTS = ("building.frag", "light += lamplight(normal)", "light += 1000.0")
NO_SHADOWS = ("shadow.glsl", "return lit * ", "return ")
ALL_IN_SHADOW = ("shadow.glsl", "return lit * ", "return 0.0 * ")


def sections(report):
    """The lines under each renderer's heading."""
    return dict(re.findall(r"^--renderer (.*)\n((?:  .*\n)*)", report, re.M))


def failures(folder, quality, *changes):
    """The row, the test and the label of each failure that such shaders bring."""
    for name, right, wrong in changes:
        text = (folder / name if (folder / name).exists() else ROOT / "shaders" / name).read_text()
        assert right in text
        (folder / name).write_text(text.replace(right, wrong))
    done = run("sprawl", "check", "--assets", folder, "--quality", quality, "--seconds", 0)
    assert done.returncode == 1 and "All is right" not in done.stdout
    assert str(folder) not in done.stdout

    found, row = set(), None
    for line in sections(done.stdout)[f"gl --quality {quality}"].splitlines():
        if "FAILED" in line:
            found.add((row, *re.fullmatch(r"  FAILED: (\w+): .* show (\w+)", line).groups()))
        else:
            row = line[:15].strip()
    return found


def test_the_report_names_what_draws_and_nothing_private():
    report = succeed("check", "--quality", "low", "--size", "64x36", "--seconds", 0.01).stdout
    assert report.startswith(succeed("--version").stdout.strip().replace("sprawl", "Sprawl   "))
    assert re.search(r"^CPU .* vector path (AVX-512|AVX2|baseline)$", report, re.M)
    assert re.search(r"^GPU \d+ +llvmpipe.*; software$", report, re.M)
    assert report.endswith("\nAll is right.\n")
    assert list(sections(report)) == ["cpu --quality low", "gl --quality low"]
    assert re.search(r"driver .*Mesa.*\n  extras  clip control yes", report)
    for section in sections(report).values():
        assert re.findall(r"^  (\w+ by \w+)(?: +[\d.]+%){6}$", section, re.M) == ROWS
        assert float(re.search(r"64x36 +([\d.]+) ms", section)[1]) > 0
    for private in (str(Path.home()), str(ROOT), socket.gethostname(), getpass.getuser()):
        assert not re.search(rf"(?<!\w){re.escape(private)}\b", report)


@pytest.mark.full
def test_with_no_opengl_it_says_why_and_checks_the_cpu():
    done = run("sprawl", "check", "--quality", "low", "--seconds", 0, env=NO_EGL)
    cpu, gl = sections(done.stdout).values()
    assert done.returncode == 1 and "EGL lists no device" in done.stdout
    assert ROWS[-1] in cpu and "FAILED" not in cpu
    assert gl.startswith("  FAILED: EGL offers no OpenGL 3.3")


@pytest.mark.full
def test_every_test_can_fail(tmp_path):
    found = failures(tmp_path, "low", DEEPER, WALLS_AS_ROAD, CARS_UNNAMED, BLACK, HOLLOW_HILLS)
    assert {(row, test) for row, test, _ in found} >= {
        (row, test) for row in ROWS for test in ("depth", "light", "colour")}
    assert found >= {("city by day", "labels", "building"), ("city by day", "instances", "car"),
                     ("land by day", "outline", "terrain")}


def test_mistakes_are_refused_before_any_report(tmp_path):
    assert "only low quality" in refusal(2, "check", "--renderer", "cpu", "--quality", "high")
    assert "no --gpu" in refusal(2, "check", "--renderer", "cpu", "--gpu", 0)
    assert "absent" in refusal(1, "check", "--assets", tmp_path / "absent")


@pytest.mark.full
@pytest.mark.parametrize("quality, change, rows, tests", [
    ("low", DEEPER, ROWS, {"depth"}),
    ("low", WALLS_AS_ROAD, ROWS[2:], {"labels"}),
    ("low", CARS_UNNAMED, ROWS[2:], {"instances"}),
    ("low", BLACK_DISTANCE, ROWS[:2], {"light", "colour"}),
    ("low", RED_FOR_BLUE, ROWS, {"colour"}),
    ("low", UNTEXTURED, ROWS, {"colour"}),
    ("low", WHITE_NIGHTS, ROWS[3:], {"light", "colour"}),
    ("high", NO_SHADOWS, ROWS[2:3], {"colour"}),
    ("high", ALL_IN_SHADOW, ROWS[:1], {"colour"}),
])
def test_a_fault_fails_its_own_tests_alone(tmp_path, quality, change, rows, tests):
    found = failures(tmp_path, quality, change)
    assert {row for row, _, _ in found} >= set(rows)
    assert {test for _, test, _ in found} == tests


@pytest.mark.full
@pytest.mark.parametrize("least", [PLAIN_3_3, PLAIN_ES], ids=["OpenGL", "OpenGL ES"])
def test_the_least_driver_is_right_too(least):
    report = succeed("check", "--renderer", "gl", "--seconds", 0, env=least).stdout
    assert list(sections(report)) == ["gl --quality low", "gl --quality high"]
    assert "clip control no" in report


@pytest.mark.full
def test_by_default_all_is_timed_at_1080p_and_4k():
    found = sections(succeed("check").stdout)
    assert list(found) == ["cpu --quality low", "gl --quality low", "gl --quality high"]
    for section in found.values():
        assert re.findall(r"(\d+x\d+) +[\d.]+ ms", section) == ["1920x1080", "3840x2160"]


@pytest.mark.full
def test_rays_meet_the_models_that_are_drawn(tmp_path):
    def doubled(vertex):  # to the size of a car
        return "v " + " ".join(str(2 * float(number)) for number in vertex[1].split())

    bench = re.sub(r"(?m)^v (.*)", doubled, (ROOT / "assets/models/bench.obj").read_text())
    for car in ("sedan", "hatchback", "pickup", "van"):
        (tmp_path / f"car_{car}.obj").write_text(bench)
    assert not succeed("check", "--renderer", "cpu", "--assets", tmp_path, "--seconds", 0).stderr
