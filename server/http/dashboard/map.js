// The world from above. Leaflet's longitude is X and its latitude Z, both in metres, and each of
// its tiles is one chunk.
import { find, show } from './page.js';

/** @typedef {{x: number, z: number, zoom: number}} View */

export const L = /** @type {any} */ (window).L;

// Half of their own size, so that the map is one level finer and streets show.
const TILE_PIXELS = 128;
export const WORLD_REACH = 2 ** 30;
const SPAWN_LEVEL = 3;
const RETRY_MS = 2000;
const PADDING_PIXELS = 120;
const FIT_LEVEL = 1;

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
      trackResize: false,
    });
    // The header may wrap as its figures arrive, with no change to the window.
    new ResizeObserver(() => this.refit()).observe(find('#map'));
    find('#map').style.setProperty('--tile', `${TILE_PIXELS}px`);
    L.tileLayer(`v1/chunks/{level}/{x}/{y}.png?world=${world.id}&version=${world.version}`, {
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

    this.zooming = false;
    /** @type {View | null} */
    this.destination = null;
    /** Called when the map comes to rest. */
    this.onRest = () => {};
    this.leaflet.on('zoomstart', () => { this.zooming = true; });
    this.leaflet.on('zoomend', () => { this.zooming = false; });
    this.leaflet.on('moveend', () =>
      this.destination ? this.show(this.destination) : this.onRest());
  }

  /** Leaflet alone would round the middle to a pixel. */
  refit() {
    const view = this.destination || this.view();
    this.leaflet.invalidateSize();
    this.show(view);
  }

  /** @param {number} level */
  chunkMetres(level) {
    return this.world.chunk_cells * 2 ** level;
  }

  /** The level of the tiles that show. */
  level() {
    return Math.max(this.world.max_level - this.leaflet.getZoom(), 0);
  }

  /** @returns {View} */
  view() {
    const { lng, lat } = this.leaflet.getCenter();
    return { x: lng, z: lat, zoom: this.leaflet.getZoom() };
  }

  /** @returns {View} */
  spawnView() {
    const [x, , z] = this.world.spawn;
    return { x, z, zoom: this.world.max_level - SPAWN_LEVEL };
  }

  /** @param {import('./api.js').Point[]} points @returns {View} */
  viewOf(points) {
    const bounds = L.latLngBounds(points.map(toLatLng));
    const { lng, lat } = bounds.getCenter();
    const zoom = this.leaflet.getBoundsZoom(bounds, false, [PADDING_PIXELS, PADDING_PIXELS]);
    return { x: lng, z: lat, zoom: Math.min(zoom, this.world.max_level - FIT_LEVEL) };
  }

  /**
   * Goes there with no animation, once any zoom has ended: Leaflet would undo it otherwise.
   * @param {View} view
   */
  show(view) {
    this.destination = this.zooming ? view : null;
    if (!this.zooming) this.leaflet.setView([view.z, view.x], view.zoom, { reset: true });
  }
}
