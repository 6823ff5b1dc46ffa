"""Checks that the layers hold, and that no two files define a type of one name."""
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

PRODUCT = ("common", "server", "client")

# Patterns of what a file may include. <stdio.h> is for snprintf: see IO_CALL.
PURE = (r"<(assert|ctype|errno|float|iconv|inttypes|limits|locale|math|std\w+|strings?)\.h>"
        r"|<(sys/param|arm_neon|immintrin|wasm_simd128|png|xxhash|zstd)\.h>|<(cglm|cjson|stb)/.*")
NO_GL = r"<(?!glad/|GL|EGL/).*"
COMMON = r'"common/.*'
LIBRARY = COMMON + r'|"server/local\.h"|"client/lib/.*'

# The first folder that holds a file rules it.
LAYERS = {
    "common/assets/model": [PURE, r"<assimp/.*", COMMON],
    "common": [PURE, COMMON],
    "server/world": [PURE, COMMON, r'"server/world/.*'],
    "server": [NO_GL, COMMON, r'"server/.*'],
    "client/lib/shell": [NO_GL, LIBRARY],
    "client/lib": [PURE, r"<time\.h>", LIBRARY],
    "client/render/gl": [r"<.*", LIBRARY, r'"client/render/(?!cpu/).*'],
    "client/render": [NO_GL, LIBRARY, r'"client/render/(?!gl/).*'],
    "client": [r"<.*", LIBRARY, r'"client/.*'],
}
PURE_LAYERS = ("common/assets/model", "common", "server/world")

INCLUDE = re.compile(r'\s*#\s*include\s*(<.*?>|".*?")')
IO_CALL = re.compile(r"\b(FILE|stdin|stdout|stderr)\b|\b(f(re|d)?open|v?d?printf|v?scanf|puts"
                     r"|putchar|perror|remove|rename|tmpfile|getenv|system|exit|stbi_load)\(")
NOT_CODE = re.compile(r"""//.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'|__attribute__\(\(.*\)\)""")


def layer_faults(path: Path) -> Iterator[str]:
    layer = next(folder for folder in LAYERS if path.is_relative_to(folder))
    allowed = re.compile("|".join(LAYERS[layer]))
    for number, line in enumerate(path.read_text().splitlines(), 1):
        include = INCLUDE.match(line)
        if include and (".." in include[1] or not allowed.fullmatch(include[1])):
            yield f"{path}:{number}: {layer} may not include {include[1]}"

        call = IO_CALL.search(NOT_CODE.sub("", line))
        if call and layer in PURE_LAYERS:
            yield f"{path}:{number}: {layer} does no I/O, but uses {call[0].rstrip('(')}"


def removed(pattern: str, code: str) -> str:
    """Removes brackets and what they hold, from the innermost out."""
    code, count = re.subn(pattern, " ", code)
    return removed(pattern, code) if count else code


def type_names(code: str) -> Iterator[str]:
    yield from re.findall(r"\b(?:struct|enum|union)\s+(\w+)\s*\{", code)

    # `typedef struct a a` defines nothing new.
    for typedef in re.finditer(r"\btypedef\b(?! struct (\w+) \1;)", code):
        declaration = removed(r"\{[^{}]*\}", code[typedef.end():]).partition(";")[0]
        declaration = re.sub(r"\(\*(\w+)\)", r"\1", declaration)
        for declarator in removed(r"\([^()]*\)|\[[^][]*\]", declaration).split(","):
            yield re.findall(r"\w+", declarator)[-1]


def type_faults(paths: list[Path]) -> Iterator[str]:
    files = defaultdict(set)
    for path in paths:
        for name in type_names(NOT_CODE.sub("", path.read_text())):
            files[name].add(str(path))

    for name, where in sorted(files.items()):
        if len(where) > 1:
            yield f"the type {name} is defined in {' and '.join(sorted(where))}"


def main() -> int:
    paths = sorted(path for folder in PRODUCT for path in Path(folder).rglob("*.[ch]"))
    faults = [fault for path in paths for fault in layer_faults(path)] + list(type_faults(paths))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
