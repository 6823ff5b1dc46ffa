// A picked place: the chunk there, and the link and the command that fly to it.
import { json } from './api.js';
import { L, WORLD_REACH } from './map.js';
import { bytes, count, find, microseconds, notify, show, showFacts } from './page.js';

/** @typedef {{level: number, x: number, z: number}} Pick  A level of chunks, and whole metres. */

const CLEARANCE_METRES = 30;
const LOOK = [0, -20]; // yaw and pitch: up the map, and a little down
// The client keeps its camera back from the world's edge: see client/app/cameras/space.h.
const CAMERA_REACH = 1070000000;

/**
 * A stream that listens on every address is at the one that this page came from.
 * @param {string} stream
 */
const reachable = stream => stream.replace(/^(0\.0\.0\.0|\[::\])/, location.hostname);

/** @param {import('./api.js').Chunk} chunk */
const showChunk = chunk => showFacts('#place-facts', {
  Size: bytes(chunk.bytes),
  Quads: count(chunk.quads),
  'Made in': microseconds(chunk.generate_us),
  Hash: chunk.hash,
  Buildings: count(chunk.buildings),
  Props: count(chunk.props),
  Lights: count(chunk.lights),
  Heights: `${count(chunk.bounds.min[1])} to ${count(chunk.bounds.max[1])} m`,
});

/** @param {string} stream @param {import('./api.js').Point} at */
function showWaysThere(stream, at) {
  const inReach = at.every(metres => Math.abs(metres) <= CAMERA_REACH);
  show('#place-command', inReach ? `sprawl view ${reachable(stream)} --at ${at}` : '');
  show('#place-beyond', inReach ? '' : 'This is too near the edge of the world to fly to: ' +
    `the viewer stays within ${count(CAMERA_REACH)} m of the origin.`);
  show('#copy', 'Copy');
  find('#fly').setAttribute('href', `play#at=${at}&look=${LOOK}`);
  find('.command').hidden = !inReach;
}

export class Place {
  /** @param {import('./map.js').WorldMap} map */
  constructor(map) {
    this.map = map;
    /** @type {Pick | null} */
    this.pick = null;
    /** Called when the reader picks a place or closes it. */
    this.onChange = () => {};
    this.outline = L.rectangle([[0, 0], [0, 0]],
      { color: '#fff', weight: 2, fillOpacity: 0.08, interactive: false });

    map.leaflet.on('click', (/** @type {any} */ event) => this.pickAt(event.latlng));
    find('#map').addEventListener('keydown', event => {
      if (event.target !== event.currentTarget || !['Enter', ' '].includes(event.key)) return;
      event.preventDefault();
      this.pickAt(map.leaflet.getCenter());
    });
    find('#close-place').onclick = () => this.close();
    // Browsers offer the clipboard only on localhost or over HTTPS.
    find('#copy').hidden = !navigator.clipboard;
    find('#copy').onclick = () => navigator.clipboard.writeText(find('#place-command').innerText)
      .then(() => show('#copy', 'Copied'), () => notify('The browser refused to copy.'));
  }

  /** @param {{lng: number, lat: number}} point */
  pickAt({ lng, lat }) {
    const [x, z] = [lng, lat].map(Math.floor);
    if (Math.min(x, z) < -WORLD_REACH || Math.max(x, z) >= WORLD_REACH)
      return notify(`Nothing is there: the world ends ${count(WORLD_REACH)} m from 0.`);
    this.show({ level: this.map.level(), x, z });
    this.onChange();
  }

  close() {
    if (find('#place').contains(document.activeElement)) find('#map').focus();
    this.show(null);
    this.onChange();
  }

  /** @param {Pick | null} pick */
  show(pick) {
    this.pick = pick;
    if (!pick) {
      find('#place').hidden = true;
      this.outline.remove();
      return;
    }
    this.describe(pick).catch(error => {
      if (pick !== this.pick) return;
      this.close();
      notify(`Could not look at that place: ${error.message}.`);
    });
  }

  /**
   * The height of all that stands near, or of the sea. A tower may reach out of its own chunk.
   * @param {number} x @param {number} z
   */
  async skyline(x, z) {
    const side = this.map.chunkMetres(0);
    const around = (/** @type {number} */ metres) => [metres - side, metres, metres + side]
      .filter(near => -WORLD_REACH <= near && near < WORLD_REACH)
      .map(near => Math.floor(near / side));
    /** @type {import('./api.js').Chunk[]} */
    const chunks = await Promise.all(around(x).flatMap(column =>
      around(z).map(row => json(`v1/stats/chunks/0/${column}/${row}`))));
    return Math.max(0, ...chunks.map(chunk => chunk.bounds.max[1]));
  }

  /** @param {Pick} pick */
  async describe(pick) {
    const { level, x, z } = pick;
    const side = this.map.chunkMetres(level);
    const [column, row] = [x, z].map(metres => Math.floor(metres / side));
    /** @type {import('./api.js').Chunk} */
    const chunk = await json(`v1/stats/chunks/${level}/${column}/${row}`);
    /** @type {[number, import('./api.js').Place, import('./api.js').Stats]} */
    const [skyline, place, stats] = await Promise.all([
      this.skyline(x, z),
      json(`v1/locate?x=${x}&z=${z}`),
      json('v1/stats'),
    ]);
    if (pick !== this.pick) return;

    this.outline.setBounds([[row * side, column * side], [(row + 1) * side, (column + 1) * side]]);
    this.outline.addTo(this.map.leaflet);
    show('#place-title', `Chunk ${level}/${column}/${row}`);
    show('#place-where', `${place.biome} at x ${x}, z ${z}; the ground is at y ${place.ground_y}`);
    showChunk(chunk);
    showWaysThere(stats.net.stream, [x, skyline + CLEARANCE_METRES, z]);
    find('#place').hidden = false;
  }
}
