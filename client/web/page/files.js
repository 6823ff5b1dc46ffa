// The site's files, which the page lists under their hashed names.
import {element, showProgress} from './page.js';

/** @type {Record<string, {url: string, bytes: number}>} */
export const files = JSON.parse(element('files').textContent || '');

const BUSY = 503, MOST_TRIES = 30, PAUSE_MS = 1000;
let expected = 0, arrived = 0;

/**
 * A server that a whole class opens at once asks some to wait.
 * @param {string} url
 * @param {RequestInit} [how]
 */
async function ask(url, how) {
  for (let tries = 1; ; tries++) {
    const response = await fetch(url, how).catch(() => undefined);
    if (!response || response.status !== BUSY || tries === MOST_TRIES) return response;
    await new Promise(resolve => setTimeout(resolve, PAUSE_MS * (1 + Math.random())));
  }
}

/**
 * @param {string} name
 * @param {RequestInit} [how]
 */
export async function download(name, how) {
  const {url, bytes} = files[name];
  const response = await ask(url, how);
  if (!response || !response.ok || !response.body) {
    throw new Error(`cannot load ${url} (${response ? response.status : 'no answer'})`);
  }

  expected += bytes;
  const content = new Uint8Array(bytes);
  const reader = response.body.getReader();
  for (let size = 0, part; !(part = await reader.read()).done; size += part.value.length) {
    content.set(part.value, size);
    arrived += part.value.length;
    showProgress(arrived / expected);
  }
  return content;
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array | undefined>} the file, if an earlier visit has left it in the cache
 */
export function recall(name) {
  return download(name, {cache: 'only-if-cached', mode: 'same-origin'}).catch(() => undefined);
}
