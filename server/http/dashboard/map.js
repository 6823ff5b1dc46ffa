// The world from above. Leaflet's longitude is X and its latitude Z, both in metres, and each of
// its tiles is one chunk.
import { show } from './page.js';

export const L = /** @type {any} */ (window).L;

// Half of their own size, so that the map is one level finer and streets show.
const TILE_PIXELS = 128;
const WORLD_REACH = 2 ** 30;
const SPAWN_LEVEL = 3;
const RETRY_MS = 2000;

/** @param {import('./api.js').Point} point */
export const toLatLng = point => L.latLng(point[2], point[0]);

/**
 * A server that is busy or restarting would otherwise leave holes in the map.
 * @param {{tile: HTMLImageElement}} event
 */
function retry({ tile }) {
  const address = tile.getAttribute('src') || '';
  setTimeout(() => tile.isConnected && tile.setAttribute('src', address), RETRY_MS);
}

export class WorldMap {
  /** @param {import('./api.js').World} world */
  constructor(world) {
    this.world = world;
    const scale = TILE_PIXELS / this.chunkMetres(world.max_level);
    const bounds = [[-WORLD_REACH, -WORLD_REACH], [WORLD_REACH - 1, WORLD_REACH - 1]];
    const maxZoom = world.max_level + 2;
    this.leaflet = L.map('map', {
      crs: { ...L.CRS.Simple, transformation: new L.Transformation(scale, 0, scale, 0) },
      maxZoom,
      attributionControl: false,
    });
    L.tileLayer(`v1/chunks/{level}/{x}/{y}.png?world=${world.id}`, {
      level: (/** @type {{z: number}} */ tile) => world.max_level - tile.z,
      tileSize: TILE_PIXELS,
      maxNativeZoom: world.max_level,
      maxZoom,
      bounds,
    }).on('tileerror', retry).addTo(this.leaflet);
    L.control.scale({ imperial: false, position: 'bottomright' }).addTo(this.leaflet);

    this.leaflet.on('mousemove', (/** @type {any} */ event) =>
      show('#pointer', `x ${Math.floor(event.latlng.lng)}, z ${Math.floor(event.latlng.lat)}`));
    this.leaflet.on('mouseout', () => show('#pointer', ''));
    this.leaflet.on('moveend', () => this.writeAddress());
    window.addEventListener('hashchange', () => this.readAddress());
    this.readAddress();
  }

  /** @param {number} level */
  chunkMetres(level) {
    return this.world.chunk_cells * 2 ** level;
  }

  /** The level of the tiles that show. */
  level() {
    return Math.max(this.world.max_level - this.leaflet.getZoom(), 0);
  }

  showSpawn() {
    this.leaflet.setView(toLatLng(this.world.spawn), this.world.max_level - SPAWN_LEVEL);
  }

  /** The address ends in #X,Z,ZOOM, so that a view can be passed on. */
  readAddress() {
    const view = location.hash.slice(1).split(',').map(Number);
    if (view.length === 3 && view.every(value => Math.abs(value) <= WORLD_REACH))
      this.leaflet.setView([view[1], view[0]], view[2]);
    else
      this.showSpawn();
  }

  writeAddress() {
    const { lng, lat } = this.leaflet.getCenter();
    history.replaceState(null, '', `#${[lng, lat, this.leaflet.getZoom()].map(Math.round)}`);
  }
}
