/** `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`. @typedef {string} Color */
/** @typedef {[x: number, y: number]} Pair */
/** @typedef {import('./style.js').Edges} Edges */
/**
 * @typedef {object} ImageKeys
 * @property {string} [source] A name given to addImage().
 * @property {Color} [color]
 * @property {'simple' | 'sliced' | 'tiled' | 'filled'} [mode]
 * @property {Edges} [border]
 * @property {number} [texels_per_unit]
 * @property {boolean} [preserve_aspect]
 * @property {boolean} [fill_center]
 * @property {string} [fill_method]
 * @property {number} [fill_origin]
 * @property {boolean} [fill_clockwise]
 * @property {number} [fill_amount]
 */
/**
 * @typedef {object} TextKeys
 * @property {string} [value]
 * @property {string} [font] A name given to addFont().
 * @property {number} [size]
 * @property {number} [min_size]
 * @property {Color} [color]
 * @property {number} [line_spacing]
 * @property {boolean} [wrap]
 * @property {boolean} [ellipsis]
 * @property {'start' | 'center' | 'end' | 'left' | 'right'} [align]
 * @property {'top' | 'middle' | 'bottom'} [vertical_align]
 * @property {'auto' | 'ltr' | 'rtl'} [direction]
 * @property {number} [outline_width]
 * @property {Color} [outline_color]
 * @property {Pair} [shadow_offset]
 * @property {number} [shadow_blur]
 * @property {Color} [shadow_color]
 */
/**
 * The graphics keys of a document's node.
 * @typedef {object} Graphics
 * @property {Color} [color]
 * @property {Color} [bottom_color]
 * @property {number | [number, number, number, number]} [radius]
 * @property {number} [border]
 * @property {Color} [border_color]
 * @property {string | ImageKeys} [image]
 * @property {string | TextKeys} [text]
 * @property {{kind?: 'shadow' | 'outline', color?: Color, distance?: Pair, use_graphic_alpha?: boolean}[]} [effects]
 * @property {number} [material]
 * @property {boolean} [visible]
 * @property {number} [opacity]
 * @property {Color} [tint]
 * @property {number | Pair} [scale]
 * @property {number} [rotation]
 * @property {Pair} [pivot]
 * @property {boolean | {padding?: Edges, softness?: number | Pair}} [clip]
 * @property {boolean | {show_graphic?: boolean}} [mask]
 * @property {boolean | {layer?: number, order?: number}} [canvas]
 * @property {boolean} [baked]
 * @property {boolean | {padding?: Edges}} [hit]
 */

/** The document whose root has these keys. @param {object} root */
export function documentOf(root) {
  return { gesso: 1, root };
}
