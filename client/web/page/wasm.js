// Starting a WebAssembly module, and passing it text and bytes.

// The smallest module that has a vector instruction.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8,
  0, 65, 0, 253, 15, 253, 98, 11];

const encoder = new TextEncoder();

export function hasSimd() {
  return typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(SIMD_PROBE));
}

/**
 * @template Module
 * @param {ModuleFactory<Module>} create
 * @param {Uint8Array} code
 * @returns {Promise<Module>}
 */
export function instantiate(create, code) {
  return new Promise((resolve, reject) => create({
    instantiateWasm: (imports, ready) =>
      WebAssembly.instantiate(code, imports).then(made => ready(made.instance), reject),
  }).then(resolve, reject));
}

/**
 * Lends the module a copy of each item, with a zero byte after it, for the length of a call.
 * @template Result
 * @param {WasmModule} module
 * @param {(string | Uint8Array)[]} items
 * @param {(...pointers: Pointer[]) => Result} call
 */
export function lend(module, items, call) {
  const pointers = items.map(item => {
    const bytes = typeof item === 'string' ? encoder.encode(item) : item;
    const pointer = module._malloc(bytes.length + 1);
    if (!pointer) throw new Error('out of memory');
    module.HEAPU8.set(bytes, pointer);
    module.HEAPU8[pointer + bytes.length] = 0;
    return pointer;
  });
  const result = call(...pointers);
  pointers.forEach(pointer => module._free(pointer));
  return result;
}
