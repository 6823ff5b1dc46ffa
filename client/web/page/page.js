// The page's own parts: the curtain that shows progress or a failure, photos and the pointer.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export const canvas = /** @type {HTMLCanvasElement} */ (element('world'));
const nav = element('nav');

/** @typedef {'loading' | 'arriving' | 'ready' | 'paused' | 'failed'} State */

export const state = () => /** @type {State} */ (document.body.dataset.state);

/**
 * The style sheet shows what belongs to each state. A failure is the last.
 * @param {State} next
 * @param {string} [message] for the curtain
 */
export function enter(next, message) {
  if (state() === 'failed') return;
  if (state() !== next) document.body.dataset.state = next;
  if (message) element('message').textContent = message;
}

/** @param {unknown} cause */
export function fail(cause) {
  const text = cause instanceof Error ? cause.message : String(cause);
  enter('failed', `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.?$/, '.')}`);
  element('afresh').hidden = !location.hash;
  holdPointer(false);
}

/** @param {number} share from 0 to 1 */
export function showProgress(share) {
  element('progress').setAttribute('value', String(share));
}

/** @param {boolean} held */
export function holdPointer(held) {
  // A browser refuses for a moment after Esc. The viewer then finds the pointer free.
  if (held && canvas.requestPointerLock) Promise.resolve(canvas.requestPointerLock()).catch(log);
  else if (document.pointerLockElement) document.exitPointerLock();
}

/** @param {boolean} shown */
export function showTools(shown) {
  if (nav.hidden !== shown) return;
  if (nav.contains(document.activeElement)) canvas.focus();
  nav.hidden = !shown;
}

export function toggleFullscreen() {
  if (document.fullscreenElement) document.exitFullscreen().catch(log);
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(log);
}

/** @param {unknown} line */
export function log(line) {
  console.info('%s', `sprawl: ${line}`);
}

/** @type {Page['savePhoto']} */
export function savePhoto(rgb, width, height) {
  const image = new ImageData(width, height);
  const rgba = image.data.fill(255);
  for (let i = 0; i < rgb.length; i++) rgba[i + Math.floor(i / 3)] = rgb[i];

  const sheet = Object.assign(document.createElement('canvas'), {width, height});
  /** @type {CanvasRenderingContext2D} */ (sheet.getContext('2d')).putImageData(image, 0, 0);
  sheet.toBlob(png => {
    const link = /** @type {HTMLAnchorElement} */ (element('photo'));
    const moment = new Date().toLocaleString('sv').replace(/[-:]/g, '').replace(' ', '-');
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(/** @type {Blob} */ (png));
    link.download = `sprawl-${moment}.png`;
    link.click();
  });
}

/**
 * The clipboard's newer interface is not there on plain HTTP, which is what --lan serves.
 * @param {string} text
 * @returns {boolean} whether that worked
 */
export function copy(text) {
  /** @param {ClipboardEvent} event */
  const supply = event => {
    event.preventDefault();
    if (event.clipboardData) event.clipboardData.setData('text/plain', text);
  };
  // Safari copies only while something is selected.
  const selection = /** @type {Selection} */ (getSelection());
  const bait = Object.assign(document.createElement('span'), {textContent: text});
  selection.selectAllChildren(document.body.appendChild(bait));
  document.addEventListener('copy', supply);
  const done = document.execCommand('copy');
  document.removeEventListener('copy', supply);
  bait.remove();
  return done;
}
