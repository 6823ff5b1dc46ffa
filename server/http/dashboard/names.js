// The names of cities, villages and landmarks on the map. A click on one jumps there.
import { json } from './api.js';
import { L, WORLD_REACH, toLatLng } from './map.js';

/** @typedef {import('./api.js').NamedPlace} NamedPlace */

// The world is asked for square by square, so that the server's cache serves every view.
const SQUARE_METRES = 32768;
const SQUARE_RADIUS = Math.ceil(SQUARE_METRES / Math.SQRT2);
const MOST_SQUARES = 512;
const RETRY_MS = 2000;
// In the order in which they claim room: the coarsest level that names each, and the one jumped to.
const KINDS = [
  { kind: 'city', shown: 9, jump: 3 },
  { kind: 'village', shown: 5, jump: 1 },
  { kind: 'landmark', shown: 3, jump: 0 },
];
const LETTER_PIXELS = 9;
const LINE_PIXELS = 24;

export class Names {
  /** @param {import('./map.js').WorldMap} map @param {import('./address.js').Address} address */
  constructor(map, address) {
    this.map = map;
    this.address = address;
    /** @type {Map<string, NamedPlace[]>} empty while a square is on its way */
    this.squares = new Map();
    /** @type {Map<NamedPlace, any>} */
    this.markers = new Map();
    map.leaflet.on('moveend', () => this.update());
    this.update();
  }

  /** @param {number} column @param {number} row @returns {NamedPlace[]} */
  square(column, row) {
    const key = `${column},${row}`;
    if (this.squares.has(key)) return this.squares.get(key) || [];

    this.squares.set(key, []);
    const [x, z] = [column, row].map(index => (index + 0.5) * SQUARE_METRES);
    /** @param {NamedPlace} place */
    const isInside = ({ at }) =>
      Math.floor(at[0] / SQUARE_METRES) === column && Math.floor(at[2] / SQUARE_METRES) === row;
    json(`v1/places?x=${x}&z=${z}&radius=${SQUARE_RADIUS}`).then(places => {
      this.squares.set(key, places.filter(isInside));
      this.update();
    }, () => setTimeout(() => {
      this.squares.delete(key);
      this.update();
    }, RETRY_MS));
    return [];
  }

  /** @returns {NamedPlace[]} */
  inView() {
    if (this.squares.size > MOST_SQUARES) this.squares.clear();
    const bounds = this.map.leaflet.getBounds();
    const [west, east, north, south] =
      [bounds.getWest(), bounds.getEast(), bounds.getSouth(), bounds.getNorth()].map(metres =>
        Math.floor(Math.min(Math.max(metres, -WORLD_REACH), WORLD_REACH - 1) / SQUARE_METRES));

    const places = [];
    for (let row = north; row <= south; row++)
      for (let column = west; column <= east; column++) places.push(...this.square(column, row));
    return places.filter(place => bounds.contains(toLatLng(place.at)));
  }

  /** @param {NamedPlace} place @param {number} level */
  addMarker(place, level) {
    const label = document.createElement('button');
    label.textContent = place.name;
    label.className = place.kind;
    L.DomEvent.disableClickPropagation(label);
    label.onclick = () => this.address.jump(
      { x: place.at[0], z: place.at[2], zoom: this.map.world.max_level - level });

    const icon = L.divIcon({ html: label, className: 'place-name', iconSize: [0, 0] });
    return L.marker(toLatLng(place.at), { icon, keyboard: false, zIndexOffset: -1000 })
      .addTo(this.map.leaflet);
  }

  update() {
    const places = this.inView();
    const old = this.markers;
    this.markers = new Map();
    /** @type {any[]} */
    const taken = [];
    for (const { kind, jump } of KINDS.filter(({ shown }) => this.map.level() <= shown)) {
      for (const place of places.filter(other => other.kind === kind)) {
        const middle = this.map.leaflet.project(toLatLng(place.at));
        const half = L.point(place.name.length * LETTER_PIXELS, LINE_PIXELS).divideBy(2);
        const room = L.bounds(middle.subtract(half), middle.add(half));
        if (taken.some(other => other.overlaps(room))) continue;
        taken.push(room);
        this.markers.set(place, old.get(place) || this.addMarker(place, jump));
      }
    }
    old.forEach((marker, place) => this.markers.has(place) || marker.remove());
  }
}
