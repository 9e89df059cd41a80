import { fields, sideKeys } from './style.js';
import { Wasm } from './wasm.js';

/** @typedef {import('./style.js').Style} Style */
/** A node's id. That of a removed node is harmless, and 0 is no node. @typedef {number} Node */
/** @typedef {{x: number, y: number, width: number, height: number}} Rect */
/**
 * A node's keys, and those of all below it: the `root` of a document.
 * @template Keys
 * @typedef {Keys & {children?: Tree<Keys>[]}} Tree
 */

const atEnd = 0xffffffff;

/**
 * Starts the module that only lays out.
 * @param {import('./wasm.js').Source} source
 */
export async function load(source = new URL('./layout.wasm', import.meta.url)) {
  const wasm = await Wasm.load(source);
  return { createLayout: () => /** @type {Layout} */ (new Layout(wasm, wasm.call.layout_create())) };
}

/**
 * A tree of nodes and their rectangles. Edit it at any time, then solve(), which redoes only what the edits touch.
 * @template {Style} [Keys=Style]
 */
export class Layout {
  /** @readonly @type {Node} */
  root = 2 ** 26;
  #pointer;
  #isBusy = false;
  /** @type {Map<Node, import('./style.js').Measure>} */
  #measures = new Map();

  /**
   * Use createLayout().
   * @param {Wasm} wasm
   * @param {number} pointer
   */
  constructor(wasm, pointer) {
    this.wasm = wasm;
    this.#pointer = pointer;
  }

  /** The address of the C++ object. */
  get pointer() {
    if (this.#pointer === 0) throw new Error('This layout has been destroyed.');
    return this.#pointer;
  }

  /** Frees the nodes, which the garbage collector cannot see. */
  destroy() {
    if (this.#isBusy) throw new Error('A callback may not destroy its own layout.');
    if (this.#pointer !== 0) this.free();
    this.#pointer = 0;
  }

  /**
   * Adds a child with all of its `children`, and returns it, or 0 if `parent` is gone. A wrong key or value throws,
   * and adds nothing.
   * @param {Node} parent
   * @param {Tree<Keys>} keys
   * @param {number} position Among its siblings. Without one, it is the last.
   * @returns {Node}
   */
  add(parent, keys = /** @type {Keys} */ ({}), position = atEnd) {
    const top = this.#addOne(parent, keys, position);
    if (keys.children === undefined) return top;
    try {
      const open = [{ node: top, children: keys.children }];
      for (const { node, children } of open) {
        for (const child of children) {
          const added = this.#addOne(node, child, atEnd);
          if (child.children) open.push({ node: added, children: child.children });
        }
      }
    } catch (error) {
      this.remove(top);
      throw error;
    }
    return top;
  }

  /**
   * Changes the keys that are given and keeps the rest. `undefined` restores a key's default. A wrong key or value
   * throws, and changes nothing.
   * @param {Node} node
   * @param {{[Key in keyof Keys]?: Keys[Key] | undefined}} keys
   * @returns {boolean} Whether the node exists.
   */
  set(node, keys) {
    if ('children' in keys) throw new TypeError('set() does not take "children". Use add() and remove().');
    const hasOthers = this.#draft(node, keys);
    const hasForeign = hasOthers && this.#checkOthers(node, keys);
    const exists = this.wasm.call.layout_set_style(this.pointer, node) !== 0;
    if (exists && hasOthers) this.setOthers(node, keys, hasForeign);
    return exists;
  }

  /** Removes the node and all below it. Fails for the root. @param {Node} node */
  remove(node) {
    const isRemoved = this.wasm.call.layout_remove(this.pointer, node) !== 0;
    this.prune(this.#measures);
    return isRemoved;
  }

  /**
   * Fails if `parent` is the node or lies below it.
   * @param {Node} node
   * @param {Node} parent
   */
  move(node, parent, position = atEnd) {
    return this.wasm.call.layout_move(this.pointer, node, parent, position) !== 0;
  }

  /**
   * What the root's Fill and Percentage refer to.
   * @param {number} width
   * @param {number} height
   */
  setViewport(width, height) {
    this.wasm.call.layout_set_viewport(this.pointer, width, height);
  }

  /** Rounds every edge to a whole pixel. 0 turns it off. @param {number} pixelsPerUnit */
  setPixelSnapping(pixelsPerUnit) {
    this.wasm.call.layout_set_snapping(this.pointer, pixelsPerUnit);
  }

  /**
   * Brings every rectangle up to date. Returns the nodes whose rectangles changed within their parents, parents first,
   * and for each its x, y, width and height.
   * @returns {{nodes: Float64Array, rects: Float32Array}}
   */
  solve() {
    const { wasm } = this;
    const nodes = this.solving(() => wasm.array(wasm.call.layout_solve(this.pointer), Float64Array).slice());
    return { nodes, rects: wasm.array(wasm.call.layout_changed_rects(), Float32Array, 4).slice() };
  }

  /** As of the last solve, from the parent's top left corner. @param {Node} node */
  rect(node) {
    return this.#rect(node, false);
  }

  /** From the root's top left corner. @param {Node} node */
  absoluteRect(node) {
    return this.#rect(node, true);
  }

  /** @param {Node} node */
  contains(node) {
    return this.wasm.call.layout_contains(this.pointer, node) !== 0;
  }

  /** @returns {number} */
  get nodeCount() {
    return this.wasm.call.layout_node_count(this.pointer);
  }

  /** @param {Node} node @returns {Node} */
  parent(node) {
    return this.wasm.call.layout_parent(this.pointer, node);
  }

  /** @param {Node} node @returns {Node[]} */
  children(node) {
    const children = [];
    for (let child; (child = this.wasm.call.layout_child(this.pointer, node, children.length)); ) children.push(child);
    return children;
  }

  /** @param {Node} node */
  name(node) {
    return this.wasm.text(this.wasm.call.layout_name(this.pointer, node));
  }

  /** The first node with this name, or 0. @param {string} name @returns {Node} */
  find(name) {
    return this.wasm.lend(name, (text, size) => this.wasm.call.layout_find(this.pointer, text, size));
  }

  /** @protected */
  free() {
    this.wasm.call.layout_destroy(this.pointer);
  }

  /**
   * Runs a call that may measure.
   * @protected
   * @template T
   * @param {() => T} run
   */
  solving(run) {
    if (this.#isBusy) throw new Error('A callback may not solve its own layout.');
    const { wasm } = this;
    const outer = wasm.host.measure;
    wasm.host.measure = (/** @type {Node} */ node, /** @type {number} */ maxWidth, /** @type {number} */ answer) => {
      const measure = /** @type {import('./style.js').Measure} */ (this.#measures.get(node));
      const { width, height, baseline = NaN } = measure(maxWidth);
      wasm.fresh().f32.set([width, height, baseline], answer >>> 2);
    };
    this.#isBusy = true;
    try {
      const result = run();
      wasm.rethrow();
      return result;
    } finally {
      this.#isBusy = false;
      wasm.host.measure = outer;
    }
  }

  /**
   * Drops removed nodes from a table, once they are most of it.
   * @protected
   * @param {Map<Node, unknown>} table
   */
  prune(table) {
    if (table.size <= 2 * this.nodeCount) return;
    for (const node of table.keys()) {
      if (!this.contains(node)) table.delete(node);
    }
  }

  /**
   * Throws unless setOthers() can take the keys that are not for layout.
   * @protected
   * @param {Node} _node 0 for a new one.
   * @param {Record<string, unknown>} keys
   */
  checkForeign(_node, keys) {
    throw new TypeError(`"${Object.keys(keys)[0]}" is not a layout key.`);
  }

  /**
   * Sets the keys that lie outside the C++ Style.
   * @protected
   * @param {Node} node
   * @param {Style} keys
   * @param {boolean} _hasForeign Whether checkForeign() has just passed some of them.
   */
  setOthers(node, keys, _hasForeign) {
    const { wasm, pointer } = this;
    if ('name' in keys) wasm.lend(keys.name ?? '', (...text) => wasm.call.layout_set_name(pointer, node, ...text));
    for (const key of /** @type {const} */ (['columns', 'rows'])) {
      if (!(key in keys)) continue;
      wasm.lend(keys[key] ?? '', (...text) => wasm.call.layout_set_tracks(pointer, node, key === 'columns', ...text));
    }
    if ('measure' in keys) {
      if (keys.measure) this.#measures.set(node, keys.measure);
      wasm.call.layout_set_measured(pointer, node, keys.measure !== undefined);
    }
  }

  /**
   * @param {Node} parent
   * @param {Keys} keys
   * @param {number} position
   * @returns {Node}
   */
  #addOne(parent, keys, position) {
    const hasOthers = this.#draft(0, keys);
    const hasForeign = hasOthers && this.#checkOthers(0, keys);
    const node = this.wasm.call.layout_add(this.#pointer, parent, position);
    if (hasOthers && node !== 0) this.setOthers(node, keys, hasForeign);
    return node;
  }

  /**
   * Writes the keys of the C++ Style over the style of `node`. Says whether there are others.
   * @param {Node} node
   * @param {any} keys
   */
  #draft(node, keys) {
    const { wasm } = this;
    const style = wasm.call.layout_draft(this.pointer, node) >>> 0;
    wasm.fresh();
    let hasOthers = false;
    for (const key in keys) {
      const field = fields.get(key);
      if (field === undefined) {
        hasOthers ||= key !== 'children';
      } else if (!field.write(wasm, style, keys[key] ?? field.fallback)) {
        throw new TypeError(`"${key}" must be ${field.wants}, not ${JSON.stringify(keys[key])}.`);
      }
    }
    return hasOthers;
  }

  /**
   * Says whether some are not for layout.
   * @param {Node} node
   * @param {Record<string, any>} keys
   */
  #checkOthers(node, keys) {
    const { wasm } = this;
    for (const [key, type] of sideKeys) {
      const value = keys[key];
      if (value === undefined) continue;
      if (typeof value !== type) throw new TypeError(`"${key}" must be of type ${type}, not ${typeof value}.`);
      const isTracks = key === 'columns' || key === 'rows';
      const fault = isTracks && wasm.lend(value, (...text) => wasm.text(wasm.call.layout_track_error(...text)));
      if (fault) throw new TypeError(`"${key}" is not a track list: ${fault}`);
    }
    const foreign = Object.entries(keys).filter(([key]) => !fields.has(key) && !sideKeys.has(key));
    if (foreign.length > 0) this.checkForeign(node, Object.fromEntries(foreign));
    return foreign.length > 0;
  }

  /**
   * @param {Node} node
   * @param {boolean} fromRoot
   * @returns {Rect}
   */
  #rect(node, fromRoot) {
    const at = this.wasm.call.layout_rect(this.pointer, node, fromRoot) >>> 2;
    const { f32 } = this.wasm.fresh();
    return { x: f32[at], y: f32[at + 1], width: f32[at + 2], height: f32[at + 3] };
  }
}
