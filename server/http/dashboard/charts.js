// The totals and the live charts. The server counts from its start, so each point of a chart is a
// difference of two readings.
import { bytes, copyOfTemplate, count, find, microseconds, show, showFacts } from './page.js';

/**
 * @typedef {{time: number, stats: import('./api.js').Stats,
 *   latency: {end: number, count: number}[]}} Reading
 * @typedef {{time: number, values: number[]}} Sample
 */

const SPAN_SECONDS = 60;

/**
 * SVG paths through the samples of the last minute. A run is a stretch with no reading missed.
 * @param {Sample[][]} runs @param {number} series @param {number} top @param {number} now
 */
function paths(runs, series, top, now) {
  const x = (/** @type {Sample} */ sample) => 100 * (1 - (now - sample.time) / SPAN_SECONDS);
  const drawn = runs.filter(run => run.length && series < run[0].values.length);
  const lines = drawn.map(run =>
    `M${run.map(sample => `${x(sample)},${98 - 94 * sample.values[series] / top}`).join('L')}`);
  const areas = lines.map((line, i) => `${line}V100H${x(drawn[i][0])}Z`);
  return { line: lines.join(''), area: areas.join('') };
}

/** Up to two series, with the newest samples on the right. */
class Chart {
  /** @param {string} title @param {(value: number) => string} format */
  constructor(title, format) {
    this.format = format;
    this.figure = find('#charts').appendChild(copyOfTemplate('#chart'));
    show('h2', title, this.figure);
    /** @type {Sample[][]} */
    this.runs = [[]];
  }

  /** @param {Sample} sample @param {string[]} captions */
  add(sample, captions) {
    this.runs[this.runs.length - 1].push(sample);
    this.draw(sample.time, captions);
  }

  /** @param {number} now */
  addGap(now) {
    this.runs.push([]);
    this.draw(now, ['no data', '']);
  }

  /** @param {number} now @param {string[]} captions */
  draw(now, captions) {
    this.runs = this.runs.map(run => run.filter(sample => now - sample.time <= SPAN_SECONDS))
      .filter((run, i, all) => run.length || i === all.length - 1);
    const top = Math.max(1, ...this.runs.flat().flatMap(sample => sample.values));
    const [first, second] = [0, 1].map(series => paths(this.runs, series, top, now));
    find('.area', this.figure).setAttribute('d', first.area);
    find('.first', this.figure).setAttribute('d', first.line);
    find('.second', this.figure).setAttribute('d', second.line);
    show('b', captions[0], this.figure);
    show('span', captions[1], this.figure);
    show('small', top > 1 ? `peak ${this.format(top)}` : '', this.figure);
  }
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

const charts = {
  chunks: new Chart('Chunks a second', value => `${count(value)}/s`),
  latency: new Chart('Latency', microseconds),
  cache: new Chart('Cache', bytes),
  traffic: new Chart('Traffic', value => `${bytes(value)}/s`),
};

/** @param {import('./api.js').Stats} stats */
export const showTotals = stats => showFacts('#totals', {
  'Chunks made': count(stats.chunks.generated),
  'Chunks sent': count(stats.chunks.sent),
  'Data sent': bytes(stats.net.bytes_sent + stats.net.http_bytes_sent),
});

/** @param {Reading} before @param {Reading} now */
export function plot(before, now) {
  const time = now.time;
  const rate = (/** @type {(stats: import('./api.js').Stats) => number} */ counter) =>
    (counter(now.stats) - counter(before.stats)) / Math.max(time - before.time, 0.001);

  const [sent, made] = [rate(s => s.chunks.sent), rate(s => s.chunks.generated)];
  charts.chunks.add({ time, values: [sent, made] },
    [`${count(sent)}/s sent`, `${count(made)}/s made`]);

  const [p50, p99] = [latency(before, now, 0.5), latency(before, now, 0.99)];
  charts.latency.add({ time, values: [p50, p99] },
    p99 ? [`${microseconds(p50)} median`, `${microseconds(p99)} p99`] : ['idle', '']);

  const cache = now.stats.cache;
  const hits = count(100 * cache.hits / Math.max(cache.hits + cache.misses, 1));
  charts.cache.add({ time, values: [cache.bytes] },
    [bytes(cache.bytes), `of ${bytes(cache.limit_bytes)}, ${hits}% hits`]);

  const [stream, http] = [rate(s => s.net.bytes_sent), rate(s => s.net.http_bytes_sent)];
  charts.traffic.add({ time, values: [stream, http] },
    [`${bytes(stream)}/s stream`, `${bytes(http)}/s HTTP`]);
}

/** @param {number} time */
export const plotGap = time => Object.values(charts).forEach(chart => chart.addGap(time));
