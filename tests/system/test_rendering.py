"""The renderer on the least OpenGL that it supports, and its shaders against the standard."""

import subprocess

import numpy as np
import pytest
from PIL import Image

from harness import ROOT, run

VIEW = ("--seed", "1", "--preset", "city", "--at", "0,150,0", "--look", "30,-15",
        "--size", "160x96", "--view-distance", "1500", "--time", "21:00", "--renderer", "gl")
# Everything past 3.3 that the renderer could come to lean on unnoticed.
PLAIN_3_3 = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330",
             "MESA_EXTENSION_OVERRIDE": "-GL_ARB_clip_control -GL_ARB_gpu_shader5 "
                                        "-GL_ARB_shading_language_420pack -GL_ARB_texture_storage "
                                        "-GL_ARB_ES2_compatibility -GL_ARB_ES3_compatibility"}
# With too old an OpenGL, a capture takes OpenGL ES.
ES = {"MESA_GL_VERSION_OVERRIDE": "3.1", "MESA_GLES_VERSION_OVERRIDE": "3.0"}
PLAIN_ES = {**ES, "MESA_EXTENSION_OVERRIDE": "-GL_EXT_clip_control -GL_EXT_depth_clamp "
                                             "-GL_EXT_color_buffer_float -GL_EXT_texture_norm16"}


def capture(path, *arguments, env=None):
    done = run("sprawl", "capture", *VIEW, *arguments, "--out", path, env=env)
    assert done.returncode == 0, done.stderr
    return np.asarray(Image.open(path).convert("RGB"), int)


@pytest.mark.parametrize("quality", ["low", pytest.param("high", marks=pytest.mark.full)])
def test_opengl_3_3_and_opengl_es_draw_the_same_picture(tmp_path, quality):
    usual = capture(tmp_path / "usual.png", "--quality", quality)
    assert usual.std() > 10
    for least in (PLAIN_3_3, PLAIN_ES):
        other = capture(tmp_path / "other.png", "--quality", quality, env=least)
        assert (abs(usual - other).max(axis=2) > 24).mean() < 0.01


@pytest.mark.parametrize("command", ["capture", "view"])
def test_a_gpu_that_is_not_there_is_refused(tmp_path, command):
    out = ["--out", tmp_path / "picture.png"] if command == "capture" else []
    done = run("sprawl", command, *VIEW, "--gpu", 63, *out)
    assert done.returncode == 1 and "there is no GPU 63" in done.stderr
    assert "see sprawl check" in done.stderr


@pytest.mark.full
@pytest.mark.parametrize("quality", ["low", "high"])
@pytest.mark.parametrize("api", [{}, PLAIN_ES], ids=["OpenGL", "OpenGL ES"])
def test_every_variant_of_every_shader_is_strict_glsl(tmp_path, quality, api):
    # With any shader replaced all variants are compiled, and Mesa writes out what it was given.
    own, dumped = tmp_path / "own", tmp_path / "dumped"
    own.mkdir()
    dumped.mkdir()
    (own / "depth.frag").write_bytes((ROOT / "shaders/depth.frag").read_bytes())
    capture(tmp_path / "picture.png", "--quality", quality, "--assets", own, "--overview",
            env={**api, "MESA_SHADER_DUMP_PATH": str(dumped)})
    for prefix, stage in (("VS", "vert"), ("FS", "frag")):
        files = sorted(dumped.glob(f"{prefix}_*"))
        assert len(files) > 30
        assert all(("#version 300 es" in file.read_text()) == bool(api) for file in files)
        checked = subprocess.run(["glslangValidator", "-S", stage, *files], capture_output=True,
                                 text=True)
        assert checked.returncode == 0 and "WARNING" not in checked.stdout, checked.stdout
