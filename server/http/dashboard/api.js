// The server's routes. All links are relative.
import { refuseToken, token } from './token.js';

/**
 * @typedef {[number, number, number]} Point
 * @typedef {{id: string, seed: string, recipe: string, chunk_cells: number, max_level: number,
 *   spawn: Point, version: string}} World
 * @typedef {{uptime_s: number, draining: boolean, world: string,
 *   chunks: {generated: number, sent: number},
 *   cache: {hits: number, misses: number, bytes: number, limit_bytes: number},
 *   clients: {connected: number, limit: number},
 *   net: {stream: string, bytes_sent: number, http_bytes_sent: number}}} Stats
 * @typedef {{id: string, address: string, connected_s: number, position: Point | null,
 *   yaw: number, bytes_sent: number}} Client
 * @typedef {{hash: string, bytes: number, quads: number, buildings: number, props: number,
 *   lights: number, generate_us: number, cached: boolean, bounds: {min: Point, max: Point}}} Chunk
 * @typedef {{ground_y: number, biome: string}} Place
 * @typedef {{name: string, kind: string, at: Point}} NamedPlace
 */

const PATIENCE_MS = 10000;
export const UNAUTHORIZED = 401;
export const NOT_FOUND = 404;

/** Its status is 0 if no answer came. */
export class RequestError extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @returns {Promise<string>} */
export async function request(path, method = 'GET') {
  const sent = token();
  const headers = sent ? { Authorization: `Bearer ${sent}` } : undefined;
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), PATIENCE_MS);
  const { response, body } = await fetch(path, { method, headers, signal: timeout.signal })
    .then(async response => ({ response, body: await response.text() }))
    .catch(() => { throw new RequestError('the server did not answer', 0); });
  if (response.ok) return body;

  if (response.status === UNAUTHORIZED && sent) refuseToken(sent);
  // A proxy's errors are pages of its own.
  const isOurs = response.headers.get('Content-Type') === 'application/json';
  throw new RequestError(isOurs ? JSON.parse(body).error : `HTTP ${response.status}`,
    response.status);
}

/** @param {string} path */
export const json = async path => JSON.parse(await request(path));

/**
 * The buckets of the stream's latency: each one's end in seconds, and the count up to there.
 * @returns {Promise<{end: number, count: number}[]>}
 */
export async function latencyBuckets() {
  const metrics = await request('metrics');
  return [...metrics.matchAll(/^sprawl_chunk_latency_seconds_bucket\{le="([\d.e-]+)"\} (\d+)$/gm)]
    .map(match => ({ end: Number(match[1]), count: Number(match[2]) }));
}
