// The address holds the view, and on the static site the world: #seed=demo&at=0,50,0&walk

/** @typedef {[name: string, value: string]} Option */

let ours = location.hash;

/** @returns {Option[]} */
export function readAddress() {
  // A plus sign is itself: only forms write it for a space.
  return [...new URLSearchParams(location.hash.slice(1).replace(/\+/g, '%2B'))];
}

/** @param {Option[]} options */
export function fragmentOf(options) {
  /** @param {string} text */
  const escape = text => encodeURIComponent(text).replace(/%2C/g, ',').replace(/%3A/g, ':');
  const parts = options.map(([name, value]) => escape(name) + (value && `=${escape(value)}`));
  return `#${parts.join('&')}`;
}

/**
 * An address that the user has changed stands, since the page is about to load it.
 * @param {Option[]} options
 */
export function writeAddress(options) {
  const fragment = fragmentOf(options);
  if (location.hash !== ours || fragment === ours) return;
  history.replaceState(null, '', fragment);
  ours = location.hash;
}
