import { Layout } from './layout.js';
import { Renderer } from './renderer.js';
import { Ui } from './ui.js';
import { Wasm } from './wasm.js';

export { Frame } from './frame.js';
export { Input } from './input.js';
export { List } from './list.js';
export { GessoError } from './wasm.js';
export { Layout, Renderer, Ui };

/** @typedef {import('./layout.js').Node} Node */
/** @typedef {import('./layout.js').Rect} Rect */
/** @typedef {import('./style.js').Style} Style */
/** @typedef {import('./ui.js').Keys} Keys */

/**
 * Starts the module that also draws. For layout alone, `gesso-ui/layout` is far smaller.
 * @param {import('./wasm.js').Source} source
 */
export async function load(source = new URL('./ui.wasm', import.meta.url)) {
  const wasm = await Wasm.load(source);
  return {
    wasm,
    createLayout: () => /** @type {Layout} */ (new Layout(wasm, wasm.call.layout_create())),
    createUi: () => new Ui(wasm),
    /** @param {HTMLCanvasElement | OffscreenCanvas} canvas */
    createRenderer: (canvas) => new Renderer(wasm, canvas),
  };
}
