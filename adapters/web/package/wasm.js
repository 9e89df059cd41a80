/**
 * Where a module comes from: its address, its bytes, or the compiled module.
 * @typedef {URL | string | BufferSource | WebAssembly.Module} Source
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** @param {Source} source */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (!(source instanceof URL || typeof source === 'string')) return WebAssembly.compile(source);
  if (String(source).startsWith('file:')) {
    const files = 'node:fs/promises'; // Held in a variable, so that bundlers leave it alone.
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return WebAssembly.compile(await readFile(new URL(source)));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${source} could not be fetched: HTTP ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** What the C++ code refused. */
export class GessoError extends Error {
  name = 'GessoError';
  /** Of a document, from 1. 0 when no one line is at fault. */
  line = 0;
}

/** A running module, and how values cross to it. wasm/border.hpp is the other side. */
export class Wasm {
  /** The module's exports. @type {any} */
  call;
  /** The functions that the module imports, by name. They may change at any time. @type {Record<string, Function>} */
  host = {};
  u8 = new Uint8Array();
  u16 = new Uint16Array();
  u32 = new Uint32Array();
  f32 = new Float32Array();
  /** How many host functions are running. */
  depth = 0;
  /** @type {unknown[]} */
  #thrown = [];

  /** @param {Source} source */
  static async load(source) {
    const wasm = new Wasm();
    const module = await compile(source);
    /** @type {Record<string, Record<string, Function>>} */
    const imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      (imports[group] ??= {})[name] =
        group === 'host' ? (/** @type {number[]} */ ...values) => wasm.#callHost(name, values) : wasm.#system(name);
    }
    wasm.call = (await WebAssembly.instantiate(module, imports)).exports;
    wasm.call._initialize();
    return wasm.fresh();
  }

  /** The C library gets a clock, and no files. @param {string} name */
  #system(name) {
    const badFile = 8;
    if (name !== 'clock_time_get') return () => badFile;
    return (/** @type {number} */ _clock, /** @type {bigint} */ _precision, /** @type {number} */ time) => {
      new DataView(this.call.memory.buffer).setBigUint64(time, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    };
  }

  /**
   * An exception must not unwind C++, so it waits for rethrow().
   * @param {string} name
   * @param {number[]} values
   */
  #callHost(name, values) {
    ++this.depth;
    try {
      return this.fresh().host[name](...values) ?? 0;
    } catch (error) {
      if (this.#thrown.length === 0) this.#thrown.push(error);
      return 0;
    } finally {
      --this.depth;
    }
  }

  /** Once C++ is off the stack, throws what a host function threw. */
  rethrow() {
    if (this.depth === 0 && this.#thrown.length > 0) throw this.#thrown.pop();
  }

  /** Throws the Fault that a call returned, if it did. @param {number} fault */
  check(fault) {
    this.rethrow();
    if (fault === 0) return;
    throw Object.assign(new GessoError(this.text(fault)), { line: this.u32[(fault >>> 2) + 2] });
  }

  /** Renews the views, which any call that grows the memory empties. */
  fresh() {
    if (this.u8.length === 0) {
      const { buffer } = this.call.memory;
      this.u8 = new Uint8Array(buffer);
      this.u16 = new Uint16Array(buffer);
      this.u32 = new Uint32Array(buffer);
      this.f32 = new Float32Array(buffer);
    }
    return this;
  }

  /**
   * Lends the module a copy of some bytes, or of text as UTF-8.
   * @template T
   * @param {string | ArrayBufferView} value
   * @param {(pointer: number, size: number) => T} use
   */
  lend(value, use) {
    const bytes =
      typeof value === 'string' ? encoder.encode(value) : new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    const pointer = this.call.allocate(bytes.length) >>> 0;
    this.fresh().u8.set(bytes, pointer);
    try {
      return use(pointer, bytes.length);
    } finally {
      this.call.release(pointer);
    }
  }

  /**
   * A view of the pointer and count at `items`, valid until the next call.
   * @template T
   * @param {number} items
   * @param {{new (buffer: ArrayBuffer, offset: number, length: number): T}} Type
   * @param {number} width How many numbers an item has.
   */
  array(items, Type, width = 1) {
    const { u32 } = this.fresh();
    return new Type(u32.buffer, u32[items >>> 2], u32[(items >>> 2) + 1] * width);
  }

  /** The text of the pointer and count at `items`. @param {number} items */
  text(items) {
    return decoder.decode(this.array(items, Uint8Array));
  }

  /**
   * @param {number} pointer
   * @param {number} [size] Without it, the text ends at a zero byte.
   */
  textAt(pointer, size) {
    const { u8 } = this.fresh();
    const start = pointer >>> 0;
    return decoder.decode(u8.subarray(start, size === undefined ? u8.indexOf(0, start) : start + size));
  }
}
