import { Frame } from './frame.js';
import { documentOf } from './graphics.js';
import { Input } from './input.js';
import { Layout } from './layout.js';
import { List } from './list.js';

/** @typedef {import('./layout.js').Node} Node */
/** @typedef {import('./style.js').Style & import('./graphics.js').Graphics} Keys */

/**
 * A Layout that draws. Edit it at any time, then ask for a frame(), which redoes only what the edits touch.
 * @extends {Layout<Keys>}
 */
export class Ui extends Layout {
  #web;
  /** What each node was given, so that set() can keep the rest. @type {Map<Node, object>} */
  #graphics = new Map();
  /** The keys of the C++ draft, between checkForeign() and setOthers(). @type {object | undefined} */
  #drafted;
  /** @type {Set<List>} */
  #lists = new Set();

  /** Use createUi(). @param {import('./wasm.js').Wasm} wasm */
  constructor(wasm) {
    const web = wasm.call.ui_create();
    super(wasm, wasm.call.ui_layout(web));
    this.#web = web;
    this.input = new Input(wasm, () => wasm.call.ui_input(this.#live));
  }

  get #live() {
    return this.pointer && this.#web;
  }

  /**
   * In pixels, at `scale` pixels a unit. The root fills it.
   * @param {number} width
   * @param {number} height
   */
  setScreen(width, height, scale = 1) {
    if (!this.wasm.call.ui_set_screen(this.#live, width, height, scale)) {
      throw new RangeError('A screen needs a size of 0 or more, and a scale above 0.');
    }
  }

  /**
   * Copies a picture to the atlas, for `image` keys to name.
   * @param {string} name
   * @param {{width: number, height: number, data: ArrayBufferView}} image RGBA rows from the top, as in an ImageData.
   */
  addImage(name, { width, height, data }) {
    const { wasm } = this;
    const isAdded = wasm.lend(name, (...text) =>
      wasm.lend(data, (...texels) => wasm.call.ui_add_image(this.#live, ...text, ...texels, width, height)),
    );
    if (!isAdded) throw new RangeError('An image needs sides from 1 to 8192, and four bytes for each texel.');
  }

  /**
   * Adds a TrueType or OpenType font, for the `font` key of text to name.
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  addFont(name, bytes) {
    const { wasm } = this;
    wasm.lend(name, (...text) =>
      wasm.lend(bytes, (...file) => wasm.check(wasm.call.ui_add_font(this.#live, ...text, ...file))),
    );
  }

  /**
   * Adds a list or grid of any length, which has nodes only for the rows in view. It fills its parent.
   * @param {Node} parent
   * @param {import('./list.js').ListDef} def
   */
  addList(parent, def) {
    const list = new List(this.wasm, this.#live, parent, def, this.#lists);
    this.wasm.rethrow();
    return list;
  }

  /** Throws a GessoError with the line of the first fault, unless the text is a valid document. @param {string} json */
  checkDocument(json) {
    const { wasm } = this;
    wasm.lend(json, (...text) => wasm.check(wasm.call.ui_read_draft(this.#live, ...text)));
  }

  /** Moves scrolling on by `seconds`, solves the layout and brings the draw list up to date. */
  frame(seconds = 0) {
    return this.solving(() => new Frame(this.wasm, this.wasm.call.ui_frame(this.#live, seconds)));
  }

  /**
   * The topmost node with a `hit` key that held this pixel in the last frame, or 0.
   * @param {number} x
   * @param {number} y
   * @returns {Node}
   */
  hit(x, y) {
    return this.wasm.call.ui_hit(this.#live, x, y);
  }

  /** @protected */
  free() {
    for (const list of this.#lists) list.destroy();
    this.wasm.call.ui_destroy(this.#web);
  }

  /**
   * @protected
   * @param {Node} node
   * @param {object} keys
   */
  checkForeign(node, keys) {
    const merged = { ...this.#graphics.get(node), ...keys };
    this.checkDocument(JSON.stringify(documentOf(merged)));
    this.#drafted = structuredClone(merged);
  }

  /**
   * @protected
   * @param {Node} node
   * @param {Keys} keys
   * @param {boolean} hasForeign
   */
  setOthers(node, keys, hasForeign) {
    super.setOthers(node, keys, hasForeign);
    if (!hasForeign) return;
    this.wasm.call.ui_apply_draft(this.#web, node);
    this.#graphics.set(node, this.#drafted ?? {});
    this.prune(this.#graphics);
  }
}
