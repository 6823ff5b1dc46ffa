// Keys, the mouse, and buttons on the page that stand for keys.
import {canvas, log, state} from './page.js';
import {lend} from './wasm.js';

const WHEEL_UNITS_A_STEP = [100, 3, 1]; // by deltaMode: pixels, lines, pages
// Safari locks the pointer, copies or goes fullscreen only while it handles the user's event.
const URGENT_KEYS = ['KeyM', 'KeyP', 'F11'];

/**
 * @param {Viewer} viewer
 * @param {() => void} actNow has the viewer act on its events, without waiting for a frame
 */
export function listenToKeys(viewer, actNow) {
  /** @type {Set<string>} */
  const held = new Set();

  /** @type {(code: string, down: boolean) => boolean} whether the viewer has a use for the key */
  function change(code, down) {
    const wasDown = held.delete(code);
    if (down) held.add(code);
    const isUsed = (down || wasDown) &&
      Boolean(lend(viewer, [code], text => viewer._web_key(text, down, wasDown)));
    if (down && !wasDown && URGENT_KEYS.includes(code)) actNow();
    return isUsed;
  }
  const releaseAll = () => [...held].forEach(code => change(code, false));

  /** @type {(name: string, code: string) => void} */
  const name = (name, code) => lend(viewer, [code, name.toUpperCase()], viewer._web_name_key);
  if (navigator.keyboard) navigator.keyboard.getLayoutMap().then(map => map.forEach(name), log);

  // Shortcuts stay the browser's, and Shift+Tab leads out of the picture to the buttons.
  addEventListener('keydown', event => {
    if (state() === 'failed' || state() === 'paused') return;
    if (document.activeElement === document.body) canvas.focus(); // as after a click on the curtain
    if (document.activeElement !== canvas) return;
    if (event.ctrlKey || event.altKey || event.metaKey) return releaseAll();
    if (event.shiftKey && event.code === 'Tab') return;
    if (!event.shiftKey && event.key.length === 1) name(event.key, event.code);
    if (change(event.code, true)) event.preventDefault();
  });
  canvas.addEventListener('keyup', event => change(event.code, false));
  canvas.addEventListener('blur', releaseAll);

  document.querySelectorAll('button').forEach(button => {
    const code = button.dataset.key;
    if (code) bindButton(button, down => change(code, down));
  });
}

/**
 * One that is marked `held` is down while it is pressed. Others wait for the click, which is what
 * lets a page go fullscreen or copy.
 * @param {HTMLButtonElement} button
 * @param {(down: boolean) => void} change
 */
function bindButton(button, change) {
  const held = button.classList.contains('held');
  button.addEventListener('mousedown', event => event.preventDefault()); // the keys keep working
  button.addEventListener('contextmenu', event => event.preventDefault());
  button.addEventListener('click', event => {
    const byPointer = event.detail > 0;
    if (byPointer) canvas.focus();
    if (!held || !byPointer) [true, false].forEach(change);
  });
  if (!held) return;

  button.addEventListener('pointerdown', event => {
    button.setPointerCapture(event.pointerId);
    change(true);
  });
  button.addEventListener('lostpointercapture', () => change(false));
}

/** @param {Viewer} viewer */
export function listenToMouse(viewer) {
  /** @type {Set<number>} */
  const held = new Set();

  /** @type {(button: number, down: boolean, at: MouseEvent) => void} */
  function change(button, down, at) {
    if (down) held.add(button);
    if (down || held.delete(button)) viewer._web_button(button, down, at.clientX, at.clientY);
  }

  // Mouse events, unlike pointer events, tell of each button, and follow a drag out of the window.
  canvas.addEventListener('mousedown', event => change(event.button, true, event));
  addEventListener('mouseup', event => change(event.button, false, event));
  addEventListener('mousemove', event => {
    // A menu, or another window, may have taken the release.
    if (!event.buttons) held.forEach(button => change(button, false, event));
    viewer._web_pointer(event.clientX, event.clientY, event.movementX, event.movementY);
  });

  canvas.addEventListener('contextmenu', event => event.preventDefault());
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    viewer._web_wheel(-event.deltaY / WHEEL_UNITS_A_STEP[event.deltaMode]);
  }, {passive: false});
}
