// What a click on the map shows: the chunk there, and the command that flies to it.
import { json } from './api.js';
import { L } from './map.js';
import { bytes, count, find, microseconds, show } from './page.js';

const CLEARANCE_METRES = 30;

/**
 * A stream that listens on every address is at the one that this page came from.
 * @param {string} stream
 */
const reachable = stream => stream.replace(/^(0\.0\.0\.0|\[::\])/, location.hostname);

/** @param {Record<string, string>} facts */
function showFacts(facts) {
  find('#place-facts').replaceChildren(...Object.entries(facts).map(([name, value]) => {
    const [pair, term, detail] = ['div', 'dt', 'dd'].map(tag => document.createElement(tag));
    term.textContent = name;
    detail.textContent = value;
    pair.append(term, detail);
    return pair;
  }));
}

/** @param {import('./map.js').WorldMap} map */
export function watchClicks(map) {
  const outline = L.rectangle([[0, 0], [0, 0]],
    { color: '#fff', weight: 2, fillOpacity: 0.08, interactive: false });
  let latestClick = 0;

  /** @param {number} x @param {number} z */
  async function describe(x, z) {
    const click = ++latestClick;
    const keyAt = (/** @type {number} */ level) =>
      [level, Math.floor(x / map.chunkMetres(level)), Math.floor(z / map.chunkMetres(level))];
    const [level, column, row] = keyAt(map.level());
    /** @type {import('./api.js').Chunk} */
    const chunk = await json(`v1/stats/chunks/${level}/${column}/${row}`);
    /** @type {[import('./api.js').Chunk, import('./api.js').Place, import('./api.js').Stats]} */
    const [finest, place, stats] = await Promise.all([
      json(`v1/stats/chunks/${keyAt(0).join('/')}`),
      json(`v1/locate?x=${x}&z=${z}`),
      json('v1/stats'),
    ]);
    if (click !== latestClick) return;

    const side = map.chunkMetres(level);
    outline.setBounds([[row * side, column * side], [(row + 1) * side, (column + 1) * side]]);
    outline.addTo(map.leaflet);
    show('#place-title', `Chunk ${level}/${column}/${row}`);
    show('#place-where', `${place.biome} at x ${x}, z ${z}; the ground is at y ${place.ground_y}`);
    showFacts({
      Size: bytes(chunk.bytes),
      Quads: count(chunk.quads),
      'Made in': microseconds(chunk.generate_us),
      Hash: chunk.hash,
      Buildings: count(chunk.buildings),
      Props: count(chunk.props),
      Lights: count(chunk.lights),
      Heights: `${count(chunk.bounds.min[1])} to ${count(chunk.bounds.max[1])} m`,
    });
    const y = Math.max(finest.bounds.max[1], 0) + CLEARANCE_METRES;
    show('#place-command', `sprawl view ${reachable(stats.net.stream)} --at ${x},${y},${z}`);
    show('#copy', 'Copy');
    find('#place').hidden = false;
  }

  function close() {
    find('#place').hidden = true;
    outline.remove();
  }

  map.leaflet.on('click', (/** @type {any} */ event) =>
    describe(Math.floor(event.latlng.lng), Math.floor(event.latlng.lat)).catch(close));
  find('#close-place').onclick = close;
  // Browsers offer the clipboard only on localhost or over HTTPS.
  find('#copy').hidden = !navigator.clipboard;
  find('#copy').onclick = () => navigator.clipboard.writeText(find('#place-command').innerText)
    .then(() => show('#copy', 'Copied'));
}
