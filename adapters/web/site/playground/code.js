// A document as calls of the C++ builder or of the Unity package's.

import { flatten } from './tree.js';

/** @typedef {(value: any, keys: any) => string | undefined} Word The call for a key; undefined if there is none. */
/** @typedef {{number: (value: number) => string, scope: string, call: (name: string) => string, units: Record<string, string>}} Language */

const pascal = (/** @type {string} */ text) => text.replace(/(?:^|[_ ])(.)/g, (_, letter) => letter.toUpperCase());

/** Both languages read these escapes, and C# ends a line at three characters that JSON leaves bare. @param {string} text */
const quoted = (text) =>
  JSON.stringify(text).replace(/[\u0085\u2028\u2029]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** @type {(suffix: string) => (value: number) => string} */
const numberWith = (suffix) => (value) => (/^-?\d{1,7}$/.test(String(value)) ? String(value) : (value % 1 ? value : value.toExponential()) + suffix);

/**
 * The words that both builders share.
 * @param {Language} language
 * @param {(values: string[], key: string) => string} several Spells a list as arguments.
 * @returns {Record<string, Word>}
 */
function layoutWords({ number, scope, call, units }, several) {
  /** @type {(keys: string, spell: (value: any, key: string) => string) => [string, Word][]} */
  const each = (keys, spell) => keys.split(' ').map((key) => [key, (value) => `.${call(key)}(${spell(value, key)})`]);
  const types = /** @type {Record<string, string>} */ ({ layout: 'Arrangement', align_self: 'Align', flow: 'GridFlow' });
  const longer = /** @type {Record<string, string>} */ ({ ltr: 'LeftToRight', rtl: 'RightToLeft' });
  /** @param {number | string} value */
  const size = (value) => {
    if (typeof value === 'number') return number(value);
    const [unit, amount] = value.endsWith('%') ? ['percent', value.slice(0, -1)] : value.split(/ +/);
    return units[unit].replace('…', amount ? number(Number(amount)) : '');
  };
  /** @type {Word} */
  const cell = (_, { column = 0, row = 0 }) => `.${call('cell')}(${column}, ${row})`;
  return Object.fromEntries([
    ...each('name columns rows', quoted),
    ...each('width height', size),
    ...each('min_width max_width min_height max_height left top right bottom column_span row_span', number),
    ...each('padding margin gap content offset', (value, key) => (Array.isArray(value) ? several(value.map(number), key) : number(value))),
    ...each('wrap reverse', (value) => (value ? '' : 'false')),
    ...each('layout justify align align_self placement direction flow', (value, key) => (types[key] ?? pascal(key)) + scope + (longer[value] ?? pascal(value))),
    ['column', cell],
    ['row', (value, keys) => (keys.column ? '' : cell(value, keys))],
  ]);
}

/**
 * @param {import('./tree.js').Tree} root
 * @param {Record<string, Word>} words
 * @param {{top: string, child: string, declare: string}} frame
 */
function toCalls(root, words, { top, child, declare }) {
  /** @type {string[]} */
  const parents = [];
  let count = 0;
  return flatten(root)
    .map(({ keys: { children = [], ...keys }, path }) => {
      const isRoot = path.length === 0;
      // A builder's root starts by filling, and a document's by hugging.
      const given = isRoot ? { width: 'hug', height: 'hug', ...keys } : keys;
      const calls = Object.entries(given).map(([key, value]) => ({ key, text: words[key]?.(value, keys) }));
      const leftOut = calls.filter(({ text }) => text === undefined).map(({ key }) => key);
      const start = isRoot ? top : `${parents[path.length - 1]}.${child}()`;
      const variable = children.length > 0 && (parents[path.length] = isRoot ? 'root' : `group${++count}`);
      const note = leftOut.length > 0 ? ` // Set by hand: ${leftOut.join(', ')}` : '';
      return `${variable ? `${declare} ${variable} = ` : ''}${start}${calls.map(({ text }) => text ?? '').join('')};${note}\n`;
    })
    .join('');
}

/** @param {string} hex */
function cppColor(hex) {
  const digits = hex.length <= 5 ? hex.slice(1).replace(/./g, '$&$&') : hex.slice(1);
  return `rgb(0x${digits.slice(0, 6).toUpperCase()}${digits.length > 6 ? `, ${parseInt(digits.slice(6), 16)}` : ''})`;
}

/** @param {import('./tree.js').Tree} root */
export function toCpp(root) {
  const number = numberWith('F');
  const numbers = (/** @type {number | number[]} */ value) => (Array.isArray(value) ? `{${value.map(number).join(', ')}}` : number(value));
  const units = { hug: 'hug()', fill: 'fill(…)', percent: 'percent(…)', aspect: 'aspect(…)' };
  /** @type {(call: string) => Word} */
  const flag = (call) => (value) => (value === true ? `.${call}()` : value === false ? '' : undefined);
  /** @type {Word} */
  const text = (given) => {
    const { value = '', size, color, ...rest } = typeof given === 'string' ? { value: given, size: 0, color: '' } : given;
    if (Object.keys(rest).length > 0) return undefined;
    return `.text(${quoted(value)})${size ? `.font_size(${number(size)})` : ''}${color ? `.text_color(${cppColor(color)})` : ''}`;
  };
  /** @type {Record<string, Word>} */
  const words = {
    ...layoutWords({ number, scope: '::', call: (name) => name, units }, (values) => `{${values.join(', ')}}`),
    ...Object.fromEntries(['radius', 'opacity', 'rotation', 'scale', 'pivot', 'material'].map((key) => [key, (value) => `.${key}(${numbers(value)})`])),
    color: (top, { bottom_color: bottom }) => (bottom ? `.gradient(${cppColor(top)}, ${cppColor(bottom)})` : `.color(${cppColor(top)})`),
    bottom_color: (_, { color }) => color && '',
    border: (width, { border_color: color }) => color && `.border(${number(width)}, ${cppColor(color)})`,
    border_color: () => '',
    tint: (color) => `.tint(${cppColor(color)})`,
    visible: (value) => `.visible(${value})`,
    image: (name) => (typeof name === 'string' ? `.image(sprite(${quoted(name)}))` : undefined),
    text,
    clip: flag('clip'),
    mask: flag('mask'),
    baked: flag('baked'),
    hit: flag('hit_area'),
  };
  const calls = toCalls(root, words, { top: 'build(ui)', child: 'box', declare: 'auto' });
  return `// ui is a gesso::Ui, and sprite(name) is yours.\nusing namespace gesso;\n\n${calls}`;
}

/** @param {import('./tree.js').Tree} root */
export function toCSharp(root) {
  const units = { hug: 'Size.Hug', fill: 'Size.Fill(…)', percent: 'Size.Percent(…)', aspect: 'Size.Aspect(…)' };
  const words = layoutWords({ number: numberWith('f'), scope: '.', call: pascal, units }, (values) =>
    values.length === 4 ? `new Edges(${values.join(', ')})` : values.join(', '),
  );
  for (const key of ['align', 'align_self']) {
    const word = words[key];
    words[key] = (value, keys) => (value === 'baseline' ? undefined : word(value, keys));
  }
  const calls = toCalls(root, words, { top: 'Builder.On(canvas).Box()', child: 'Box', declare: 'var' });
  return `// Needs \`using Gesso;\`. Unity draws, so add each graphic with .With(out Image image) or the like.\n\n${calls}`;
}
