/**
 * Pixels, or one of the other units.
 * @typedef {number | 'hug' | 'fill' | `fill ${number}` | `${number}%` | `aspect ${number}`} Size
 */
/** @typedef {number | [top: number, right: number, bottom: number, left: number]} Edges */
/** @typedef {'auto' | 'start' | 'center' | 'end' | 'baseline'} Align */
/**
 * `maxWidth` is the room inside the padding, or Infinity to ask for the natural size.
 * @typedef {(maxWidth: number) => {width: number, height: number, baseline?: number}} Measure
 */
/**
 * The layout keys of a document's node.
 * @typedef {object} Style
 * @property {string} [name]
 * @property {Size} [width]
 * @property {Size} [height]
 * @property {number} [min_width]
 * @property {number} [min_height]
 * @property {number} [max_width]
 * @property {number} [max_height]
 * @property {[width: number, height: number]} [content]
 * @property {'column' | 'row' | 'grid' | 'absolute'} [layout]
 * @property {Edges} [padding]
 * @property {Edges} [margin]
 * @property {number | [x: number, y: number]} [gap]
 * @property {'start' | 'center' | 'end' | 'between' | 'around' | 'evenly'} [justify]
 * @property {Align} [align]
 * @property {Align} [align_self]
 * @property {boolean} [wrap]
 * @property {boolean} [reverse]
 * @property {'inherit' | 'ltr' | 'rtl'} [direction]
 * @property {'flow' | 'absolute' | 'collapsed'} [placement]
 * @property {number} [left]
 * @property {number} [top]
 * @property {number} [right]
 * @property {number} [bottom]
 * @property {[x: number, y: number]} [offset]
 * @property {string} [columns]
 * @property {string} [rows]
 * @property {'row' | 'column' | 'row dense' | 'column dense'} [flow]
 * @property {number} [column]
 * @property {number} [row]
 * @property {number} [column_span]
 * @property {number} [row_span]
 * @property {Measure} [measure] Takes the place of `content`. Set it again when its answer would change.
 */

/** @typedef {(wasm: import('./wasm.js').Wasm, style: number, value: any) => boolean} Writer */
/** @typedef {{write: Writer, fallback: unknown, wants: string}} Field */

const units = { hug: 0, pixels: 1, fill: 2, percentage: 3, aspect: 4 };

/** Animated percentages would grow it for ever, so it is emptied when full. @type {Map<string, number[]>} */
const parsedSizes = new Map();

/** @param {string} text */
function parseSize(text) {
  const [, word, amount, percent] = /^(hug$|fill$|fill |aspect |)([\d.e+-]*)(%?)$/.exec(text) ?? [];
  const value = word === 'hug' ? 0 : word === 'fill' ? 1 : amount ? Number(amount) : NaN;
  if (!(value >= 0) || (word === '') !== (percent === '%')) return undefined;
  const size = [percent ? units.percentage : units[/** @type {'fill'} */ (word.trim())], value];
  if (parsedSizes.size > 1000) parsedSizes.clear();
  parsedSizes.set(text, size);
  return size;
}

// Each of these makes the Field at an offset of the C++ Style.

/** @type {(at: number) => Field} */
const size = (at) => ({
  wants: 'a number, "hug", "fill", "fill 2", "50%" or "aspect 1.5"',
  fallback: 'hug',
  write({ u8, f32 }, style, value) {
    if (typeof value === 'number') {
      u8[style + at] = units.pixels;
      f32[(style + at + 4) >>> 2] = value;
      return true;
    }
    const parsed = typeof value === 'string' && (parsedSizes.get(value) ?? parseSize(value));
    if (!parsed) return false;
    u8[style + at] = parsed[0];
    f32[(style + at + 4) >>> 2] = parsed[1];
    return true;
  },
});

/** @type {(at: number, count: number, fallback?: number) => Field} */
const numbers = (at, count, fallback = 0) => ({
  wants: count === 1 ? 'a number' : `a number, or a list of ${count}`,
  fallback,
  write({ f32 }, style, value) {
    const isList = count > 1 && Array.isArray(value) && value.length === count;
    for (let i = 0; i < count; ++i) {
      const item = isList ? value[i] : value;
      if (typeof item !== 'number') return false;
      f32[((style + at) >>> 2) + i] = item;
    }
    return true;
  },
});

/** @type {(at: number, ...choices: unknown[]) => Field} */
const choice = (at, ...choices) => ({
  wants: `one of ${choices.map((word) => JSON.stringify(word)).join(', ')}`,
  fallback: choices[0],
  write({ u8 }, style, value) {
    const index = choices.indexOf(value);
    u8[style + at] = index;
    return index >= 0;
  },
});

/** @type {(at: number, least: number) => Field} */
const gridLine = (at, least) => ({
  wants: 'a whole number from 1 to 1000',
  fallback: least,
  write({ u16 }, style, value) {
    u16[(style + at) >>> 1] = value;
    return Number.isInteger(value) && value >= least && value <= 1000;
  },
});

const aligns = ['auto', 'start', 'center', 'end', 'baseline'];

/** The keys that the C++ Style holds. */
export const fields = new Map(
  Object.entries({
    width: size(0),
    height: size(8),
    content: numbers(16, 2),
    layout: choice(24, 'column', 'row', 'grid', 'absolute'),
    wrap: choice(25, false, true),
    reverse: choice(26, false, true),
    justify: choice(27, 'start', 'center', 'end', 'between', 'around', 'evenly'),
    align: choice(28, ...aligns),
    align_self: choice(29, ...aligns),
    placement: choice(30, 'flow', 'absolute', 'collapsed'),
    direction: choice(31, 'inherit', 'ltr', 'rtl'),
    padding: numbers(32, 4),
    margin: numbers(48, 4),
    gap: numbers(64, 2),
    min_width: numbers(72, 1),
    min_height: numbers(76, 1),
    max_width: numbers(80, 1, Infinity),
    max_height: numbers(84, 1, Infinity),
    column: gridLine(88, 0),
    row: gridLine(90, 0),
    column_span: gridLine(92, 1),
    row_span: gridLine(94, 1),
    flow: choice(96, 'row', 'column', 'row dense', 'column dense'),
    top: numbers(100, 1, NaN),
    right: numbers(104, 1, NaN),
    bottom: numbers(108, 1, NaN),
    left: numbers(112, 1, NaN),
    offset: numbers(116, 2),
  }),
);

/** The layout keys that it does not, and the type of each. */
export const sideKeys = new Map(
  Object.entries({ name: 'string', columns: 'string', rows: 'string', measure: 'function', children: 'object' }),
);
