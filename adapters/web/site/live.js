// Turns the manual's `json live` blocks into examples that can be edited and resized.

import { load } from '../package/layout.js';
import { make, messageOf, one, place } from './dom.js';
import { toFragment } from './link.js';

const { createLayout } = await load();

for (const block of document.querySelectorAll('.live')) {
  const source = (block.textContent ?? '').trimEnd();
  const editor = make('textarea', { value: source, rows: source.split('\n').length, spellcheck: false, wrap: 'off', ariaLabel: 'Document' });
  const slider = make('input', { type: 'range', min: '30', max: '100', value: '100' });
  const boxes = make('div', { className: 'boxes' });
  const fault = make('p', { className: 'fault', role: 'status' });
  const link = make('a', {}, 'Open in the playground');
  const controls = make('div', { className: 'bar' }, make('label', {}, 'Width', slider), link);
  one('pre', block).replaceWith(boxes, controls, editor, fault);

  const show = () => {
    const layout = createLayout();
    try {
      layout.setViewport((boxes.clientWidth * slider.valueAsNumber) / 100, 200);
      const top = layout.add(layout.root, JSON.parse(editor.value).root);
      layout.set(layout.root, { width: 'fill', height: 'fill' });
      const shown = Array.from(layout.solve().nodes).filter((node) => node !== layout.root);
      boxes.replaceChildren(
        ...shown.map((node) => {
          const isLeaf = layout.children(node).length === 0;
          const box = make('div', { className: isLeaf ? 'leaf' : '' }, isLeaf ? layout.name(node) : '');
          place(box, layout.absoluteRect(node));
          return box;
        }),
      );
      boxes.style.height = `${layout.rect(top).height}px`;
      fault.textContent = '';
    } catch (error) {
      fault.textContent = messageOf(error);
    }
    layout.destroy();
  };
  const relink = async () => (link.href = `../playground.html${await toFragment(editor.value)}`);
  block.addEventListener('input', show);
  editor.addEventListener('input', relink);
  addEventListener('resize', show);
  show();
  await relink();
}
