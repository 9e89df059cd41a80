import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { address, desktop, hostile, overflows, phone, root, visit } from './site.js';

function copyOfShop(t) {
  const folder = mkdtempSync(join(tmpdir(), 'gesso-web-'));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(join(root, 'examples/shop'), join(folder, 'shop'), { recursive: true });
  return join(folder, 'shop');
}

/** Drops files as the desktop would, so that folders come as entries. */
async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 70, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

async function reportOf(page) {
  await page.locator('#save').waitFor();
  return page.locator('#report').getAttribute('srcdoc');
}

test('a dropped project gives the command’s report, byte for byte, and sends nothing', async (t) => {
  const shop = copyOfShop(t);
  writeFileSync(join(shop, 'gesso.toml'), '[[budget]]\ndraws = 1\n');
  const page = await visit(t, 'inspector.html');
  const requests = [];
  page.context().on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
  await drop(page, [shop]);
  const report = await reportOf(page);

  const native = spawnSync(process.env.GESSO, ['check', shop, '--format', 'html'], { encoding: 'utf8', maxBuffer: 1 << 28 });
  assert.equal(native.status, 1, native.stderr);
  const differs = report.split('').findIndex((letter, i) => letter !== native.stdout[i]);
  assert.equal(differs, -1, `${report.slice(differs - 80, differs + 80)}\n${native.stdout.slice(differs - 80, differs + 80)}`);
  assert.equal(report.length, native.stdout.length);
  const isOwnCode = (request) => request.startsWith(`GET ${address}`) && /\.(js|wasm|svg)$/.test(request);
  assert.deepEqual(requests.filter((request) => !isOwnCode(request) && !request.startsWith('GET data:')), []);
});

test('a hostile name in a lone prefab stays text', async (t) => {
  const file = join(copyOfShop(t), '<img src=x onerror=alert(3)>.prefab');
  const prefab = readFileSync(join(root, 'examples/shop/Assets/Prefabs/ItemCard.prefab'), 'utf8');
  writeFileSync(file, prefab.replaceAll(/m_Name: \S.*/g, `m_Name: '${hostile}'`));
  const page = await visit(t, 'inspector.html');
  await drop(page, [file]);
  await reportOf(page);
  const report = page.frameLocator('#report');
  await report.getByText('<img src=x onerror=alert(3)>.prefab').first().click();
  await report.getByText(hostile).filter({ visible: true }).first().waitFor();
  assert.equal(await report.locator('img[src=x]').count(), 0);
  assert.equal(await page.getAttribute('#report', 'sandbox'), 'allow-scripts');

  await page.click('#example');
  await report.getByText('Town.unity').first().click();
  await report.getByRole('heading', { name: 'Town' }).waitFor();
  await overflows(page, 'screen');
});

test('a chosen folder is checked, and what is no screen is refused', async (t) => {
  const shop = copyOfShop(t);
  const page = await visit(t, 'inspector.html');
  await page.setInputFiles('#files', join(shop, 'Assets/Sprites/backdrop.png'));
  await page.getByText('nothing to check').waitFor();
  await page.setInputFiles('#folder', join(shop, 'Assets'));
  assert.match(await reportOf(page), /Assets\/Prefabs\/Hud\.prefab/);
});

test('the example opens by keyboard, and fits a desktop and a phone', async (t) => {
  for (const viewport of [desktop, phone]) {
    const page = await visit(t, 'inspector.html', viewport);
    assert.equal(await overflows(page, 'inspector'), false);
    await page.locator('#example').press('Enter');
    await page.frameLocator('#report').getByText('Town').first().waitFor();
    assert.equal(await overflows(page, 'report'), false);
  }
});
