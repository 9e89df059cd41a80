// Never run: the type checker reads it, to prove that the package's types accept what is right and refuse what is not.

import { load } from '../../adapters/web/package/index.js';

const gesso = await load();
const layout = gesso.createLayout();
const ui = gesso.createUi();

export const width: number = layout.rect(layout.add(layout.root, { width: '50%', children: [{ height: 'fill 2' }] })).width;
ui.set(ui.root, { color: '#fff', text: { value: 'Hello', size: 20 }, gap: undefined });

// @ts-expect-error A size has no such unit.
layout.add(layout.root, { width: '50px' });
// @ts-expect-error A Layout does not draw.
layout.add(layout.root, { color: '#fff' });
// @ts-expect-error A list needs `bind`.
ui.addList(ui.root, { count: 1 });
