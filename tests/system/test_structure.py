"""The linter of layers and type names finds each kind of fault."""
import subprocess
import sys

import pytest
from harness import ROOT

BASE = "struct a {\n int x;\n};\ntypedef struct b {\n int x;\n} b;\n"


def complaints(folder, path, text):
    for name, code in {"common/base.h": BASE, path: text}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(code)
    result = subprocess.run([sys.executable, ROOT / "tests/check_structure.py"], cwd=folder,
                            capture_output=True, text=True)
    assert result.returncode == bool(result.stderr)
    return result.stderr


@pytest.mark.parametrize("path, header", [
    ("common/x.c", "<unistd.h>"), ("common/x.c", "<uv.h>"), ("common/x.c", '"server/local.h"'),
    ("common/x.c", '"common/../server/local.h"'), ("server/world/x.c", "<time.h>"),
    ("server/world/x.c", '"server/options.h"'), ("server/x.c", '"client/lib/sprawl.h"'),
    ("client/app/x.c", '"server/options.h"'), ("client/lib/x.c", "<uv.h>"),
    ("client/lib/shell/x.c", "<GLFW/glfw3.h>"), ("client/render/x.c", "<glad/gles2.h>"),
    ("client/render/cpu/x.c", '"client/render/gl/opengl.h"'),
])
def test_an_include_across_layers(tmp_path, path, header):
    assert f"may not include {header}" in complaints(tmp_path, path, f"#include {header}\n")


def test_io_in_a_pure_layer(tmp_path):
    assert "uses printf" in complaints(tmp_path, "common/x.c", 'printf("x");')
    assert not complaints(tmp_path, "common/x.c", 'snprintf(a, 1, "FILE"); // no fopen()')


@pytest.mark.parametrize("code", [
    "union a {\n int x;\n};", "enum b { B };", "typedef int c[2], a[3];", "typedef void (*a)(int);",
    "typedef void a(int x,\n int y);", "typedef int a __attribute__((vector_size(16)));",
    "typedef struct {\n int x;\n} a;",
])
def test_a_second_definition(tmp_path, code):
    assert "is defined in client/x.c and common/base.h" in complaints(tmp_path, "client/x.c", code)


def test_a_use_is_no_definition(tmp_path):
    code = "typedef struct a a;\nconst enum e a[] = {0};\ntypedef void f(struct a *a, int b);"
    assert not complaints(tmp_path, "client/x.c", code)
