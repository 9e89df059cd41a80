// The inventory example's pictures and fonts.

const folder = new URL('../../art/', import.meta.url);

/** @param {string} name */
export async function loadSvg(name) {
  const image = Object.assign(new Image(), { src: new URL(name, folder).href });
  await image.decode();
  return image;
}

/** @param {string} name */
export async function loadBytes(name) {
  return new Uint8Array(await (await fetch(new URL(name, folder))).arrayBuffer());
}

/**
 * @param {HTMLImageElement} image
 * @param {number} width
 */
export function drawn(image, width) {
  const canvas = new OffscreenCanvas(width, Math.round((width * image.height) / image.width));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context;
}

/** In the order of icons.svg. */
export const iconNames = `sword flame-sword axe bow staff dagger shield helm cuirass boots gauntlet ring amulet red-potion
  blue-potion green-potion scroll tome ruby sapphire key roast coin herb`.split(/\s+/);

const side = 112;
const sheet = drawn(await loadSvg('icons.svg'), side * 8);

/** @param {import('../../package/ui.js').Ui} ui */
export function addIcons(ui) {
  iconNames.forEach((name, i) => ui.addImage(name, sheet.getImageData((i % 8) * side, (i >> 3) * side, side, side)));
}
