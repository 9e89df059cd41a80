/**
 * @typedef {object} Draw
 * @property {number} firstIndex
 * @property {number} indexCount
 * @property {number} material
 * @property {number} batch
 * @property {{reference: number, readMask: number, writeMask: number}} stencil
 * @property {boolean} writeColor
 * @property {boolean} discardClear
 * @property {number[]} textures
 */
/**
 * An array that a renderer mirrors, as 32-bit words, with the first item and count of each range that changed.
 * @typedef {{words: Uint32Array, wordsPerItem: number, changed: Uint32Array}} Table
 */

/**
 * One frame's draw list, which gesso/draw_list.hpp defines. It is valid until the Ui's next frame. Its typed arrays
 * are views of the module's memory, so use them before the next call into Gesso.
 */
export class Frame {
  #wasm;

  /**
   * Use a Ui's frame().
   * @param {import('./wasm.js').Wasm} wasm
   * @param {number} pointer
   */
  constructor(wasm, pointer) {
    this.#wasm = wasm;
    /** The address of the C++ object. */
    this.pointer = pointer >>> 0;
    const { u8, u32 } = wasm.fresh();
    /** If not, the list is the last frame's. */
    this.changed = u8[this.pointer + 120] !== 0;
    const [laidOut, placed, meshed, judged, batched] = [0, 4, 8, 12, 16].map((at) => u32[(pointer >>> 2) + 32 + at]);
    /** How many things each stage worked on. */
    this.work = { laidOut, placed, meshed, judged, batched };
  }

  get tables() {
    /** @type {(index: number, wordsPerItem: number) => Table} */
    const table = (index, wordsPerItem) => ({
      words: this.#wasm.array(this.pointer + index * 16, Uint32Array, wordsPerItem),
      wordsPerItem,
      changed: this.#wasm.array(this.pointer + index * 16 + 8, Uint32Array, 2),
    });
    return {
      vertices: table(0, 6),
      indices: table(1, 1),
      elements: table(2, 20),
      spaces: table(3, 12),
      clips: table(4, 12),
      roundedClips: table(5, 16),
    };
  }

  /** New rows of the textures that Gesso fills. Each is given once. */
  get uploads() {
    return this.#each(this.pointer + 96, 28, (at, { u8, u32 }) => {
      const [texture, , width, height, start, firstRow, rowCount] = u32.subarray(at >>> 2);
      const channels = u8[at + 4] === 0 ? 1 : 4;
      const texels = u8.subarray(start, start + width * height * channels);
      return { texture, channels, width, height, texels, firstRow, rowCount };
    });
  }

  get bakes() {
    return this.#each(this.pointer + 104, 32, (at, { u8, u32, f32 }) => {
      const [texture, width, height] = u32.subarray(at >>> 2);
      const [x, y] = f32.subarray((at + 12) >>> 2);
      return { texture, width, height, origin: { x, y }, draws: this.#draws(at + 20), stale: u8[at + 28] !== 0 };
    });
  }

  get draws() {
    return this.#draws(this.pointer + 112);
  }

  /** @param {number} span @returns {Draw[]} */
  #draws(span) {
    return this.#each(span, 92, (at, { u8, u32 }) => {
      const [firstIndex, indexCount, material, batch, , , textureCount, ...slots] = u32.subarray(at >>> 2, (at >>> 2) + 23);
      const [reference, readMask, writeMask, writeColor, discardClear] = u8.subarray(at + 16);
      return {
        firstIndex,
        indexCount,
        material,
        batch,
        stencil: { reference, readMask, writeMask },
        writeColor: writeColor !== 0,
        discardClear: discardClear !== 0,
        textures: slots.slice(0, textureCount),
      };
    });
  }

  /**
   * @template T
   * @param {number} span
   * @param {number} itemBytes
   * @param {(at: number, wasm: import('./wasm.js').Wasm) => T} read
   */
  #each(span, itemBytes, read) {
    const [start, length] = this.#wasm.fresh().u32.subarray(span >>> 2);
    return Array.from({ length }, (_, i) => read(start + i * itemBytes, this.#wasm));
  }
}
