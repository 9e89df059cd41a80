// What a pane can show.

import { Frame, Input } from '../../package/index.js';
import { addIcons, drawn, iconNames, loadBytes, loadSvg } from './art.js';

/** @typedef {Awaited<ReturnType<typeof import('../../package/index.js').load>>} Gesso */
/** @typedef {import('../../package/layout.js').Tree<import('../../package/ui.js').Keys>} Tree */
/**
 * @typedef {object} Scene
 * @property {number} layout The address of its C++ Layout.
 * @property {Input} input
 * @property {(width: number, height: number, scale: number, seconds: number) => Frame} frame
 * @property {() => void} destroy
 */

class UiScene {
  /** @param {Gesso} gesso */
  constructor(gesso) {
    this.ui = gesso.createUi();
    this.layout = this.ui.pointer;
    this.input = this.ui.input;
    addIcons(this.ui);
  }

  /** @type {Scene['frame']} */
  frame(width, height, scale, seconds) {
    this.ui.setScreen(width, height, scale);
    return this.ui.frame(seconds);
  }

  destroy() {
    this.ui.destroy();
  }
}

export class DocumentScene extends UiScene {
  /** @type {Tree} */
  #shown = { width: 'fill', height: 'fill' };

  /** Makes only the edits that lead from the last tree to this one, so that a frame shows what they cost. @param {Tree} tree */
  show(tree) {
    this.#update(this.ui.root, this.#shown, tree);
    this.#shown = tree;
  }

  /** @param {number[]} path The child's place at each level. */
  nodeAt(path) {
    return path.reduce((node, place) => this.ui.children(node)[place], this.ui.root);
  }

  /** @type {(node: number, old: Tree, wanted: Tree) => void} */
  #update(node, { children: before = [], ...old }, { children: after = [], ...keys }) {
    const { ui } = this;
    if (JSON.stringify(old) !== JSON.stringify(keys)) {
      ui.set(node, { ...Object.fromEntries(Object.keys(old).map((key) => [key, undefined])), ...keys });
    }
    const nodes = ui.children(node);
    // Children that end both lists alike are kept, so that adding or removing one leaves those after it alone.
    let kept = 0;
    const endsAlike = () => JSON.stringify(before.at(-1 - kept)) === JSON.stringify(after.at(-1 - kept));
    while (kept < Math.min(before.length, after.length) && endsAlike()) ++kept;
    for (let i = 0; i < Math.max(before.length, after.length) - kept; ++i) {
      if (i >= after.length - kept) ui.remove(nodes[i]);
      else if (i >= before.length - kept) ui.add(node, after[i], i);
      else this.#update(nodes[i], before[i], after[i]);
    }
  }
}

export class ListScene extends UiScene {
  /** @param {Gesso} gesso */
  constructor(gesso) {
    super(gesso);
    const { ui } = this;
    ui.set(ui.root, { color: '#171a23' });
    this.list = ui.addList(ui.root, {
      count: 1_000_000,
      rowSize: 52,
      gap: 6,
      create(cell) {
        ui.set(cell, { layout: 'row', align: 'center', gap: 12, padding: [0, 16, 0, 12], color: '#242938', radius: 8 });
        ui.add(cell, { width: 36, height: 36 });
        ui.add(cell, { width: 'fill' });
        ui.add(cell);
      },
      bind(cell, row) {
        const [icon, title, number] = ui.children(cell);
        const item = iconNames[(row * 7) % iconNames.length];
        const quality = ['Worn', 'Fine', 'Ancient', 'Cursed', 'Royal'][row % 5];
        ui.set(icon, { image: item });
        ui.set(title, { text: { value: `${quality} ${item.replace('-', ' ')}`, wrap: false } });
        ui.set(number, { text: { value: (row + 1).toLocaleString('en'), color: '#f0cc80', size: 14 } });
      },
    });
    ui.set(this.list.node, { padding: 12 });
  }
}

/** examples/inventory, which is C++ throughout. Resolves to a function that starts a game. @param {Gesso} gesso */
export async function loadGame({ wasm }) {
  const pictures = ['valley.svg', 'map.svg', 'icons.svg'].map(async (name) => [name, await loadSvg(name)]);
  const fonts = ['LiberationSerif-Bold.ttf', 'LiberationSans-Bold.ttf'].map(async (name) => [name, await loadBytes(name)]);
  const files = Object.fromEntries(await Promise.all([...pictures, ...fonts]));
  /** @type {Uint8Array | Uint8ClampedArray} */
  let ready;
  wasm.host.drawSvg = (/** @type {number} */ name, /** @type {number} */ width) => {
    const context = drawn(files[wasm.textAt(name)], width);
    return (ready = context.getImageData(0, 0, width, context.canvas.height).data).length;
  };
  wasm.host.openFont = (/** @type {number} */ name) => (ready = files[wasm.textAt(name)]).length;
  wasm.host.take = (/** @type {number} */ at) => wasm.u8.set(ready, at >>> 0);

  return () => {
    const game = wasm.call.game_create();
    wasm.rethrow();
    return /** @type {Scene} */ ({
      layout: wasm.call.game_layout(game),
      input: new Input(wasm, () => wasm.call.game_input(game)),
      frame: (width, height, _scale, seconds) => new Frame(wasm, wasm.call.game_frame(game, width, height, seconds)),
      destroy: () => wasm.call.game_destroy(game),
    });
  };
}
