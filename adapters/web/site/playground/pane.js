import { one } from '../dom.js';

/** @typedef {'picture' | 'batches' | 'overdraw'} View */
/** @typedef {{x: number, y: number, width: number, height: number, name: string}} Blank */

// The picture's brightness shows through, or a screen of one draw would be one flat colour.
const batchMaterial = `uniform vec3 batch;
vec4 material(vec4 color) {
  return vec4(batch * (0.25 * color.a + 1.1 * dot(color.rgb, vec3(0.3, 0.6, 0.1))), color.a);
}`;
const flashSeconds = 0.6;

/** One scene under one batching policy, and what the playground draws over it. */
export class Pane {
  #gesso;
  #element;
  #renderer;
  #overlay;
  #listening = new AbortController();
  /** @type {View} */
  #view = 'picture';
  #isStale = true;
  /** The batch of each draw that the renderer has yet to make. @type {number[]} */
  #batches = [];
  #rebuilt = new Float32Array();
  #flash = 0;
  /** @type {ImageData | undefined} */
  #heat;
  /** Nodes that draw nothing, and so get an outline. @type {Blank[]} */
  blanks = [];
  showsRebuilds = true;

  /**
   * @param {import('./scenes.js').Gesso} gesso
   * @param {HTMLElement} element
   * @param {import('./scenes.js').Scene} scene
   * @param {'fewest' | 'ugui'} policy
   */
  constructor(gesso, element, scene, policy) {
    this.#gesso = gesso;
    this.#element = element;
    this.scene = scene;
    this.canvas = /** @type {HTMLCanvasElement} */ (one('.picture', element));
    this.#overlay = /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (one('.overlay', element)).getContext('2d'));
    this.#renderer = gesso.createRenderer(this.canvas);
    gesso.wasm.call.insight_start(scene.layout, policy === 'ugui');
  }

  /** @param {HTMLCanvasElement[]} canvases */
  listenTo(canvases) {
    for (const canvas of canvases) this.scene.input.listen(canvas, this.#listening.signal);
  }

  /** @param {View} view */
  setView(view) {
    this.#view = view;
    this.#isStale = true;
    this.#renderer.setMaterial(0, view === 'batches' ? batchMaterial : '', (gl, program) => {
      if (view !== 'batches') return;
      const color = this.#gesso.wasm.call.insight_batch_color(this.#batches.shift() ?? 0);
      gl.uniform3fv(gl.getUniformLocation(program, 'batch'), [0, 8, 16].map((shift) => ((color >> shift) & 255) / 255));
    });
  }

  invalidate() {
    this.#isStale = true;
  }

  /**
   * Runs a frame, and returns it if it was drawn.
   * @param {number} seconds
   * @param {(scale: number) => void} [beforeOverlay]
   */
  step(seconds, beforeOverlay) {
    const { canvas } = this;
    const scale = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * scale)));
    if (width !== canvas.width || height !== canvas.height) {
      for (const each of [canvas, this.#overlay.canvas]) Object.assign(each, { width, height });
      this.#isStale = true;
    }
    const frame = this.scene.frame(width, height, scale, seconds);
    const isDrawn = frame.changed || this.#isStale;
    if (isDrawn) {
      this.#draw(frame, width, height);
      beforeOverlay?.(scale);
    }
    if (isDrawn || this.#flash > 0) this.#drawOverlay(scale);
    this.#flash -= seconds / flashSeconds;
    if (this.#flash <= 0 && this.#rebuilt.length > 0) {
      this.#rebuilt = new Float32Array();
      this.#drawOverlay(scale);
    }
    return isDrawn ? frame : undefined;
  }

  destroy() {
    this.#listening.abort();
    this.#renderer.destroy();
    this.scene.destroy();
  }

  /** @type {(frame: import('../../package/frame.js').Frame, width: number, height: number) => void} */
  #draw(frame, width, height) {
    const { wasm } = this.#gesso;
    const { draws, bakes } = frame;
    this.#isStale = false;
    this.#batches = [...bakes.flatMap((bake) => (bake.stale ? bake.draws : [])), ...draws].map((draw) => draw.batch);
    this.#renderer.render(frame);

    const heat = this.#view === 'overdraw' && wasm.array(wasm.call.insight_heat(frame.pointer, width, height), Uint8ClampedArray, 4);
    this.#heat = heat ? new ImageData(heat.slice(), width, height) : undefined;
    if (frame.changed && this.showsRebuilds) {
      this.#rebuilt = wasm.array(wasm.call.insight_rebuilt(this.scene.layout, frame.pointer), Float32Array, 4).slice();
      this.#flash = 1;
    }
    const count = new Set(draws.map((draw) => draw.batch)).size;
    one('.draws', this.#element).textContent = `${count} ${count === 1 ? 'draw' : 'draws'}`;
    one('.overdraw', this.#element).textContent = `${wasm.call.insight_overdraw(frame.pointer, width, height).toFixed(2)}× overdraw`;
  }

  /** @param {number} scale */
  #drawOverlay(scale) {
    const pen = this.#overlay;
    pen.reset();
    if (this.#heat) pen.putImageData(this.#heat, 0, 0);
    pen.lineWidth = 2 * scale;
    pen.strokeStyle = `rgb(255 93 115 / ${Math.max(0, this.#flash)})`;
    for (let i = 0; i < this.#rebuilt.length; i += 4) {
      const [left, top, right, bottom] = this.#rebuilt.subarray(i);
      pen.strokeRect(left, top, right - left, bottom - top);
    }
    pen.scale(scale, scale);
    Object.assign(pen, { lineWidth: 1, strokeStyle: '#82aaff', fillStyle: '#cfdcff', font: '13px system-ui', textAlign: 'center' });
    for (const { x, y, width, height, name } of this.blanks) {
      pen.strokeRect(x, y, width, height);
      pen.fillText(name, x + width / 2, y + height / 2 + 4, width);
    }
  }
}
