import { bindGl } from './gl.js';

/** Called before each draw, with the program in use. @typedef {(gl: WebGL2RenderingContext, program: WebGLProgram) => void} Prepare */

/** Draws one Ui on a canvas of its own with WebGL2. Only what changed is uploaded, so it must see every frame. */
export class Renderer {
  #wasm;
  #gl;
  #host;
  #pointer;
  /** @type {Map<number, Prepare | undefined>} */
  #prepares = new Map();

  /**
   * Use createRenderer().
   * @param {import('./wasm.js').Wasm} wasm
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   */
  constructor(wasm, canvas) {
    const options = { antialias: false, depth: false, stencil: true };
    const gl = /** @type {WebGL2RenderingContext | null} */ (canvas.getContext('webgl2', options));
    if (gl === null || gl.isContextLost()) throw new Error('This canvas has no WebGL2.');
    const { functions, object } = bindGl(wasm, gl);
    /** @type {(material: number, program: number) => void} */
    const prepareMaterial = (material, program) => this.#prepares.get(material)?.(gl, object(program));
    this.#wasm = wasm;
    this.#gl = gl;
    this.#host = { ...functions, prepareMaterial };
    Object.assign(wasm.host, this.#host);
    this.#pointer = wasm.call.renderer_create();
  }

  /** Makes this renderer's context the one that the module calls. */
  get #current() {
    if (this.#pointer === 0) throw new Error('This renderer has been destroyed.');
    Object.assign(this.#wasm.host, this.#host);
    return this.#pointer;
  }

  /**
   * Gives a shader to the graphics whose `material` is `id`; 0 is the default material. Throws the compiler's log.
   * @param {number} id
   * @param {string} source GLSL that defines `vec4 material(vec4 color)`, or nothing for the built-in shader.
   * @param {Prepare} [prepare]
   */
  setMaterial(id, source, prepare) {
    const wasm = this.#wasm;
    wasm.lend(source, (...text) => wasm.check(wasm.call.renderer_set_material(this.#current, id, ...text)));
    this.#prepares.set(id, prepare);
  }

  /** Clears the canvas to transparent and draws the frame. @param {import('./frame.js').Frame} frame */
  render(frame) {
    const gl = this.#gl;
    if (gl.isContextLost()) throw new Error('The WebGL context was lost, and its textures with it. Make a new Ui and renderer.');
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.#wasm.check(this.#wasm.call.renderer_render(this.#current, frame.pointer, gl.canvas.width, gl.canvas.height));
  }

  destroy() {
    if (this.#pointer !== 0) this.#wasm.call.renderer_destroy(this.#current);
    this.#pointer = 0;
  }
}
