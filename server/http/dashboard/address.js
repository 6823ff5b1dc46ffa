// The page's address and history. The address ends in #X,Z,ZOOM&world=ID&pick=LEVEL,X,Z, so that a
// view can be passed on. Moving the map rewrites it, and a jump adds an entry that Back undoes.
import { WORLD_REACH } from './map.js';
import { notify } from './page.js';
import { keepToken } from './token.js';

/** @typedef {import('./map.js').View} View */

/** A link may end in token=TOKEN, which is taken out before anyone can copy or bookmark it. */
export function takeToken() {
  const match = /[#&]token=(.*)/.exec(location.hash);
  if (!match) return;
  history.replaceState(null, '',
    location.pathname + location.search + location.hash.slice(0, match.index));
  const field = new URLSearchParams(`token=${match[1].replace(/[&+]/g, encodeURIComponent)}`);
  keepToken(field.get('token') || '');
}

/** @param {string | null} text */
function threeNumbers(text) {
  const numbers = (text || '').split(',').map(Number);
  return numbers.length === 3 && numbers.every(number => Math.abs(number) <= WORLD_REACH)
    ? numbers : null;
}

export class Address {
  /** @param {import('./map.js').WorldMap} map @param {import('./place.js').Place} place */
  constructor(map, place) {
    this.map = map;
    this.place = place;
    map.onRest = place.onChange = () => this.write();
    window.addEventListener('popstate', () => this.read());
    this.read();
  }

  read() {
    const fields = new URLSearchParams(`view=${location.hash.slice(1)}`);
    const world = fields.get('world') || this.map.world.id;
    const isOurs = world === this.map.world.id;
    const [view, pick] = ['view', 'pick'].map(name => isOurs && threeNumbers(fields.get(name)));
    if (!isOurs) {
      notify(`The server has another world than this address was for (${world}), ` +
        'so the map starts at the new spawn.');
    }
    this.place.show(pick ? { level: pick[0], x: pick[1], z: pick[2] } : null);
    this.map.show(view ? { x: view[0], z: view[1], zoom: view[2] } : this.map.spawnView());
  }

  /** @param {View} view */
  fragment({ x, z, zoom }) {
    const inWorld = [x, z].map(metres => Math.min(Math.max(metres, -WORLD_REACH), WORLD_REACH));
    const pick = this.place.pick;
    return `#${[...inWorld, zoom].map(Math.round)}&world=${this.map.world.id}` +
      (pick ? `&pick=${[pick.level, pick.x, pick.z]}` : '');
  }

  write() {
    const fragment = this.fragment(this.map.view());
    if (fragment !== location.hash) history.replaceState(null, '', fragment);
  }

  /** @param {View} view */
  jump(view) {
    const fragment = this.fragment(view);
    if (fragment !== location.hash) history.pushState(null, '', fragment);
    this.map.show(view);
  }
}
