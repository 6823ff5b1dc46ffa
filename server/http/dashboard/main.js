// The dashboard: reads the server once a second, and hands each part of the page its share.
import { Address, takeToken } from './address.js';
import { RequestError, UNAUTHORIZED, json, latencyBuckets } from './api.js';
import { plot, plotGap, showTotals } from './charts.js';
import { Clients } from './clients.js';
import { WorldMap } from './map.js';
import { Names } from './names.js';
import { closeNotice, count, find, seconds, show } from './page.js';
import { Place } from './place.js';
import { token } from './token.js';

const PERIOD_MS = 1000;
const STALE_MS = 2500;

const clock = () => performance.now() / 1000;
const pause = () => new Promise(resolve => setTimeout(resolve, PERIOD_MS));

/**
 * The last reading, unless there has been a gap since.
 * @type {import('./charts.js').Reading | null}
 */
let before = null;
let watchdog = 0;

/**
 * Shows what the server last said. A stopped one neither answers nor refuses, so it is a timer that
 * finds the figures stale.
 * @param {'connecting' | 'serving' | 'draining' | 'locked'} state
 */
function showState(state) {
  const heard = clock();
  /** @param {string} name @param {string} silence @param {number} delay */
  const enter = (name, silence, delay) => {
    document.body.className = name;
    show('#state', name);
    show('#silence', silence);
    clearTimeout(watchdog);
    watchdog = setTimeout(goStale, delay);
  };
  const goStale = () => {
    before = null;
    plotGap(clock());
    enter('stale', `no answer for ${seconds(clock() - heard)}`, PERIOD_MS);
  };
  enter(state, '', STALE_MS);
}

/** @returns {Promise<import('./api.js').World>} */
const readWorld = () => json('v1/world').catch(() => pause().then(readWorld));

/** @param {import('./api.js').World} world @param {Clients} clients */
async function refresh(world, clients) {
  /** @type {[import('./api.js').Stats, {end: number, count: number}[]]} */
  const [stats, latency] = await Promise.all([json('v1/stats'), latencyBuckets()]);
  const now = { time: clock(), stats, latency };
  // Counters start again with the server, which may then be another version with other tiles.
  const last = () => before && before.stats.uptime_s <= stats.uptime_s ? before : null;
  if (stats.world !== world.id || (!last() && (await json('v1/world')).version !== world.version))
    return location.reload();

  plot(last() || now, now);
  before = now;
  showTotals(stats);
  show('#uptime', seconds(stats.uptime_s));
  show('#client-count', `${count(stats.clients.connected)} of ${count(stats.clients.limit)}`);
  showState(stats.draining ? 'draining' : 'serving');

  clients.update(token() ? await json('v1/clients') : null);
}

async function start() {
  takeToken();
  window.addEventListener('popstate', takeToken);
  find('#notice .close').onclick = closeNotice;
  showState('connecting');

  const world = await readWorld();
  document.title = `Sprawl: ${world.seed}`;
  show('#seed', world.seed);
  show('#recipe', world.recipe);
  show('#world', world.id);

  const map = new WorldMap(world);
  const place = new Place(map);
  const address = new Address(map, place);
  new Names(map, address);
  const clients = new Clients(map, address);
  find('#to-spawn').onclick = () => address.jump(map.spawnView());
  document.addEventListener('keydown', event => {
    if (event.key !== 'Escape') return;
    if (!find('#notice').hidden) closeNotice();
    else if (place.pick) place.close();
    else clients.unmark();
  });

  for (;;) {
    await refresh(world, clients).catch(error => {
      if (!(error instanceof RequestError)) throw error;
      if (error.status !== UNAUTHORIZED) return;
      clients.update(null);
      // Beyond loopback, the figures need the token too.
      if (!before) showState('locked');
      before = null;
    });
    await pause();
  }
}

start();
