/** @typedef {import('./layout.js').Node} Node */
/**
 * The callbacks run inside frame(). They may edit their cell, but not the list.
 * @typedef {object} ListDef
 * @property {number} count
 * @property {(cell: Node, row: number) => void} bind Makes a cell show a row. It may have shown any other of its kind.
 * @property {(cell: Node, kind: number) => void} [create] Builds what a cell holds.
 * @property {(row: number) => number} [kindOf] Rows share cells only with rows of their kind.
 * @property {number} [rowSize] 32 unless given. For measured rows it is the estimate.
 * @property {number} [gap] Between rows, and between columns.
 * @property {boolean} [measured] Each row takes the size of its cell's content.
 * @property {boolean} [horizontal]
 * @property {boolean} [stickToEnd] Stays at the end as rows arrive, as a chat does.
 * @property {number} [columns] Makes a grid of this many.
 * @property {number} [minColumnWidth] Makes a grid of as many as fit.
 */

/** @type {Map<number, ListDef>} */
const defs = new Map();
let lastId = 0;

/** @type {Record<string, (list: number, first: number, second: number) => unknown>} */
const callbacks = {
  createCell: (list, cell, kind) => defs.get(list)?.create?.(cell, kind),
  bindCell: (list, cell, row) => defs.get(list)?.bind(cell, row),
  kindOfRow: (list, row) => defs.get(list)?.kindOf?.(row),
};

const allRows = 0xffffffff;
const alignments = ['start', 'center', 'end', 'nearest'];

/** A number that would wrap on its way to C++ is refused. @param {number} value */
function whole(value) {
  if (value >>> 0 !== value) throw new RangeError(`${value} is not a row number or a count.`);
  return value;
}

/** Change the data, then tell the list before the next frame. What is in view stays where it is. */
export class List {
  #wasm;
  #pointer;
  #id = ++lastId;
  #owned;

  /**
   * Use addList().
   * @param {import('./wasm.js').Wasm} wasm
   * @param {number} ui
   * @param {Node} parent
   * @param {ListDef} def
   * @param {Set<List>} owned The lists that go with the Ui.
   */
  constructor(wasm, ui, parent, def, owned) {
    const { count, rowSize = 32, gap = 0, measured, horizontal, stickToEnd, columns = 0, minColumnWidth = 0 } = def;
    const shape = [whole(count), rowSize, gap, !!measured, !!horizontal, !!stickToEnd, whole(columns), minColumnWidth];
    Object.assign(wasm.host, callbacks);
    defs.set(this.#id, def);
    this.#wasm = wasm;
    this.#pointer = wasm.call.list_create(ui, parent, this.#id, ...shape);
    this.#owned = owned.add(this);
    /** Its padding scrolls with the rows. @readonly @type {Node} */
    this.node = wasm.call.list_node(this.#pointer);
  }

  /**
   * @param {string} name
   * @param {(number | boolean)[]} values
   * @returns {number}
   */
  #call(name, ...values) {
    if (this.#pointer === 0) throw new Error('This list has been destroyed.');
    const result = this.#wasm.call[name](this.#pointer, ...values);
    this.#wasm.rethrow();
    return result;
  }

  get count() {
    return this.#call('list_count');
  }

  /** The point of the content that lies at the start of the view. */
  get offset() {
    return this.#call('list_offset');
  }

  /** @param {number} first */
  insert(first, count = 1) {
    return this.#call('list_insert', whole(first), whole(count)) !== 0;
  }

  /** @param {number} first */
  remove(first, count = 1) {
    return this.#call('list_remove', whole(first), whole(count)) !== 0;
  }

  /** Has those of these rows that have cells bound again. */
  refresh(first = 0, count = allRows) {
    this.#call('list_refresh', whole(first), whole(count));
  }

  /** After any change at all, such as a sort. @param {number} count */
  reload(count) {
    return this.#call('list_reload', whole(count)) !== 0;
  }

  /**
   * @param {number} row
   * @param {{align?: 'start' | 'center' | 'end' | 'nearest', smooth?: boolean}} how
   */
  scrollToRow(row, { align = 'start', smooth = false } = {}) {
    if (!alignments.includes(align)) throw new TypeError(`"align" must be one of ${alignments.join(', ')}.`);
    return this.#call('list_scroll_to_row', whole(row), alignments.indexOf(align), !!smooth) !== 0;
  }

  /** The row that is shown by the cell around a node, or -1. @param {Node} node */
  rowOf(node) {
    return this.#call('list_row_of', node);
  }

  /** Removes the list and its nodes. */
  destroy() {
    if (this.#pointer === 0) return;
    if (this.#wasm.depth > 0) throw new Error('A callback may not destroy a list.');
    this.#call('list_destroy');
    this.#pointer = 0;
    this.#owned.delete(this);
    defs.delete(this.#id);
  }
}
