// The static site's server. The first message holds its code and its options, and the rest the
// stream's bytes. It answers with bytes, or with a string that says why it has failed.
import createWorld from 'world-module';

import {instantiate, lend} from './wasm.js';

// Between turns the worker hears what the viewer no longer wants.
const TURN_MS = 4;

/** @param {unknown} cause */
const fail = cause => postMessage(cause instanceof Error ? cause.message : String(cause));

/** @param {{code: Uint8Array, options: [string, string][]}} order */
async function open({code, options}) {
  const world = await instantiate(createWorld, code);
  world.worker = {send: bytes => postMessage(bytes, {transfer: [bytes.buffer]}), fail};
  for (const option of options) lend(world, option, world._world_set_option);
  return world._world_open() ? serve(world) : () => {};
}

/**
 * @param {World} world
 * @returns {(bytes: Uint8Array) => void} what takes the viewer's bytes
 */
function serve(world) {
  const turns = new MessageChannel(); // a timer would wait 4 ms between them
  let busy = false;
  turns.port1.onmessage = () => {
    const end = performance.now() + TURN_MS;
    do busy = Boolean(world._world_step());
    while (busy && performance.now() < end);
    if (busy) turns.port2.postMessage(null);
  };

  return bytes => {
    lend(world, [bytes], pointer => world._world_receive(pointer, bytes.length));
    if (!busy) turns.port2.postMessage(null);
    busy = true;
  };
}

onmessage = first => {
  const opened = open(first.data);
  opened.catch(fail);
  onmessage = message => opened.then(receive => receive(message.data)).catch(fail);
};
