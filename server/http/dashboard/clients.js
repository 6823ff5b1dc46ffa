// The clients, as arrows on the map and as rows of a table.
import { request } from './api.js';
import { L, toLatLng } from './map.js';
import { bytes, copyOfTemplate, count, find, seconds, show } from './page.js';

/** @typedef {import('./api.js').Client} Client */

const MOST_ROWS = 50;

export class Clients {
  /** @param {import('./map.js').WorldMap} map */
  constructor(map) {
    this.map = map.leaflet;
    /** @type {Map<string, {marker: any, row: HTMLElement}>} */
    this.shown = new Map();
  }

  /** @param {Client} client */
  add(client) {
    const icon = L.divIcon({ className: 'client-marker', html: '<div></div>', iconSize: [18, 18] });
    const marker = L.marker([0, 0], { icon, title: client.address, keyboard: false });
    const row = copyOfTemplate('#client');
    show('.link', client.address, row);
    find('.link', row).onclick = () =>
      this.map.hasLayer(marker) && this.map.panTo(marker.getLatLng());
    find('.remove', row).onclick = () =>
      request(`v1/clients/${client.id}`, 'DELETE').catch(() => 'it had left already');
    this.shown.set(client.id, { marker, row });
    return { marker, row };
  }

  /** @param {{total: number, clients: Client[]}} page @param {number} limit */
  update({ total, clients }, limit) {
    const present = new Set(clients.map(client => client.id));
    for (const [id, { marker, row }] of this.shown) {
      if (present.has(id)) continue;
      marker.remove();
      row.remove();
      this.shown.delete(id);
    }
    clients.forEach((client, index) => {
      const { marker, row } = this.shown.get(client.id) || this.add(client);
      if (client.position) {
        marker.setLatLng(toLatLng(client.position)).addTo(this.map);
        find('div', marker.getElement()).style.transform = `rotate(${client.yaw}deg)`;
      }
      if (index >= MOST_ROWS) return;
      show('td:nth-child(2)', `${seconds(client.connected_s)} ago`, row);
      show('td:nth-child(3)', bytes(client.bytes_sent), row);
      if (!row.isConnected) find('#client-rows').append(row);
    });
    find('#clients table').hidden = !total;
    show('#client-count', `${count(total)} of ${count(limit)}`);
    show('#client-note', !total ? 'Nobody is connected.' : total <= MOST_ROWS ? ''
      : `The first ${MOST_ROWS} are listed, and the first ${count(clients.length)} mapped.`);
  }

  showAll() {
    const places = [...this.shown.values()].filter(({ marker }) => this.map.hasLayer(marker))
      .map(({ marker }) => marker.getLatLng());
    if (places.length) this.map.fitBounds(places, { padding: [60, 60], maxZoom: 8 });
  }
}
