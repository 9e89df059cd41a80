import { GessoError, load } from '../../package/index.js';
import { messageOf, one, place } from '../dom.js';
import { toFragment, unpack } from '../link.js';
import { addIcons } from './art.js';
import { Editor } from './editor.js';
import { addHandles } from './handles.js';
import { Pane } from './pane.js';
import { samples } from './samples.js';
import { DocumentScene, ListScene, loadGame } from './scenes.js';
import { flatten, keysAt, toJson } from './tree.js';

const gesso = await load(new URL('../../playground.wasm', import.meta.url));
const checker = gesso.createUi();
addIcons(checker);
const editor = new Editor(checker);
const options = /** @type {HTMLFormElement} */ (one('#options'));
const stage = one('#stage');

/** The first is batched by `fewest`, and the second, if any, by `ugui`. @type {Pane[]} */
let panes = [];
/** @type {ReturnType<typeof loadGame> | undefined} */
let game;

const say = (/** @type {string} */ message) => (one('#notice').textContent = message);
const documentScene = () => (panes[0]?.scene instanceof DocumentScene ? panes[0].scene : undefined);

/** @param {string} name */
function showTab(name) {
  /** @type {HTMLInputElement} */ (one(`[name=tab][value=${name}]`)).checked = true;
}

async function startPanes() {
  const name = options.scene.value;
  const startGame = name === 'game' ? await (game ??= loadGame(gesso)) : undefined;
  if (name !== options.scene.value) return;
  const start = startGame ?? (() => (name === 'list' ? new ListScene(gesso) : new DocumentScene(gesso)));
  const policies = /** @type {('fewest' | 'ugui')[]} */ (options.compare.checked ? ['fewest', 'ugui'] : ['fewest']);
  one('main').dataset.scene = name === 'list' || name === 'game' ? name : 'document';
  stage.classList.toggle('compared', options.compare.checked);
  stage.removeAttribute('style');
  for (const pane of panes.splice(0)) pane.destroy();
  try {
    panes = policies.map((policy) => new Pane(gesso, one(`#${policy}`), start(), policy));
  } catch (error) {
    say(`${messageOf(error)} The playground needs it to draw.`);
  }
  for (const pane of panes) pane.listenTo(panes.map(({ canvas }) => canvas));
  applyView();
  showDocument();
}

function applyView() {
  for (const pane of panes) {
    pane.setView(options.view.value);
    pane.showsRebuilds = options.rebuilds.checked;
  }
  one('#heat-key').hidden = options.view.value !== 'overdraw';
}

function showDocument() {
  if (one('#notice').textContent?.startsWith('This cannot be drawn')) say('');
  for (const pane of panes) {
    if (pane.scene instanceof DocumentScene) pane.scene.show(editor.root);
    pane.invalidate();
  }
}

/** Each node of the document with its rectangle, parents first. @param {DocumentScene} scene */
function placedNodes(scene) {
  const below = /** @type {(node: number) => number[]} */ ((node) => [node, ...scene.ui.children(node).flatMap(below)]);
  const nodes = below(scene.ui.root);
  return flatten(editor.root).map((each, i) => ({ ...each, ...scene.ui.absoluteRect(nodes[i]) }));
}

function followLayout() {
  const scene = documentScene();
  one('#screen-size').textContent = `${panes[0].canvas.clientWidth} × ${panes[0].canvas.clientHeight}`;
  if (!scene) return;
  const rect = scene.ui.absoluteRect(scene.nodeAt(editor.path));
  place(one('#selection'), rect);
  one('#selection').hidden = editor.path.length === 0;
  one('#rect').textContent = `${+rect.width.toFixed(1)} × ${+rect.height.toFixed(1)} at ${+rect.x.toFixed(1)}, ${+rect.y.toFixed(1)}`;
  const blanks = placedNodes(scene)
    .filter(({ keys }) => !(keys.children?.length || keys.color || keys.text || keys.image || keys.border))
    .map((node) => ({ ...node, name: node.keys.name ?? '' }));
  for (const pane of panes) pane.blanks = blanks;
}

async function openLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [shared, name] = [link.get('document'), link.get('scene')];
  options.scene.value = shared ? 'shared' : name;
  if (!options.scene.value || (options.scene.value === 'shared' && !shared)) options.scene.value = 'shop';
  say('');
  editor.open(toJson(samples[options.scene.value] ?? (shared ? {} : samples.shop)));
  try {
    if (shared && !editor.open(await unpack(shared))) showTab('document');
  } catch (error) {
    say(messageOf(error));
  }
  // A running game rebuilds something in every frame.
  options.rebuilds.checked = name !== 'game';
  await startPanes();
}

/** @type {(text: string, what: string) => Promise<void>} */
async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    say(`${what} is copied.`);
  } catch {
    say(`${what} could not be copied, since the browser refused.`);
  }
}

options.onsubmit = (event) => event.preventDefault();
options.onchange = ({ target }) => {
  if (target === options.scene) location.hash = `scene=${options.scene.value}`;
  else if (target === options.compare) void startPanes();
  else applyView();
};
addEventListener('hashchange', openLink);
editor.addEventListener('change', showDocument);
one('#copy').onclick = () => copy(one('#code').textContent ?? '', 'The code');
one('#share').onclick = async () => {
  if (documentScene()) history.replaceState(null, '', await toFragment(toJson(editor.root)));
  await copy(location.href, 'The link');
};
one('#row').oninput = ({ target }) => {
  const row = /** @type {HTMLInputElement} */ (target).valueAsNumber - 1;
  for (const { scene } of panes) if (scene instanceof ListScene) scene.list.scrollToRow(row);
};
one('#fewest .picture').onclick = ({ offsetX, offsetY }) => {
  const scene = documentScene();
  const holds = (/** @type {import('../../package/layout.js').Rect} */ { x, y, width, height }) =>
    offsetX >= x && offsetY >= y && offsetX < x + width && offsetY < y + height;
  if (scene) editor.select(placedNodes(scene).findLast(holds)?.path ?? []);
};

addHandles(
  one('#fewest .screen'),
  () => one('#fewest .screen').getBoundingClientRect(),
  (size) => Object.entries(size).forEach(([side, pixels]) => stage.style.setProperty(`--${side}`, `${pixels}px`)),
);
addHandles(
  one('#selection'),
  () => one('#selection').getBoundingClientRect(),
  (size) => {
    const now = one('#selection').getBoundingClientRect();
    const keys = keysAt(editor.root, editor.path) ?? {};
    // A percentage stays one. Any other unit becomes pixels.
    const resized = /** @type {['width' | 'height', number][]} */ (Object.entries(size)).map(([side, pixels]) => {
      const percent = String(keys[side]).endsWith('%') && (parseFloat(String(keys[side])) * pixels) / now[side];
      return [side, percent && Number.isFinite(percent) ? `${+percent.toFixed(1)}%` : pixels];
    });
    editor.edit((node) => Object.assign(node, Object.fromEntries(resized)));
  },
);

let lastTime = performance.now();
/** @param {number} time */
function step(time) {
  const seconds = Math.min(Math.max(time - lastTime, 0) / 1000, 0.1);
  lastTime = time;
  try {
    const [frame] = panes.map((pane) => pane.step(seconds, followLayout));
    if (frame?.changed) {
      for (const name of /** @type {const} */ (['laidOut', 'placed', 'meshed', 'batched'])) {
        one(`#work [data-stage=${name}]`).textContent = String(frame.work[name]);
      }
    }
  } catch (error) {
    // The renderer refuses some screens, such as one with a baked layer larger than any texture.
    const canGoOn = error instanceof GessoError;
    say(`${canGoOn ? 'This cannot be drawn' : 'The playground has stopped, so reload the page'}: ${messageOf(error)}`);
    if (!canGoOn) throw error;
  }
  requestAnimationFrame(step);
}

await openLink();
requestAnimationFrame(step);
