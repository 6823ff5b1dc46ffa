// Finding elements, and writing numbers for people. Text only ever goes in through textContent.

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement} */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/** @param {string} selector @param {string} text @param {ParentNode} within */
export function show(selector, text, within = document) {
  const element = find(selector, within);
  // Writing the same text again would drop the reader's selection.
  if (element.textContent !== text) element.textContent = text;
}

const MOST_MESSAGES = 3;

/**
 * Shows a message, below the last few, until the reader closes them.
 * @param {string} text
 */
export function notify(text) {
  const message = document.createElement('p');
  message.textContent = text;
  const others = Array.from(find('#messages').children).filter(old => old.textContent !== text);
  find('#messages').replaceChildren(...[...others, message].slice(-MOST_MESSAGES));
  find('#notice').hidden = false;
}

export function closeNotice() {
  find('#messages').replaceChildren();
  find('#notice').hidden = true;
}

/** @param {string} selector @param {Record<string, string>} facts */
export function showFacts(selector, facts) {
  const list = find(selector);
  Object.entries(facts).forEach(([name, value], i) => {
    const pair = list.children[i] || list.appendChild(copyOfTemplate('#fact'));
    show('dt', name, pair);
    show('dd', value, pair);
  });
}

/** @param {string} selector */
export function copyOfTemplate(selector) {
  const template = /** @type {HTMLTemplateElement} */ (find(selector));
  return /** @type {HTMLElement} */ (find('*', template.content).cloneNode(true));
}

/** @param {number} value */
export const count = value => Math.round(value).toLocaleString('en');

/** @param {number} value @param {number} step @param {string[]} units */
function scaled(value, step, units) {
  let unit = 0;
  for (; value >= step && unit < units.length - 1; unit++) value /= step;
  return `${value.toFixed(unit > 0 && value < 100 ? 1 : 0)} ${units[unit]}`;
}

/** @param {number} value */
export const bytes = value => scaled(value, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB']);

/** @param {number} value */
export const microseconds = value => scaled(value, 1000, ['µs', 'ms', 's']);

/** @param {number} value */
export const seconds = value =>
  value < 86400 ? scaled(value, 60, ['s', 'min', 'h']) : `${(value / 86400).toFixed(1)} days`;
