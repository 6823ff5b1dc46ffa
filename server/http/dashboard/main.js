// The dashboard: reads the server once a second, and hands each part of the page its share.
import { json, latencyBuckets } from './api.js';
import { plot } from './charts.js';
import { Clients } from './clients.js';
import { WorldMap } from './map.js';
import { find, seconds, show } from './page.js';
import { watchClicks } from './place.js';

const PERIOD_MS = 1000;

/** @param {string} state */
function showState(state) {
  show('#state', state);
  find('#state').className = state;
}

const pause = () => new Promise(resolve => setTimeout(resolve, PERIOD_MS));

/** @returns {Promise<import('./api.js').World>} */
const readWorld = () => json('v1/world').catch(() => {
  showState('unreachable');
  return pause().then(readWorld);
});

/** @returns {Promise<import('./charts.js').Reading>} */
async function read() {
  const stats = await json('v1/stats');
  return { time: performance.now() / 1000, stats, latency: await latencyBuckets() };
}

async function start() {
  const world = await readWorld();
  document.title = `Sprawl: ${world.seed}`;
  show('#seed', world.seed);
  show('#preset', world.preset);
  show('#world', world.id);

  const map = new WorldMap(world);
  const clients = new Clients(map);
  watchClicks(map);
  find('#to-spawn').onclick = () => map.showSpawn();
  find('#to-clients').onclick = () => clients.showAll();

  /** @type {import('./charts.js').Reading | null} */
  let before = null;
  for (;;) {
    try {
      const now = await read();
      if (now.stats.world !== world.id) return location.reload();
      // Counters start again from zero with the server.
      plot(before && before.stats.uptime_s <= now.stats.uptime_s ? before : now, now);
      before = now;
      clients.update(await json('v1/clients'), now.stats.clients.limit);
      show('#uptime', seconds(now.stats.uptime_s));
      showState(now.stats.draining ? 'draining' : 'serving');
    } catch (error) {
      before = null;
      showState('unreachable');
    }
    await pause();
  }
}

start();
