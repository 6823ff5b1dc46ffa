// Files built into the binaries, so that they run from any folder. The Makefile lists them.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct embedded_file {
    const char *name;     // without its folder, but a recipe's is its path in assets/recipes
    const uint8_t *bytes; // followed by a zero byte, so that text is a C string
    size_t size;
};

// The assembly that defines a symbol as a file's bytes. WebAssembly wants to know a symbol's size.
#define EMBED_BYTES(symbol, path) symbol ": .incbin \"" path "\"\n.byte 0\n"
#ifdef __wasm__
#define EMBED_SIZE(symbol) ".size " symbol ", . - " symbol
#define EMBED(symbol, path) \
    ".section .rodata." symbol ",\"\",@\n" EMBED_BYTES(symbol, path) EMBED_SIZE(symbol)
#else
#define EMBED(symbol, path) ".pushsection .rodata\n" EMBED_BYTES(symbol, path) ".popsection"
#endif

// Each table ends with an entry that has no name.
extern const struct embedded_file embedded_assets[], embedded_pack[], embedded_shaders[],
    embedded_dashboard[], embedded_recipes[];

// NULL if the table has no such file, in any letter case.
const struct embedded_file *embedded_find(const struct embedded_file *table, const char *name);
