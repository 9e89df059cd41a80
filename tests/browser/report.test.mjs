// The HTML report, of a document whose picture can be worked out by hand and of the example project.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { launch, openPage } from './chromium.mjs';

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), 'gesso report '));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function openReport(t, ...words) {
  const file = join(folder, 'report.html');
  const run = spawnSync(process.env.GESSO, ['check', ...words, '--format', 'html', '-o', file], { encoding: 'utf8' });
  assert.ok([0, 1].includes(run.status), run.stderr);
  const page = await openPage(t, browser, { offline: true });
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** The colour at a point, once the picture is the one labelled. */
async function colorAt(page, label, x, y) {
  const read = (canvas, [left, top]) => {
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy.drawImage(canvas, -left, -top);
    return [...copy.getImageData(0, 0, 1, 1).data];
  };
  return page.getByRole('img', { name: label }).evaluate(read, [x, y]);
}

test('the picture, stepper, heat map and hierarchy agree, and names stay text', async (t) => {
  const name = '</script><!--<img src=x onerror=alert(1)> @data@';
  const child = { name, left: 40, top: 20, width: 40, height: 40, color: '#0000ff' };
  const root = { name: 'Menu', layout: 'absolute', width: 'fill', height: 'fill', color: '#ff0000', children: [child] };
  const file = join(folder, '<b>&amp;.json');
  writeFileSync(file, JSON.stringify({ gesso: 1, root }));
  const page = await openReport(t, file, '--screen', '200x100', '--policy', 'none');

  await page.getByRole('button', { name: '<b>&amp;.json' }).click();
  assert.deepEqual(await colorAt(page, 'Picture, 2 draws', 60, 40), [0, 0, 255, 255]);
  await page.getByRole('button', { name: 'Previous draw' }).click();
  assert.deepEqual(await colorAt(page, 'Picture, 1 draw', 60, 40), [255, 0, 0, 255]);
  await page.getByRole('button', { name: 'Next draw' }).click();

  const picture = await page.getByRole('img').boundingBox();
  const scale = picture.width / 200;
  await page.getByRole('img').click({ position: { x: 150 * scale, y: 80 * scale } });
  assert.equal(await page.locator('.tree [aria-current] span').first().textContent(), 'Menu');
  await page.locator('.tree').getByText(name).click();
  const mark = await page.locator('.mark.selected').boundingBox();
  assert.ok(Math.abs(mark.x - picture.x - 40 * scale) < 1 && Math.abs(mark.width - 40 * scale) < 1);
  assert.equal(await page.locator('main img').count(), 0);

  await page.getByRole('button', { name: 'Overdraw' }).click();
  const shaded = [await colorAt(page, 'Overdraw', 150, 80), await colorAt(page, 'Overdraw', 60, 40)];
  const legend = await page.locator('.legend span').evaluateAll((steps) => steps.map((step) => step.style.borderColor));
  assert.deepEqual(shaded.map(([r, g, b]) => `rgb(${r}, ${g}, ${b})`), legend.slice(1, 3));
});

test('screens sort and filter, and a finding leads to its screen', async (t) => {
  const page = await openReport(t, fileURLToPath(new URL('../../examples/shop', import.meta.url)));
  const elements = async () => (await page.locator('tbody td:nth-child(5)').allTextContents()).map(Number);
  await page.getByRole('button', { name: 'Elements' }).click();
  const descending = await elements();
  assert.ok(descending.length > 2);
  assert.deepEqual(descending, descending.toSorted((a, b) => b - a));
  await page.getByRole('button', { name: 'Elements' }).click();
  assert.deepEqual(await elements(), descending.toReversed());
  await page.getByPlaceholder('Filter screens').fill('itemcard');
  assert.equal((await elements()).length, 1);

  await page.locator('nav').getByText('Findings').click();
  await page.locator('.finding .link').first().click();
  await page.getByRole('img', { name: 'Picture' }).waitFor();
  await page.goBack();
  await page.getByPlaceholder('Filter findings').waitFor();
});
