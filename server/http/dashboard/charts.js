// The live charts. The server counts from its start, so each point is a difference of two readings.
import { bytes, copyOfTemplate, count, find, microseconds, show } from './page.js';

/**
 * @typedef {{time: number, stats: import('./api.js').Stats,
 *   latency: {end: number, count: number}[]}} Reading
 */

const POINTS = 60;

/** @param {number[]} values @param {number} top */
function line(values, top) {
  const start = POINTS - values.length;
  return values.map((value, i) =>
    `${i ? 'L' : 'M'}${100 * (start + i) / (POINTS - 1)},${98 - 94 * value / top}`).join('');
}

/**
 * Adds a chart of up to two series, and returns what adds a point to it.
 * @param {string} title @param {(value: number) => string} format
 */
function addChart(title, format) {
  const figure = copyOfTemplate('#chart');
  show('h2', title, figure);
  find('#charts').append(figure);
  /** @type {number[][]} */
  const series = [[], []];
  return (/** @type {number[]} */ values, /** @type {string[]} */ captions) => {
    values.forEach((value, i) => { series[i] = [...series[i], value].slice(-POINTS); });
    const top = Math.max(1, ...series.flat());
    const left = 100 * (POINTS - series[0].length) / (POINTS - 1);
    find('.area', figure).setAttribute('d', `${line(series[0], top)}V100H${left}Z`);
    find('.first', figure).setAttribute('d', line(series[0], top));
    find('.second', figure).setAttribute('d', line(series[1], top));
    show('b', captions[0], figure);
    show('span', captions[1], figure);
    show('small', top > 1 ? `peak ${format(top)}` : '', figure);
  };
}

/**
 * In microseconds, of the chunks sent between two readings. 0 if there were none.
 * @param {Reading} before @param {Reading} now @param {number} share
 */
function latency(before, now, share) {
  const counts = now.latency.map((bucket, i) => bucket.count - before.latency[i].count);
  const rank = share * counts[counts.length - 1];
  if (!rank) return 0;
  const i = counts.findIndex(upToHere => upToHere >= rank);
  const [low, below] = i ? [now.latency[i - 1].end, counts[i - 1]] : [0, 0];
  return 1e6 * (low + (now.latency[i].end - low) * (rank - below) / (counts[i] - below));
}

const plotChunks = addChart('Chunks a second', count);
const plotLatency = addChart('Latency', microseconds);
const plotCache = addChart('Cache', bytes);
const plotTraffic = addChart('Traffic', value => `${bytes(value)}/s`);

/** @param {Reading} before @param {Reading} now */
export function plot(before, now) {
  const rate = (/** @type {(stats: import('./api.js').Stats) => number} */ counter) =>
    (counter(now.stats) - counter(before.stats)) / Math.max(now.time - before.time, 0.001);

  const [sent, made] = [rate(s => s.chunks.sent), rate(s => s.chunks.generated)];
  plotChunks([sent, made], [`${count(sent)} sent`, `${count(made)} made`]);

  const [p50, p99] = [latency(before, now, 0.5), latency(before, now, 0.99)];
  plotLatency([p50, p99],
    p99 ? [`${microseconds(p50)} median`, `${microseconds(p99)} p99`] : ['idle', '']);

  const cache = now.stats.cache;
  const hits = count(100 * cache.hits / Math.max(cache.hits + cache.misses, 1));
  plotCache([cache.bytes], [bytes(cache.bytes), `of ${bytes(cache.limit_bytes)}, ${hits}% hits`]);

  const [stream, http] = [rate(s => s.net.bytes_sent), rate(s => s.net.http_bytes_sent)];
  plotTraffic([stream, http], [`${bytes(stream)}/s stream`, `${bytes(http)}/s HTTP`]);
}
