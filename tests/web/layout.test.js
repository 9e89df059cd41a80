import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { load } from '../../build/web/package/layout.js';

const { createLayout } = await load();
const model = new URL('../../../shared/reference/model.jsonl', import.meta.url);

function solved({ children = [], ...keys }) {
  const layout = createLayout();
  layout.set(layout.root, keys);
  for (const child of children) layout.add(layout.root, child);
  layout.solve();
  return layout;
}

function hashOf(layout) {
  const below = (node) => [node, ...layout.children(node).flatMap(below)];
  const rects = Float32Array.from(below(layout.root).flatMap((node) => Object.values(layout.absoluteRect(node))));
  return new Uint8Array(rects.buffer).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619) >>> 0, 2166136261);
}

function assertSameAsNative(roots) {
  const input = roots.map((root) => JSON.stringify({ gesso: 1, root })).join('\n');
  const native = execFileSync(process.env.LAYOUT_HASHES, { input, encoding: 'utf8' }).trim().split('\n').map(Number);
  assert.deepEqual(roots.map(solved).map(hashOf), native);
}

test('the module is under 40 KB gzipped', () => {
  const { length } = gzipSync(readFileSync(new URL('../../build/web/package/layout.wasm', import.meta.url)));
  assert.ok(length < 40_000, `${length} bytes`);
});

test('the model has Chromium’s rectangles and native bits', { skip: !existsSync(model) && 'no ../shared' }, () => {
  const cases = readFileSync(model, 'utf8').trim().split('\n').map((line) => JSON.parse(line));
  assert.equal(cases.length, 360);
  for (const { case: title, document, rects } of cases) {
    const layout = solved(document.root);
    for (const [name, expected] of Object.entries(rects)) {
      const got = Object.values(layout.absoluteRect(layout.find(name)));
      assert.ok(got.every((value, i) => Math.abs(value - expected[i]) <= 0.1), `${title} ${name}: ${got.join()}`);
    }
  }
  assertSameAsNative(cases.map((each) => each.document.root));
});

test('random trees with every key have native bits', () => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const length = () => Math.round(random() * 9000) / 100;
  const lengths = (count) => Array.from({ length: count }, length);
  const size = () => pick(length() * 4, 'hug', 'fill', `fill ${length()}`, `${length()}%`, 'aspect 1.3');
  const align = () => pick('auto', 'start', 'center', 'end', 'baseline');
  const tracks = () => pick('1fr 2fr auto', '30% minmax(40, 1fr)', 'repeat(auto-fit, minmax(33, 1fr))');
  const makers = {
    ...Object.fromEntries('min_width min_height max_width max_height left top right bottom'.split(' ').map((key) => [key, length])),
    ...Object.fromEntries('column row column_span row_span'.split(' ').map((key) => [key, () => pick(1, 2, 3)])),
    ...Object.fromEntries('content offset gap'.split(' ').map((key) => [key, () => lengths(2)])),
    width: size,
    height: size,
    padding: () => pick(length(), lengths(4)),
    margin: () => pick(length(), lengths(4)),
    layout: () => pick('column', 'row', 'grid', 'absolute'),
    justify: () => pick('start', 'center', 'end', 'between', 'around', 'evenly'),
    align,
    align_self: align,
    wrap: () => true,
    reverse: () => true,
    direction: () => pick('inherit', 'ltr', 'rtl'),
    placement: () => pick('flow', 'flow', 'absolute', 'collapsed'),
    flow: () => pick('row', 'column', 'row dense', 'column dense'),
    columns: tracks,
    rows: tracks,
  };
  const tree = (depth) => ({
    ...Object.fromEntries(Object.entries(makers).filter(() => random() < 0.3).map(([key, make]) => [key, make()])),
    children: Array.from({ length: depth > 0 ? pick(1, 3, 4) : 0 }, () => tree(depth - 1)),
  });
  assertSameAsNative(Array.from({ length: 300 }, () => tree(3)));
});

test('an edit keeps the other keys, and solve() lists what moved', () => {
  const layout = solved({ layout: 'row', width: 300, children: [{ width: 100, height: 20 }, { width: 'fill', height: 20 }] });
  const [first, second] = layout.children(layout.root);
  layout.set(first, { width: 50 });
  const { nodes, rects } = layout.solve();
  assert.deepEqual([...nodes], [first, second]);
  assert.deepEqual([...rects], [0, 0, 50, 20, 50, 0, 250, 20]);
  layout.set(first, { width: undefined });
  layout.solve();
  assert.equal(layout.rect(second).width, 300);
});

test('a wrong key or value throws and changes nothing', () => {
  const layout = solved({ width: 10 });
  const wrong = [{ widht: 1 }, { height: 'tall' }, { height: '50' }, { height: 'fill 2%' }, { gap: [1] }, { columns: '1fz' }];
  for (const keys of wrong) {
    const error = { name: 'TypeError', message: new RegExp(Object.keys(keys)[0]) };
    assert.throws(() => layout.set(layout.root, { width: 99, ...keys }), error);
    assert.throws(() => layout.add(layout.root, { children: [{}, keys] }), error);
  }
  layout.solve();
  assert.deepEqual([layout.nodeCount, layout.rect(layout.root).width], [1, 10]);
});

test('a removed node is harmless, and a destroyed layout says so', () => {
  const layout = createLayout();
  const gone = layout.add(layout.root);
  layout.remove(gone);
  const next = layout.add(layout.root, { name: 'später' });
  assert.deepEqual([layout.set(gone, { width: 1 }), layout.add(gone), layout.add(NaN)], [false, 0, 0]);
  assert.equal(layout.name(next), 'später');
  layout.destroy();
  assert.throws(() => layout.solve(), /destroyed/);
});

test('measured content wraps, and a callback’s exception reaches the caller', () => {
  const measure = (maxWidth) => ({ width: Math.min(maxWidth, 400), height: Math.ceil(400 / Math.min(maxWidth, 400)) * 10 });
  const layout = solved({ width: 100, children: [{ name: 'text', width: 'fill', measure }] });
  assert.equal(layout.rect(layout.root).height, 40);
  layout.set(layout.find('text'), { measure: () => layout.destroy() });
  assert.throws(() => layout.solve(), /callback/);
  layout.set(layout.find('text'), { measure: undefined, content: [5, 7] });
  layout.solve();
  assert.equal(layout.rect(layout.root).height, 7);
});

test('a chain of 100,000 nodes grows the memory and takes no stack', () => {
  let tree = { content: [1, 1] };
  for (let i = 0; i < 100_000; ++i) tree = { padding: [0, 0, 1, 0], children: [tree] };
  const layout = solved(tree);
  assert.equal(layout.rect(layout.root).height, 100_001);
});
