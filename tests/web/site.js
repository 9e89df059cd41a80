import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';
import { serve } from '../../adapters/web/tools/serve.js';
import { launch, openPage } from '../browser/chromium.mjs';

export const root = join(import.meta.dirname, '../..');
export const desktop = { width: 1360, height: 860 };
export const phone = { width: 390, height: 800 };
export const hostile = '<img src=x onerror=alert(1)></script><script>alert(2)</script>';

// The site is served below a folder, as a host of pages would serve it.
const server = await serve(join(root, 'build'), 0);
const browser = await launch();
export const address = `http://127.0.0.1:${server.address().port}/web/`;
after(async () => {
  await browser.close();
  server.close();
});

export async function visit(test, path, viewport = desktop) {
  const page = await openPage(test, browser, { viewport, permissions: ['clipboard-read', 'clipboard-write'] });
  page.setDefaultTimeout(60_000);
  await page.goto(address + path);
  return page;
}

/** Leaves a picture in build/screenshots, and says whether the page is wider than its window. */
export async function overflows(page, name) {
  mkdirSync(join(root, 'build/screenshots'), { recursive: true });
  await page.screenshot({ path: join(root, `build/screenshots/${name}-${page.viewportSize().width}.png`), fullPage: true });
  return page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
}
