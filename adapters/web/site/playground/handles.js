/**
 * Makes each `[data-axes]` button within an element resize something, by pointer or by arrow keys.
 * @param {HTMLElement} element
 * @param {() => {width: number, height: number}} measure
 * @param {(size: {width?: number, height?: number}) => void} resize
 */
export function addHandles(element, measure, resize) {
  for (const handle of /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll(':scope > [data-axes]'))) {
    const axes = handle.dataset.axes ?? '';
    /** @type {(from: {width: number, height: number}, across: number, down: number) => void} */
    const grow = (from, across, down) =>
      resize({
        ...(axes.includes('x') && { width: Math.max(0, Math.round(from.width + across)) }),
        ...(axes.includes('y') && { height: Math.max(0, Math.round(from.height + down)) }),
      });

    handle.addEventListener('pointerdown', (press) => {
      const from = measure();
      handle.setPointerCapture(press.pointerId);
      handle.onpointermove = (move) => grow(from, move.pageX - press.pageX, move.pageY - press.pageY);
    });
    handle.addEventListener('lostpointercapture', () => (handle.onpointermove = null));
    handle.addEventListener('keydown', (event) => {
      const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!direction) return;
      event.preventDefault();
      const step = event.shiftKey ? 1 : 10;
      grow(measure(), direction[0] * step, direction[1] * step);
    });
  }
}
