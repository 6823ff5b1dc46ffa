// The admin token, which is kept for this tab alone, and the form that asks for it.
import { closeNotice, find, notify, show } from './page.js';

const TOKEN_CHARACTERS = /^[!-~]+$/;
const input = /** @type {HTMLInputElement} */ (find('#token'));

export const token = () => sessionStorage.getItem('token');

/** @param {boolean} refused */
function showForm(refused) {
  find('#sign-in').hidden = Boolean(token());
  input.setAttribute('aria-invalid', String(refused));
  show('#refusal', refused ? 'Wrong token: the server refused it.' : '');
}

/**
 * An answer may come after the reader has given another token, which then stays.
 * @param {string} wrong
 */
export function refuseToken(wrong) {
  if (wrong !== token()) return;
  sessionStorage.removeItem('token');
  showForm(true);
  notify('The server refused that token. It makes a new one at each start, unless one is set.');
  input.focus();
}

/** @param {string} text */
export function keepToken(text) {
  sessionStorage.setItem('token', text);
  showForm(false);
  closeNotice();
  if (!TOKEN_CHARACTERS.test(text)) refuseToken(text);
}

find('#sign-in').onsubmit = event => {
  event.preventDefault();
  keepToken(input.value.trim());
  input.value = '';
};
showForm(false);
