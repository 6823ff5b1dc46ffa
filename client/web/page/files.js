// The site's files, which the page lists under their hashed names.
import {element, log, showProgress} from './page.js';

/** @type {Record<string, {url: string, bytes: number}>} */
export const files = JSON.parse(element('files').textContent || '');

const FIRST_PAUSE_MS = 1000, LONGEST_PAUSE_MS = 30000;
let expected = 0, arrived = 0;

/**
 * @param {string} url
 * @param {number} bytes
 * @param {RequestInit} [how]
 */
async function fetchWhole(url, bytes, how) {
  const response = await fetch(url, how);
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);

  expected += bytes;
  const content = new Uint8Array(bytes);
  const reader = response.body.getReader();
  let size = 0;
  for (let part; !(part = await reader.read()).done; size += part.value.length) {
    content.set(part.value, size);
    arrived += part.value.length;
    showProgress(arrived / expected);
  }
  if (size < bytes) throw new Error(`only ${size} of ${bytes} bytes came`);
  return content;
}

/**
 * @param {string} name
 * @param {RequestInit} [how]
 */
export function download(name, how) {
  const {url, bytes} = files[name];
  return fetchWhole(url, bytes, how).catch(cause => {
    throw new Error(`cannot load ${url} (${cause.message})`);
  });
}

/**
 * For a file that the page can wait for, while a server or the network is away.
 * @param {string} name
 */
export async function downloadAtLast(name) {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const content = await download(name).catch(log);
    if (content) return content;
    await new Promise(resolve => setTimeout(resolve, pause));
  }
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array | undefined>} the file, if an earlier visit has left it in the cache
 */
export function recall(name) {
  return download(name, {cache: 'only-if-cached', mode: 'same-origin'}).catch(() => undefined);
}
