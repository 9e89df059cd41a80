import { iconNames } from './art.js';

/** @typedef {import('./tree.js').Tree} Tree */

const [ground, card, gold, soft] = ['#171a23', '#242938', '#f0cc80', '#a4abc0'];
const title = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1).replace('-', ' ');

/** @type {(name: string, color: string, keys: Tree) => Tree} */
const block = (name, color, keys) => ({ name, ...keys, padding: 10, color, radius: 6, text: { value: name, size: 14 } });

/** @type {(item: string, index: number) => Tree} */
const ware = (item, index) => ({
  name: title(item), width: 'fill', padding: 10, gap: 4, align: 'center', color: card, radius: 10,
  children: [
    { name: 'Icon', width: '55%', height: 'aspect 1', image: item },
    { name: 'Label', text: { value: title(item), size: 14 } },
    { name: 'Price', padding: [3, 10, 3, 10], color: '#3a3422', radius: 10, text: { value: `${120 + index * 85}`, size: 13, color: gold } },
  ],
});

/** @type {Record<string, Tree>} */
export const samples = {
  shop: {
    name: 'Shop', width: 'fill', height: 'fill', padding: 16, gap: 14, color: ground,
    children: [
      {
        name: 'Header', layout: 'row', width: 'fill', gap: 8, align: 'center',
        children: [
          { name: 'Title', width: 'fill', text: { value: 'Armoury', size: 24 } },
          { name: 'Coin', width: 24, height: 24, image: 'coin' },
          { name: 'Gold', text: { value: '1,250', size: 18, color: gold } },
        ],
      },
      {
        name: 'Filters', layout: 'row', width: 'fill', wrap: true, gap: 6,
        children: ['All', 'Weapons', 'Armour', 'Potions', 'Scrolls', 'Jewels'].map((name, i) => ({
          name, padding: [6, 12, 6, 12], color: i === 0 ? '#2f66e0' : card, radius: 14, text: { value: name, size: 14 },
        })),
      },
      {
        name: 'Wares', layout: 'grid', width: 'fill', height: 'fill', columns: 'repeat(auto-fill, minmax(104, 1fr))', gap: 10, clip: true,
        children: iconNames.slice(0, 18).map(ware),
      },
      { name: 'Note', width: 'fill', text: { value: 'Prices rise after dark. Nothing cursed is taken back.', size: 13, color: soft } },
    ],
  },
  units: {
    name: 'Units', width: 'fill', height: 'fill', padding: 16, gap: 10, color: ground,
    children: [
      {
        name: 'Shares', layout: 'row', width: 'fill', gap: 10,
        children: [block('90 px', '#4b5368', { width: 90 }), block('Fill', '#2f66e0', { width: 'fill' }), block('Fill 2', '#2f66e0', { width: 'fill 2' })],
      },
      {
        name: 'Limits', layout: 'row', width: 'fill', gap: 10,
        children: [block('Hug', '#1d7f5f', {}), block('Fill, up to 160', '#2f66e0', { width: 'fill', max_width: 160 }), block('30%', '#8a4fd0', { width: '30%' })],
      },
      {
        name: 'Shapes', layout: 'row', width: 'fill', gap: 10,
        children: [
          block('Aspect 1', '#b8453f', { width: '25%', height: 'aspect 1' }),
          block('Text that fills its row wraps, and its height hugs however many lines that takes.', '#1d7f5f', { width: 'fill' }),
        ],
      },
      block('Fill down', card, { width: 'fill', height: 'fill' }),
    ],
  },
  grid: {
    name: 'Screen', layout: 'grid', width: 'fill', height: 'fill', columns: '25% 1fr 1fr', rows: 'auto 2fr 1fr auto', padding: 16, gap: 10, color: ground,
    children: [
      block('Title', '#4b5368', { width: 'fill', column_span: 3 }),
      block('Menu', '#8a4fd0', { width: 'fill', height: 'fill', row_span: 2 }),
      block('Map', '#1d7f5f', { width: 'fill', height: 'fill', column_span: 2 }),
      block('Quests', '#2f66e0', { width: 'fill', height: 'fill' }),
      block('Party', '#2f66e0', { width: 'fill', height: 'fill' }),
      block('Status', '#4b5368', { width: 'fill', column_span: 3 }),
      block('Absolute', '#b8453f', { placement: 'absolute', top: 76, right: 26 }),
    ],
  },
};
