"""A user's assets as a pack: through the command, the library and the format's own page."""
import ctypes
import json
import struct
import subprocess

import numpy as np
import pytest
import zstandard
from PIL import Image

from desktop import Desktop
from harness import BUILD, ROOT, run, wait_until

VIEW = ["--seed", "demo", "--size", "48x32", "--view-distance", "300", "--quality", "low"]


@pytest.fixture
def look(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "look").mkdir()
    Image.new("RGB", (64, 64), (255, 0, 255)).save("look/Blocks.PNG")
    return tmp_path


def succeed(*arguments):
    result = run("sprawl", *arguments)
    assert result.returncode == 0, result.stderr
    return result


def test_a_pack_draws_as_its_folder_does(look):
    succeed("pack", "--assets", "look", "--out", "look.pack")
    for name, assets in enumerate([[], ["--assets=look"], ["--assets=look.pack"]]):
        succeed("capture", *VIEW, *assets, "--out", f"{name}.png")
    plain, folder, pack = ((look / f"{name}.png").read_bytes() for name in range(3))
    assert pack == folder != plain


def xxh3(data):
    function = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
    function.restype = ctypes.c_uint64
    return function(data, ctypes.c_size_t(len(data)))


def test_a_pack_is_as_its_page_says_and_holds_no_shader(look):
    (look / "look/sky.frag").write_text("void main() {}")
    result = succeed("pack", "--assets", "look", "--out", "look.pack")
    assert "shaders in look are left out" in result.stderr
    data = (look / "look.pack").read_bytes()
    magic, version, count, name = struct.unpack_from("<8sIIQ", data)
    at = 24 + 56 * count
    assert (magic, version, name) == (b"SPRAWLPK", 1, xxh3(data[24:at]))
    assert json.loads(result.stdout) == {"hash": f"{name:016x}", "bytes": len(data)}

    contents = {}
    for label, kind, first, second, _, checksum in struct.iter_unpack("<32sIIIIQ", data[24:at]):
        size, = struct.unpack_from("<I", data, at)
        content = zstandard.decompress(data[at + 4:at + 4 + size])
        assert len(content) == (4 * first * second if kind < 2 else 36 * first + 2 * second)
        assert xxh3(content) == checksum
        contents[kind, label.rstrip(b"\0").decode()] = content
        at += 4 + size
    assert at == len(data) and {kind for kind, _ in contents} == {0, 1, 2, 3}
    assert contents[0, "rock"] == b"\xff\0\xff\xff" * 128 * 128


def test_a_damaged_pack_is_refused_by_name(look):
    succeed("pack", "--out", "built-in.pack")
    (look / "cut.pack").write_bytes((look / "built-in.pack").read_bytes()[:-1])
    for name, cause in ("cut.pack", "damaged or cut short"), ("look/Blocks.PNG", "not a pack"):
        result = run("sprawl", "capture", *VIEW, "--assets", name, "--out", "x.png")
        assert result.returncode == 1 and name in result.stderr and cause in result.stderr
    assert not (look / "x.png").exists()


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
