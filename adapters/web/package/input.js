/** In the order of gesso::Key. Next and Previous are left out, since Tab belongs to the page. */
const keys = 'ArrowLeft ArrowRight ArrowUp ArrowDown - - Enter Escape PageUp PageDown Home End'.split(' ');

/** Feeds a Ui's lists. Points are in pixels; pointer 0 is the mouse. Each says whether the UI used the input. */
export class Input {
  #call;

  /**
   * Use a Ui's `input`.
   * @param {import('./wasm.js').Wasm} wasm
   * @param {() => number} address
   */
  constructor(wasm, address) {
    this.#call = (/** @type {string} */ name, /** @type {number[]} */ ...values) => {
      const isUsed = wasm.call[name](address(), ...values) === 1;
      wasm.rethrow();
      return isUsed;
    };
  }

  /** @param {number} x @param {number} y */
  move(x, y, pointer = 0) {
    return this.#call('input_move', x, y, pointer);
  }

  /** @param {number} x @param {number} y */
  down(x, y, pointer = 0, button = 0) {
    return this.#call('input_down', x, y, pointer, button);
  }

  /** @param {number} x @param {number} y */
  up(x, y, pointer = 0, button = 0) {
    return this.#call('input_up', x, y, pointer, button);
  }

  cancel(pointer = 0) {
    this.#call('input_cancel', pointer);
  }

  /** @param {number} x @param {number} y @param {number} across @param {number} down */
  wheel(x, y, across, down) {
    return this.#call('input_wheel', x, y, across, down);
  }

  /** @param {string} key As in a KeyboardEvent. */
  key(key) {
    return key !== '-' && keys.includes(key) && this.#call('input_key', keys.indexOf(key));
  }

  /**
   * Takes a canvas's pointer, wheel and key events until `signal` is aborted. For fingers, give the canvas the style
   * `touch-action: none`.
   * @param {HTMLCanvasElement} canvas
   * @param {AbortSignal} [signal]
   */
  listen(canvas, signal) {
    const density = () => canvas.width / canvas.clientWidth;
    /** @type {(event: MouseEvent) => [number, number]} */
    const point = (event) => {
      const { left, top } = canvas.getBoundingClientRect();
      return [(event.clientX - left) * density(), (event.clientY - top) * density()];
    };
    /** @type {(event: PointerEvent) => number} */
    const pointer = (event) => (event.pointerType === 'mouse' ? 0 : event.pointerId + 1);
    /** @type {<Name extends keyof HTMLElementEventMap>(name: Name, use: (event: HTMLElementEventMap[Name]) => void) => void} */
    const on = (name, use) => canvas.addEventListener(name, use, { signal, passive: false });

    on('pointermove', (event) => this.move(...point(event), pointer(event)));
    on('pointerup', (event) => this.up(...point(event), pointer(event), event.button));
    on('pointercancel', (event) => this.cancel(pointer(event)));
    on('pointerleave', (event) => this.cancel(pointer(event)));
    on('pointerdown', (event) => {
      if (this.down(...point(event), pointer(event), event.button)) canvas.setPointerCapture(event.pointerId);
    });
    on('wheel', (event) => {
      const unit = [1, 40, canvas.clientHeight][event.deltaMode] * density();
      if (!event.ctrlKey && this.wheel(...point(event), event.deltaX * unit, event.deltaY * unit)) event.preventDefault();
    });
    on('keydown', (event) => {
      if (this.key(event.key)) event.preventDefault();
    });
  }
}
