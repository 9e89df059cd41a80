import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { desktop, overflows, phone, root, visit } from './site.js';

const site = join(root, 'build/web');
const pages = readdirSync(site, { recursive: true }).filter((name) => name.endsWith('.html'));
const read = (name) => readFileSync(join(site, name), 'utf8');

test('every link leads to a file, and in the manual to a heading', () => {
  const isBroken = (name, link) => {
    const [path, heading] = link.split('#');
    const target = path ? join(dirname(name), path) : name;
    return !existsSync(join(site, target)) || (heading && target.startsWith('manual') && !read(target).includes(`id="${heading}"`));
  };
  const broken = pages.flatMap((name) =>
    [...read(name).matchAll(/(?:href|src)="(?!https?:)([^"]*)"/g)].filter(([, link]) => isBroken(name, link)).map(([, link]) => `${name}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

test('every live example solves, and follows an edit', async (t) => {
  const live = pages.filter((name) => read(name).includes('<div class="live">'));
  assert.ok(live.length >= 3);
  for (const name of live) {
    const page = await visit(t, name);
    await page.locator('.live').last().locator('a[href]').waitFor();
    assert.deepEqual((await page.locator('.fault').allTextContents()).filter(Boolean), []);
    await page.locator('textarea').first().fill('{"root": {"name": "Only", "width": 123, "height": 45}}');
    const { width, height } = await page.locator('.leaf', { hasText: 'Only' }).boundingBox();
    assert.deepEqual([width, height], [123, 45]);
  }
});

test('it fits a desktop and a phone', async (t) => {
  for (const viewport of [desktop, phone]) {
    for (const name of ['index', 'manual/layout-examples', 'manual/from-yoga']) {
      assert.equal(await overflows(await visit(t, `${name}.html`, viewport), name.replace('/', '-')), false, name);
    }
  }
});
