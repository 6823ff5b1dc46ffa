// The server's routes, and the token that they may ask for. All links are relative.
import { find, show } from './page.js';

/**
 * @typedef {[number, number, number]} Point
 * @typedef {{id: string, seed: string, preset: string, chunk_cells: number, max_level: number,
 *   spawn: Point}} World
 * @typedef {{uptime_s: number, draining: boolean, world: string,
 *   chunks: {generated: number, sent: number},
 *   cache: {hits: number, misses: number, bytes: number, limit_bytes: number},
 *   clients: {limit: number},
 *   net: {stream: string, bytes_sent: number, http_bytes_sent: number}}} Stats
 * @typedef {{id: string, address: string, connected_s: number, position: Point | null,
 *   yaw: number, bytes_sent: number}} Client
 * @typedef {{hash: string, bytes: number, quads: number, buildings: number, props: number,
 *   lights: number, generate_us: number, cached: boolean, bounds: {min: Point, max: Point}}} Chunk
 * @typedef {{ground_y: number, biome: string}} Place
 */

/** @type {Promise<void> | null} */
let signingIn = null;

function askForToken() {
  const dialog = /** @type {HTMLDialogElement} */ (find('#sign-in'));
  const input = /** @type {HTMLInputElement} */ (find('#token'));
  show('#sign-in-hint', sessionStorage.getItem('token')
    ? 'The server refused that token.'
    : 'It is SPRAWL_ADMIN_TOKEN, or the one that the server printed when it started.');
  input.value = '';
  dialog.showModal();
  return new Promise(resolve => dialog.addEventListener('close', resolve, { once: true }))
    .then(() => {
      if (input.validity.valid) sessionStorage.setItem('token', input.value.trim());
      signingIn = null;
    });
}

/** @param {string} path @returns {Promise<Response>} */
export async function request(path, method = 'GET') {
  const token = sessionStorage.getItem('token');
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(path, { method, headers });
  if (response.status === 401) {
    if (!signingIn) signingIn = askForToken();
    await signingIn;
    return request(path, method);
  }
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @param {string} path */
export const json = async path => (await request(path)).json();

/**
 * The buckets of the stream's latency: each one's end in seconds, and the count up to there.
 * @returns {Promise<{end: number, count: number}[]>}
 */
export async function latencyBuckets() {
  const metrics = await (await request('metrics')).text();
  return [...metrics.matchAll(/^sprawl_chunk_latency_seconds_bucket\{le="([\d.e-]+)"\} (\d+)$/gm)]
    .map(match => ({ end: Number(match[1]), count: Number(match[2]) }));
}
