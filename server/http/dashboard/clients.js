// The clients, as arrows on the map and as rows of a table.
import { NOT_FOUND, request } from './api.js';
import { L, toLatLng } from './map.js';
import { bytes, copyOfTemplate, count, find, notify, seconds, show } from './page.js';

/** @typedef {import('./api.js').Client} Client */

const MOST_ROWS = 50;
// Rows keep their places for this long after the reader last reached for one, so that a click
// never lands on a client that has moved up.
const HOLD_MS = 5000;

/** One client's arrow and row. */
class Entry {
  /** @param {Client} client */
  constructor(client) {
    this.client = client;
    this.gone = false;
    const icon = L.divIcon({ className: 'client-marker', html: '<div></div>', iconSize: [18, 18] });
    this.marker = L.marker([0, 0], { icon, title: client.address, keyboard: false });
    this.row = copyOfTemplate('#client');
    show('.link', client.address, this.row);
    this.button = /** @type {HTMLButtonElement} */ (find('.remove', this.row));
    this.button.onclick = () => this.disconnect();
  }

  /** @param {Client} client @param {any} leaflet */
  update(client, leaflet) {
    this.client = client;
    if (client.position) {
      this.marker.setLatLng(toLatLng(client.position)).addTo(leaflet);
      find('div', this.marker.getElement()).style.transform = `rotate(${client.yaw}deg)`;
    }
    show('td:nth-child(2)', `${seconds(client.connected_s)} ago`, this.row);
    show('td:nth-child(3)', bytes(client.bytes_sent), this.row);
  }

  /** @param {boolean} found */
  mark(found) {
    this.row.classList.toggle('found', found);
    this.marker.unbindTooltip().setZIndexOffset(found ? 1000 : 0);
    const arrow = this.marker.getElement();
    if (arrow) arrow.classList.toggle('found', found);
    if (!found) return;
    // Leaflet would read a string as HTML.
    const label = document.createElement('span');
    label.textContent = this.client.address;
    this.marker.bindTooltip(label, { permanent: true, direction: 'top', offset: [0, -18] });
  }

  leave() {
    this.gone = true;
    this.mark(false);
    this.marker.remove();
    this.row.classList.add('gone');
    this.row.querySelectorAll('button').forEach(button => { button.disabled = true; });
    this.button.textContent = 'Gone';
  }

  disconnect() {
    this.button.disabled = true;
    request(`v1/clients/${this.client.id}`, 'DELETE').then(() => this.leave(), error => {
      const reason = error.status === NOT_FOUND ? 'it had left already' : error.message;
      notify(`Could not disconnect ${this.client.address}: ${reason}.`);
      this.button.disabled = this.gone;
    });
  }
}

export class Clients {
  /** @param {import('./map.js').WorldMap} map @param {import('./address.js').Address} address */
  constructor(map, address) {
    this.map = map;
    this.address = address;
    /** @type {Map<string, Entry>} */
    this.entries = new Map();
    this.heldUntil = 0;
    for (const type of ['pointermove', 'click', 'focusin']) {
      find('#client-rows').addEventListener(type,
        () => { this.heldUntil = performance.now() + HOLD_MS; });
    }
    find('#to-clients').onclick = () => this.showAll();
  }

  /** @param {Client} client */
  add(client) {
    const entry = new Entry(client);
    find('.link', entry.row).onclick = () => this.locate(entry);
    this.entries.set(client.id, entry);
    return entry;
  }

  /** @param {{total: number, clients: Client[]} | null} page  Null without the token. */
  update(page) {
    const { total, clients } = page || { total: 0, clients: [] };
    const present = new Set(clients.map(client => client.id));
    const held = page && performance.now() < this.heldUntil;
    for (const [id, entry] of this.entries) {
      if (present.has(id)) continue;
      entry.leave();
      if (held && entry.row.isConnected) continue;
      entry.row.remove();
      this.entries.delete(id);
    }

    const rows = find('#client-rows');
    clients.forEach((client, index) => {
      const entry = this.entries.get(client.id) || this.add(client);
      if (!entry.gone) entry.update(client, this.map.leaflet);
      if (index < MOST_ROWS && !entry.row.isConnected) rows.append(entry.row);
    });

    find('#clients table').hidden = !rows.children.length;
    find('#to-clients').hidden = !clients.some(client => client.position);
    show('#client-note', page && !total ? 'Nobody is connected.' : total <= MOST_ROWS ? ''
      : `The first ${MOST_ROWS} are listed, and the first ${count(clients.length)} mapped.`);
  }

  unmark() {
    this.entries.forEach(entry => entry.mark(false));
  }

  /** @param {Entry} entry */
  locate(entry) {
    const { position, address } = entry.client;
    if (!position) return notify(`${address} has not said where it is.`);
    this.address.jump({ ...this.map.view(), x: position[0], z: position[2] });
    this.unmark();
    entry.mark(true);
    find('#map').scrollIntoView({ block: 'nearest' });
  }

  showAll() {
    const points = [...this.entries.values()]
      .flatMap(({ gone, client }) => !gone && client.position ? [client.position] : []);
    if (points.length) this.address.jump(this.map.viewOf(points));
  }
}
