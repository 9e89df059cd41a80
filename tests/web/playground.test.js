import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateRawSync } from 'node:zlib';
import { desktop, hostile, overflows, phone, visit } from './site.js';

const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();
const linkTo = (text) => `playground.html#${new URLSearchParams({ document: deflateRawSync(text).toString('base64') })}`;
const documentOf = (root) => JSON.stringify({ gesso: 1, root });
const bar = { layout: 'row', width: 'fill', children: [{ name: 'Side', width: 100, height: 50, color: '#f00' }, { name: 'Rest', width: 'fill', height: 50 }] };

async function open(t, path, viewport) {
  const page = await visit(t, path, viewport);
  await shows(page, '#fewest .draws', 'draw');
  return page;
}

async function drag(page, selector, across, down) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + across, y + height / 2 + down, { steps: 2 });
  await page.mouse.up();
}

test('handles resize the screen and a node, by pointer and by key', async (t) => {
  const page = await open(t, linkTo(documentOf(bar)));
  await page.locator('#fewest .picture').click({ position: { x: 300, y: 20 } });
  await shows(page, '#rect', '660 × 50 at 100, 0');
  await drag(page, '.screen > [data-axes=xy]', -260, -100);
  await shows(page, '#rect', '400 × 50');
  await page.locator('.screen > [data-axes=x]').press('ArrowLeft');
  await shows(page, '#rect', '390 × 50');
  await page.locator('#nodes').press('ArrowUp');
  await shows(page, '#rect', '100 × 50 at 0, 0');
  await drag(page, '#selection [data-axes=x]', 40, 0);
  await shows(page, '#rect', '140 × 50');
  assert.equal(await page.inputValue('#fields [name=width]'), '140');
});

test('edits show at once, errors show in place, and a link brings the document back', async (t) => {
  const page = await open(t, 'playground.html');
  await page.selectOption('#nodes', '[0,2]');
  await page.fill('#fields [name=color]', '#402000');
  await shows(page, '[data-stage=meshed]', /^1$/);
  await page.fill('#fields [name=width]', 'wide');
  await shows(page, '#fields .fault', '"width"');

  await page.getByText('Document', { exact: true }).click();
  await page.fill('#document', '{"gesso": 1,\n"root": {\n"widht": 5}}');
  await shows(page, '#document-fault', /Line 3: .*Did you mean "width"/);
  assert.equal((await page.textContent('#lines mark')).trim(), '3');
  await page.setViewportSize({ ...desktop, height: 500 });
  const { y, height } = await page.locator('#document-fault').boundingBox();
  assert.ok(y >= 0 && y + height <= 500, 'the message is in view');
  await page.fill('#document', documentOf(bar));
  await page.getByText('Code', { exact: true }).click();
  await page.selectOption('#language', 'C#');
  await page.click('#copy');
  await shows(page, '#notice', 'copied');
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /root\.Box\(\)\.Name\("Rest"\)\.Width\(Size\.Fill\(\)\)/);

  await page.click('#share');
  await shows(page, '#notice', 'link is copied');
  await page.reload();
  await shows(page, '#nodes', 'Rest');
});

test('a hostile link stays text, and a broken one says so', async (t) => {
  const page = await open(t, linkTo(documentOf({ name: hostile, text: hostile })));
  assert.equal(await page.textContent('#nodes'), hostile);
  const change = (link) => page.evaluate((hash) => (location.hash = hash), link.split('#')[1]);
  await change(linkTo(documentOf({ [hostile]: 1 })));
  await shows(page, '#document-fault', '<img src=x');
  assert.equal(await page.locator('main img').count(), 0);
  await change(linkTo(' '.repeat(50 << 20)));
  await shows(page, '#notice', 'over 1 MB');
  await change('#document=AAAA');
  await shows(page, '#notice', 'damaged');
  await change(linkTo(`{"gesso": 1, "root": ${'{"children": ['.repeat(9000)}${']}'.repeat(9000)}}`));
  await shows(page, '#document-fault', '100 levels');
});

test('the shop is one draw, and more by uGUI’s rules', async (t) => {
  const page = await open(t, 'playground.html');
  await page.getByText('Batches', { exact: true }).click();
  await page.check('[name=compare]');
  await shows(page, '#ugui .draws', 'draws');
  assert.equal(await page.textContent('#fewest .draws'), '1 draw');
  await overflows(page, 'batches');
  await page.getByText('Overdraw', { exact: true }).click();
  await overflows(page, 'overdraw');
});

test('the list scrolls by wheel, and jumps to its last row', async (t) => {
  const page = await open(t, 'playground.html#scene=list');
  await page.uncheck('[name=rebuilds]');
  const picture = page.locator('#fewest .picture');
  await picture.hover();
  await page.mouse.wheel(0, 130);
  await shows(page, '[data-stage=meshed]', /^0$/); // A frame of scrolling in which no row enters.
  await page.locator('#row').press('End');
  await shows(page, '[data-stage=meshed]', /^[1-9]\d$/);
  await overflows(page, 'list');
});

test('the example game runs', async (t) => {
  const page = await open(t, 'playground.html#scene=game');
  await page.locator('#fewest .picture').click({ position: { x: 400, y: 200 } });
  assert.match(await page.textContent('#fewest .draws'), /^[1-9] draws?$/);
  await overflows(page, 'game');
});

test('WebGL draws boxes, clips, stencil masks and baked layers', async (t) => {
  const page = await visit(t, 'index.html');
  const row = await page.evaluate(async () => {
    const gesso = await (await import('./package/index.js')).load();
    const canvas = new OffscreenCanvas(8, 2);
    const [ui, renderer] = [gesso.createUi(), gesso.createRenderer(canvas)];
    ui.setScreen(8, 2);
    ui.addImage('left', { width: 2, height: 1, data: Uint8Array.of(255, 255, 255, 255, 255, 255, 255, 0) });
    const cell = { width: 2, height: 2 };
    const masked = { ...cell, image: 'left', mask: { show_graphic: false }, children: [{ ...cell, color: '#00f' }] };
    ui.add(ui.root, { layout: 'row', children: [
      { ...cell, color: '#f00' },
      { ...cell, children: [{ width: 1, height: 2, clip: true, children: [{ ...cell, color: '#0f0' }] }] },
      masked,
      { ...cell, baked: true, children: [masked] },
    ] });
    renderer.render(ui.frame());
    const pixels = new Uint8Array(32);
    const gl = canvas.getContext('webgl2');
    gl.readPixels(0, 0, 8, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...new Uint32Array(pixels.buffer)];
  });
  const [red, green, blue] = [0xff0000ff, 0xff00ff00, 0xffff0000];
  assert.deepEqual(row, [red, red, green, 0, blue, 0, blue, 0]);
});

test('it fits a desktop and a phone', async (t) => {
  for (const viewport of [desktop, phone]) {
    const page = await open(t, 'playground.html', viewport);
    await page.uncheck('[name=rebuilds]');
    await page.selectOption('#nodes', '[2,1]');
    assert.equal(await overflows(page, 'playground'), false);
  }
});
