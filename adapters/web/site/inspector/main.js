import { make, messageOf, one } from '../dom.js';
import { listChosen, listDrop, listExample } from './files.js';

/** @typedef {import('./files.js').Dropped} Dropped */

const save = /** @type {HTMLAnchorElement} */ (one('#save'));
const screenSize = /** @type {HTMLSelectElement} */ (one('#screen'));
const progress = /** @type {HTMLProgressElement} */ (one('progress'));
const say = (/** @type {string} */ message) => (one('#status').textContent = message);

/** @type {Dropped[]} */
let files = [];
/** @type {Worker | undefined} */
let worker;

/** @param {Dropped[] | Promise<Dropped[]>} listing */
async function check(listing) {
  try {
    files = await listing;
  } catch (error) {
    say(`The files could not be listed. ${messageOf(error)}`);
    return;
  }
  worker?.terminate();
  document.querySelector('#report')?.remove();
  save.hidden = progress.hidden = true;
  // Loose sprites and .meta files serve the screens that came with them.
  const tops = files.map(({ path }) => /^\/[^/]*\/?/.exec(path)?.[0] ?? '');
  const paths = [...new Set(tops)].filter((path) => /(\/|\.prefab|\.unity|\.json)$/i.test(path));
  if (paths.length === 0) {
    say('There is nothing to check in that. Drop a folder, a .prefab, a .unity scene or a Gesso document.');
    return;
  }

  say('Checking…');
  progress.hidden = false;
  progress.removeAttribute('value');
  worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  worker.onerror = () => finish('The checker could not be started.');
  worker.onmessage = ({ data: { done, total, html, fault } }) => {
    if (total) {
      progress.value = done / total;
    } else if (fault) {
      finish(`The checker stopped (${fault}). A tab has less memory than the gesso command: try a smaller folder.`);
    } else {
      URL.revokeObjectURL(save.href);
      save.href = URL.createObjectURL(new Blob([html], { type: 'text/html' }));
      one('main').append(make('iframe', { id: 'report', title: 'Report', sandbox: 'allow-scripts', srcdoc: html }));
      save.hidden = false;
      finish('');
    }
  };
  worker.postMessage({ files, paths, screen: screenSize.value });
}

/** @param {string} message */
function finish(message) {
  worker?.terminate();
  progress.hidden = true;
  say(message);
}

for (const name of ['folder', 'files']) {
  const input = /** @type {HTMLInputElement} */ (one(`#${name}`));
  one(`#choose-${name}`).onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) void check(listChosen(input.files));
    input.value = ''; // So that the same choice can be made again after an edit.
  };
}
one('#example').onclick = () => check(listExample());
screenSize.onchange = () => files.length > 0 && check(files);

addEventListener('dragover', (event) => {
  event.preventDefault();
  document.body.classList.add('dragging');
});
addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || document.body.classList.remove('dragging'));
addEventListener('drop', (event) => {
  event.preventDefault();
  document.body.classList.remove('dragging');
  if (event.dataTransfer) void check(listDrop(event.dataTransfer, (count) => say(`Listing ${count} files…`)));
});
