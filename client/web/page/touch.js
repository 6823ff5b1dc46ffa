// Touch controls: a finger on the picture looks, two pinch for the wheel, and a stick moves.
import {canvas, element} from './page.js';

const TRAVEL_GAIN = 1.6; // a thumb has less room than a mouse
const STEPS_A_DOUBLING = 4;

export const isByTouch = () => document.body.classList.contains('touch');

/** @param {Viewer} viewer */
export function listenToTouch(viewer) {
  // A laptop may have both, so the controls follow whichever was used last.
  /** @param {boolean} shown */
  const show = shown => document.body.classList.toggle('touch', shown);
  show(matchMedia('(pointer: coarse)').matches);
  addEventListener('pointerdown', event => show(event.pointerType !== 'mouse'));
  canvas.addEventListener('keydown', () => show(false));

  listenToFingers(viewer);
  listenToStick(viewer);
}

/** @param {Viewer} viewer */
function listenToFingers(viewer) {
  /** @type {Map<number, PointerEvent>} where each finger last was */
  const fingers = new Map();
  const spread = () => {
    const [a, b] = fingers.values();
    return Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
  };

  canvas.addEventListener('pointerdown', event => {
    if (event.pointerType === 'mouse') return;
    event.preventDefault(); // or the browser would go on to act as a mouse
    canvas.focus(); // which puts away the seed's keyboard
    fingers.set(event.pointerId, event);
    viewer._web_finger(fingers.size === 1, event.clientX, event.clientY);
  });

  canvas.addEventListener('pointermove', event => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    const spreadBefore = fingers.size > 1 && spread();
    fingers.set(event.pointerId, event);

    const {clientX: x, clientY: y} = event;
    const right = x - last.clientX, down = y - last.clientY;
    if (spreadBefore) viewer._web_wheel(STEPS_A_DOUBLING * Math.log2(spread() / spreadBefore));
    else viewer._web_pointer(x, y, TRAVEL_GAIN * right, TRAVEL_GAIN * down);
  });

  /** @param {PointerEvent} event */
  const lift = event =>
    fingers.delete(event.pointerId) && viewer._web_finger(false, event.clientX, event.clientY);
  canvas.addEventListener('pointerup', lift);
  canvas.addEventListener('pointercancel', lift);
}

/** @param {Viewer} viewer */
function listenToStick(viewer) {
  const stick = element('stick'), knob = element('knob');

  /** @type {(x: number, y: number) => void} each from -1 to 1, to the right and down */
  function tilt(x, y) {
    viewer._web_stick(x, y);
    knob.style.transform = `translate(${70 * x}%, ${70 * y}%)`;
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!stick.hasPointerCapture(event.pointerId)) return;
    const box = stick.getBoundingClientRect(), radius = box.width / 2;
    const x = event.clientX - box.left - radius, y = event.clientY - box.top - radius;
    const reach = Math.max(Math.hypot(x, y), radius);
    tilt(x / reach, y / reach);
  }

  stick.addEventListener('pointerdown', event => {
    stick.setPointerCapture(event.pointerId);
    follow(event);
  });
  stick.addEventListener('pointermove', follow);
  stick.addEventListener('lostpointercapture', () => tilt(0, 0));
}
