"""Every build of the generator, on every vector path, makes the pinned chunks."""
import os
import re
import subprocess

import pytest
from harness import BUILD, PATIENCE, ROOT, Server

NO_SUCH_PATH = 3
UBSAN = "-O1 -fsanitize=undefined -fno-sanitize-recover=all"
# The cross compiler has only libc. Headers suit every CPU, and `make web` fetches cJSON.
AARCH64 = "-O2 -static -idirafter /usr/include -DXXH_INLINE_ALL"
AARCH64_LIBS = "PIN_LIBS=build/wasm/sources/cjson/cJSON.c -lm"
BUILDS = {
    "gcc-O0": ("gcc", "-O0"),
    "gcc-O3": ("gcc", "-O3"),
    "gcc-ubsan": ("gcc", UBSAN),
    "clang-O0": ("clang", "-O0"),
    "clang-O3": ("clang", "-O3"),
    "clang-ubsan": ("clang", UBSAN),
    "aarch64": ("aarch64-linux-gnu-gcc", AARCH64),
}


def pinned():
    return (ROOT / "tests/system/pinned/hashes.txt").read_text().splitlines()


def assert_prints_pinned(*command):
    for path in range(3):
        result = subprocess.run([*command, str(path)], capture_output=True, text=True,
                                timeout=PATIENCE)
        if path > 0 and result.returncode == NO_SUCH_PATH:
            return
        assert result.returncode == 0, result.stderr
        assert result.stdout.splitlines() == pinned(), "if the change is meant, run `make pin`"


def test_this_build_makes_the_pinned_chunks():
    assert_prints_pinned(BUILD / "print-hashes")


@pytest.mark.parametrize("where", ["near", "far"])
@pytest.mark.parametrize("preset", ["mixed", "city", "archipelago", "desert", "alpine"])
def test_they_hold_more_than_land(preset, where):
    for kind in "city", "landmark", *["village"] * (preset != "city"):
        line, = (line for line in pinned() if line.startswith(f"{preset} {where}-{kind} "))
        counts = re.search(r"(\d+) buildings, (\d+) props, (\d+) ribbons", line).groups()
        assert min(map(int, counts)) >= 10, line


@pytest.mark.parametrize("preset, threads", [("mixed", 1), ("city", 3), ("terrain", 2),
                                             ("archipelago", 2), ("desert", 1), ("alpine", 3)])
def test_the_server_serves_them(preset, threads):
    lines = dict(line.split(" ", 2)[1:] for line in pinned() if line.startswith(preset))
    chunks = [name for name in lines if name.count("/") == 2]
    assert len(chunks) == 10
    with Server("--preset", preset, "--threads", threads) as server:
        assert server.world == lines["world"]
        for key in reversed(chunks):
            assert server.json(f"/v1/stats/chunks/{key}")["hash"] == lines[key]


@pytest.mark.full
@pytest.mark.parametrize("name", BUILDS)
def test_other_builds_make_them_too(name):
    compiler, flags = BUILDS[name]
    program = f"build/{name}/print-hashes"
    subprocess.run(["make", "-s", f"-j{os.cpu_count()}", f"BUILD=build/{name}", "VARIANT=",
                    f"CC={compiler}", f"CFLAGS={flags}", program,
                    *([AARCH64_LIBS] if name == "aarch64" else [])], cwd=ROOT, check=True)
    assert_prints_pinned(*(["qemu-aarch64"] if name == "aarch64" else []), ROOT / program)
