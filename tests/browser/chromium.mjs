import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** Starts the Chromium that CHROMIUM names, or the one on the PATH. */
export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--enable-unsafe-swiftshader'], // WebGL without a graphics card.
  });
}

/** A page that fails `test` if it logs an error or a warning, throws, or opens a dialog. */
export async function openPage(test, browser, options = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.on('console', (message) => {
    // The software driver remarks on its own speed.
    if (['error', 'warning'].includes(message.type()) && !message.text().includes('Performance')) {
      faults.push(message.text());
    }
  });
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('dialog', (dialog) => {
    faults.push(`a dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}
