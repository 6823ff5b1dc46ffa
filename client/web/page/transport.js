// The two ways to a world, and what drives either on the client's behalf.
import {state} from './page.js';
import {lend} from './wasm.js';

/**
 * @typedef {{opened(): void, received(bytes: Uint8Array): void, closed(cause: string): void}} Ear
 * @typedef {{send(bytes: Uint8Array): void, close(): void}} Connection
 * @typedef {{name: string, clock(): number, connect(ear: Ear): Connection}} Route
 */

/**
 * To the server that gave the page, under whatever path and scheme.
 * @returns {Route}
 */
export function socketRoute() {
  const url = new URL('v1/stream', document.baseURI);
  url.protocol = url.protocol.replace('http', 'ws');
  return {
    name: url.host,
    clock: () => performance.now() / 1000,
    connect(ear) {
      const socket = new WebSocket(url);
      socket.binaryType = 'arraybuffer';
      socket.onopen = ear.opened;
      socket.onmessage = message => ear.received(new Uint8Array(message.data));
      socket.onclose = event => ear.closed(event.reason || 'its WebSocket closed');

      const close = () => {
        socket.onopen = socket.onmessage = socket.onclose = window.onpagehide = null;
        socket.close();
      };
      // A browser may keep a page that has been left, for its Back button. That needs no seat.
      window.onpagehide = () => {
        close();
        ear.closed('the page was left');
      };
      return {send: bytes => socket.send(bytes), close};
    },
  };
}

/**
 * To a world in a worker. Its clock stands still: nothing is lost, and a tab may be frozen.
 * @param {string} url of worker.js
 * @param {Uint8Array} code
 * @param {[string, string][]} options
 * @param {(message: string) => void} fail
 * @returns {Route}
 */
export function workerRoute(url, code, options, fail) {
  return {
    name: 'the private world',
    clock: () => 0,
    connect(ear) {
      const worker = new Worker(url);
      worker.postMessage({code, options});
      worker.onmessage = ({data}) => typeof data === 'string' ? fail(data) : ear.received(data);
      worker.onerror = event => fail(event.message || `cannot load ${url}`);
      queueMicrotask(ear.opened);
      return {send: bytes => worker.postMessage(bytes), close: () => worker.terminate()};
    },
  };
}

/**
 * Opens the client. Messages and a timer drive it, and not frames, so a hidden tab stays connected.
 * @param {Viewer} viewer
 * @param {Route} route
 * @returns {Transport & {drive(): void}} call `drive` at first, and whenever the camera has moved
 */
export function openTransport(viewer, route) {
  const client = lend(viewer, [route.name], viewer._web_open);
  /** @type {Connection | undefined} */
  let connection;
  let timer = 0, timerDeadline = NaN;

  const hangUp = () => connection && connection.close();

  // A hidden tab throttles a timer that a timer has set, so a message comes between them.
  const alarm = new MessageChannel();
  alarm.port1.onmessage = wake;
  const ring = () => alarm.port2.postMessage(null);

  function drive() {
    if (state() === 'failed') return hangUp();
    const now = route.clock();
    const deadline = viewer._web_drive_transport(client, now);
    if (deadline === timerDeadline) return;

    clearTimeout(timer);
    timerDeadline = deadline;
    if (deadline < Infinity) timer = window.setTimeout(ring, Math.ceil(1000 * (deadline - now)));
  }

  function wake() {
    timerDeadline = NaN;
    drive();
  }

  /** @type {Ear} */
  const ear = {
    opened() {
      viewer._sprawl_transport_opened(client, route.clock());
      drive();
    },
    received(bytes) {
      lend(viewer, [bytes], pointer =>
        viewer._sprawl_transport_received(client, pointer, bytes.length, route.clock()));
      drive();
    },
    closed(cause) {
      lend(viewer, [cause], text => viewer._sprawl_transport_closed(client, text, route.clock()));
      drive();
    },
  };

  return {
    drive,
    connect: () => connection = route.connect(ear),
    send: bytes => connection && connection.send(bytes),
    hangUp,
  };
}
