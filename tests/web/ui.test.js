import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { load } from '../../build/web/package/index.js';
import { toCpp } from '../../build/web/site/playground/code.js';

const root = join(import.meta.dirname, '../..');
const gesso = await load();

function screen() {
  const ui = gesso.createUi();
  ui.setScreen(200, 100);
  return ui;
}

function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'gesso-web-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('boxes and text are one draw, and an edit rebuilds one mesh', () => {
  const ui = screen();
  ui.add(ui.root, { color: '#102030', width: 50, height: 20 });
  const label = ui.add(ui.root, { color: '#fff', text: 'Hi' });
  const first = ui.frame();
  assert.equal(first.draws.length, 1);
  assert.deepEqual(first.uploads.map(({ texture, channels }) => [texture, channels]), [[first.draws[0].textures[0], 1]]);
  assert.ok(first.tables.vertices.words.includes(0xff302010));
  assert.equal(ui.frame().changed, false);

  ui.set(label, { color: '#000' });
  assert.equal(ui.frame().work.meshed, 1);
  // Liberation Sans advances H by 1479 and i by 455 of 2048.
  assert.ok(Math.abs(ui.rect(label).width - (16 * (1479 + 455)) / 2048) < 1, 'the text was kept');
});

test('a wrong graphic throws and changes nothing', () => {
  const ui = screen();
  assert.throws(() => ui.add(ui.root, { colour: '#fff' }), /Did you mean "color"/);
  assert.throws(() => ui.set(ui.root, { width: 5, image: 'absent' }), /addImage/);
  assert.throws(() => ui.checkDocument('{"gesso": 1,\n"root": {"widht": 1}}'), { name: 'GessoError', line: 2 });
  assert.deepEqual([ui.frame().draws, ui.nodeCount, ui.rect(ui.root).width], [[], 1, 200]);
});

test('a font with a damaged character map is survived', () => {
  const font = readFileSync(join(root, 'build/web/art/LiberationSans-Bold.ttf'));
  const ui = screen();
  ui.addFont('whole', font);
  assert.throws(() => ui.addFont('none', font.subarray(100, 200)), { name: 'GessoError' });

  // FreeType leaves its check of such a table by longjmp.
  const cmap = font.readUInt32BE(font.indexOf('cmap') + 8);
  for (let i = 0; i < font.readUInt16BE(cmap + 2); ++i) font.writeUInt16BE(0xfffe, cmap + font.readUInt32BE(cmap + 8 + i * 8) + 6);
  ui.addFont('damaged', font);
  const label = ui.add(ui.root, { text: { value: 'Hi', font: 'damaged' } });
  ui.frame();
  assert.ok(ui.rect(label).width > 0);
});

test('a million rows have cells only for those in view, which an insertion leaves in place', () => {
  const ui = screen();
  const bound = new Set();
  const list = ui.addList(ui.root, { count: 1_000_000, rowSize: 20, bind: (_cell, row) => bound.add(row) });
  ui.frame();
  bound.clear();
  list.scrollToRow(700_000);
  ui.frame();
  assert.deepEqual([...bound].sort((a, b) => a - b), [700_000, 700_001, 700_002, 700_003, 700_004]);
  list.insert(0, 3);
  ui.frame();
  assert.deepEqual([list.count, list.offset], [1_000_003, 700_003 * 20]);
  assert.ok(ui.nodeCount < 30);
  assert.throws(() => list.insert(-1), RangeError);
  ui.destroy();
  assert.throws(() => list.count, /destroyed/);
});

test('an exception in a list’s callback reaches frame(), and the Ui goes on', () => {
  const ui = screen();
  let keys = { color: 'mauve' };
  const list = ui.addList(ui.root, { count: 3, bind: (cell) => ui.set(cell, keys) });
  assert.throws(() => ui.frame(), /color/);
  keys = { color: '#fff' };
  list.refresh();
  assert.equal(ui.frame().draws.length, 1);
});

test('the packed package installs, has types, and runs the manual’s first example', (t) => {
  const folder = scratchFolder(t);
  const run = (command, ...words) => execFileSync(command, words, { cwd: folder, encoding: 'utf8' }).trim();
  mkdirSync(join(folder, 'node_modules'));
  run('npm', 'install', '--offline', '--no-audit', '--silent', run('npm', 'pack', '--silent', join(root, 'build/web/package')));
  writeFileSync(join(folder, 'first.mjs'), /```js\n(.*?)```/s.exec(readFileSync(join(root, 'docs/web.md'), 'utf8'))[1]);
  assert.equal(run('node', 'first.mjs'), '{ x: 672, y: 8, width: 120, height: 32 }');
  const usage = readFileSync(join(root, 'tests/web/usage.ts'), 'utf8');
  writeFileSync(join(folder, 'usage.mts'), usage.replace(/'\.\..*index\.js'/, "'gesso-ui'"));
  run(join(root, 'node_modules/.bin/tsc'), '--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext', 'usage.mts');
});

test('the playground’s C++ compiles, whatever a name holds', (t) => {
  const leaf = {
    name: '"); oops("\\\n*/ é', width: '33.5%', height: 'aspect 1.5', margin: [1, 2, 3.5, 4], content: [1, 2], offset: [1e9, -1],
    column: 2, row: 3, row_span: 2, align_self: 'baseline', placement: 'absolute', left: 0.25, color: '#1234', bottom_color: '#102030',
    radius: [1, 2, 3, 4], border: 1, border_color: '#fff', text: { value: 'a', size: 12, color: '#fff' }, image: 'coin', clip: true, scale: 2,
  };
  const tree = { layout: 'grid', columns: '1fr', flow: 'row dense', gap: [1, 2], direction: 'rtl', wrap: true, children: [{ width: 'fill 2', children: [leaf] }] };
  const file = join(scratchFolder(t), 'screen.cpp');
  writeFileSync(file, `#include <gesso/builder.hpp>\ngesso::Sprite sprite(const char*);\nvoid make(gesso::Ui& ui) {\n${toCpp(tree)}}`);
  assert.doesNotMatch(toCpp(tree), /by hand/);
  execFileSync('g++', ['-std=c++20', '-fsyntax-only', '-I', join(root, 'include'), file]);
});
