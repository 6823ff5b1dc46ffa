// Loads the viewer, joins it to the page and to a world, and gives it frames.
import createViewer from 'viewer-module';

import {fragmentOf, readAddress, writeAddress} from './address.js';
import {download, downloadAtLast, files, recall} from './files.js';
import {listenToKeys, listenToMouse} from './input.js';
import * as page from './page.js';
import {isByTouch, listenToTouch} from './touch.js';
import {openTransport, socketRoute, workerRoute} from './transport.js';
import {hasSimd, instantiate, lend} from './wasm.js';

/** @typedef {import('./address.js').Option} Option */

const NO_PICTURE = 0, WHOLE_VIEW = 2; // of enum web_progress
const ADDRESS_EVERY_MS = 500; // Safari throws at a page that changes it much more often
const FILE_OPTIONS = ['recipe', 'config'];

const {canvas} = page;
const isStatic = 'worker.js' in files;

/** @param {Option[]} world the options that make the present one */
function offerSeeds(world) {
  const form = page.element('worlds');
  const field = /** @type {HTMLInputElement} */ (page.element('seed'));
  const seed = new Map(world).get('seed');
  field.value = seed === undefined ? field.placeholder : seed;
  form.hidden = false;
  form.addEventListener('submit', event => {
    event.preventDefault();
    location.hash = fragmentOf([...new Map([...world, ['seed', field.value]])]);
  });
}

/**
 * @param {Viewer} viewer
 * @param {Option[]} world
 * @returns {Pick<Page, 'takeOption' | 'shareView'>}
 */
function keepAddress(viewer, world) {
  let options = world;
  function update() {
    options = [...world];
    viewer._web_describe_view();
    writeAddress(options);
  }
  setInterval(() => ['arriving', 'ready'].includes(page.state()) && update(), ADDRESS_EVERY_MS);

  return {
    takeOption: (name, value) => options.push([name, value]),
    shareView() {
      update();
      if (isByTouch() && 'share' in navigator) {
        navigator.share({url: location.href}).catch(page.log);
        return;
      }
      const copied = page.copy(location.href);
      const notice = copied ? 'The link to this view is copied' : 'The address bar holds this view';
      lend(viewer, [notice], viewer._web_notify);
    },
  };
}

/** The screen's pixels under the canvas. Only some browsers count them exactly. */
function measureCanvas() {
  let exact = [0, 0];
  const observer = new ResizeObserver(([{devicePixelContentBoxSize: boxes}]) => {
    if (boxes) exact = [boxes[0].inlineSize, boxes[0].blockSize];
  });
  observer.observe(canvas);
  return () => [canvas.clientWidth, canvas.clientHeight].map((length, axis) => {
    const pixels = length * devicePixelRatio;
    return Math.abs(exact[axis] - pixels) < devicePixelRatio ? exact[axis] : Math.round(pixels);
  });
}

/**
 * @param {Viewer} viewer
 * @param {() => void} afterFrame
 * @returns {(seconds: number) => boolean} what makes a frame, and says whether it had a picture
 */
function frameMaker(viewer, afterFrame) {
  let hasContext = true;
  canvas.addEventListener('webglcontextlost', event => {
    event.preventDefault(); // which asks for it back
    hasContext = false;
    viewer._web_context_lost();
    page.enter('paused', 'Waiting for the browser to restore the graphics…');
  });
  canvas.addEventListener('webglcontextrestored', () => {
    hasContext = true;
    viewer._web_context_restored();
  });

  const size = measureCanvas();
  return seconds => {
    if (!hasContext) return false;
    const [width, height] = size();
    const progress = viewer._web_frame(seconds, width, height, devicePixelRatio, isByTouch(),
      document.pointerLockElement === canvas);
    afterFrame();
    if (progress === NO_PICTURE) return false;
    page.enter(progress === WHOLE_VIEW || page.state() === 'ready' ? 'ready' : 'arriving');
    return true;
  };
}

/**
 * @param {(seconds: number) => boolean} makeFrame
 * @returns {Promise<void>} settled at the first picture
 */
function animate(makeFrame) {
  let last = NaN;
  return new Promise(pictured => requestAnimationFrame(function frame(now) {
    if (page.state() === 'failed') return;
    requestAnimationFrame(frame);
    const seconds = Math.max(now - last, 0) / 1000 || 0;
    last = now;
    if (makeFrame(seconds)) pictured();
  }));
}

/**
 * Extensions, and the apps that open links on phones, put scripts of their own into a page.
 * @param {ErrorEvent} event
 */
function failIfOurs({error, filename, message}) {
  const isTrap = error instanceof Error && error.name === 'RuntimeError';
  if (isTrap || filename.endsWith(files['main.js'].url)) page.fail(error || message);
}

/**
 * On a first visit, small textures make the first picture and the whole pack follows. A world's own
 * pack builds on the whole, though, and the stream would bring whatever the page lacked of that.
 * @returns {Promise<{bytes: Uint8Array, isWhole: boolean}>}
 */
async function firstPack() {
  const cached = await recall('built-in.pack');
  if (cached) return {bytes: cached, isWhole: true};

  const isWhole = !isStatic &&
    await fetch('v1/world').then(reply => reply.json()).then(world => world.own_pack, () => false);
  return {bytes: await download(isWhole ? 'built-in.pack' : 'first.pack'), isWhole};
}

async function main() {
  if (!hasSimd()) {
    throw new Error('Sprawl needs WebAssembly with SIMD, which this browser lacks: update it');
  }
  if (location.protocol === 'file:') {
    throw new Error('a browser runs this only from a web server, such as python3 -m http.server');
  }

  if (isStatic && readAddress().some(([name]) => FILE_OPTIONS.includes(name))) {
    throw new Error('this page cannot read files: choose a preset, or serve the recipe with ' +
      'sprawl-server --recipe and open its /play');
  }

  const [viewer, pack, worldCode] = await Promise.all([
    download('viewer-module.wasm').then(code => instantiate(createViewer, code)),
    firstPack(),
    isStatic && download('world-module.wasm'),
  ]);
  /** @param {Uint8Array} bytes */
  const usePack = bytes => lend(viewer, [bytes], at => viewer._web_use_pack(at, bytes.length));

  viewer.page = /** @type {Page} */ (/** @type {Partial<Page>} */ (page));
  if (!viewer._web_init()) return;
  const rest = readAddress().filter(option => !lend(viewer, option, viewer._web_set_option));
  const world = isStatic ? rest : [];
  if (isStatic) offerSeeds(world);
  if (page.state() === 'failed') return;

  const transport = openTransport(viewer,
    worldCode ? workerRoute(files['worker.js'].url, worldCode, world, page.fail) : socketRoute());
  viewer.page = {...page, ...transport, ...keepAddress(viewer, world)};
  transport.drive();
  usePack(pack.bytes);
  page.enter('loading', isStatic ? 'Making the world…' : 'Connecting…');

  const makeFrame = frameMaker(viewer, transport.drive);
  listenToKeys(viewer, () => makeFrame(0));
  listenToMouse(viewer);
  listenToTouch(viewer);
  canvas.focus();
  await animate(makeFrame);
  if (!pack.isWhole) usePack(await downloadAtLast('built-in.pack'));
}

addEventListener('hashchange', () => location.reload());
addEventListener('error', failIfOurs);
page.element('retry').addEventListener('click', () => location.reload());
page.element('fullscreen').hidden = !document.fullscreenEnabled;
main().catch(page.fail);
