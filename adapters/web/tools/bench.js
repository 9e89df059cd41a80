// Builds, solves and reads back the same trees with Gesso and with the yoga-layout package, in one run.

import assert from 'node:assert/strict';
import Yoga from 'yoga-layout';
import { load } from '../../../build/web/package/layout.js';

/** A scene is a list of `{parent, keys}`, parents first. */
const scenes = {
  /** Rows of twelve, each child in pixels, Fill or Percentage. */
  rows(size) {
    const scene = [{ keys: { width: 1600, gap: 2 } }];
    for (let i = 0, row = 0; scene.length < size; ++i) {
      if (i % 13 === 0) {
        row = scene.push({ parent: 0, keys: { layout: 'row', width: 'fill', padding: 4, gap: 4 } }) - 1;
      } else {
        const width = [20 + ((i * 7) % 70), 'fill', 'fill 2', '4%'][i % 4];
        scene.push({ parent: row, keys: { width, height: 16 + (i % 24) } });
      }
    }
    return scene;
  },
  /** Four children to a node, rows and columns by turns. */
  nested(size) {
    const scene = [{ keys: { layout: 'row', width: 8000 } }];
    for (let i = 1; i < size; ++i) {
      const parent = (i - 1) >> 2;
      const layout = scene[parent].keys.layout === 'row' ? 'column' : 'row';
      scene.push({ parent, keys: i * 4 + 1 < size ? { layout, width: 'fill', gap: 1 } : { width: 'fill', height: 12 } });
    }
    return scene;
  },
};

const { createLayout } = await load();

function withGesso(scene, rects) {
  const layout = createLayout();
  layout.set(layout.root, scene[0].keys);
  const nodes = [layout.root];
  for (let i = 1; i < scene.length; ++i) nodes.push(layout.add(nodes[scene[i].parent], scene[i].keys));
  layout.solve();
  for (let i = 0; i < nodes.length; ++i) {
    const { x, y, width, height } = layout.rect(nodes[i]);
    store(rects, i, x, y, width, height);
  }
  return () => layout.destroy();
}

const config = Yoga.Config.create();
config.setPointScaleFactor(0);

/** Yoga gets only the calls that a node needs. */
function withYoga(scene, rects) {
  const nodes = [];
  const childCounts = new Uint32Array(scene.length);
  for (const { parent, keys } of scene) {
    const node = Yoga.Node.create(config);
    const weight = keys.width === 'fill' ? 1 : keys.width === 'fill 2' ? 2 : 0;
    if (weight === 0) node.setWidth(keys.width);
    else if (scene[parent].keys.layout === 'row') node.setFlex(weight);
    if (keys.height) node.setHeight(keys.height);
    else if (scene[parent]?.keys.layout === 'row') node.setAlignSelf(Yoga.ALIGN_FLEX_START);
    if (keys.layout === 'row') node.setFlexDirection(Yoga.FLEX_DIRECTION_ROW);
    if (keys.padding) node.setPadding(Yoga.EDGE_ALL, keys.padding);
    if (keys.gap) node.setGap(Yoga.GUTTER_ALL, keys.gap);
    nodes[parent]?.insertChild(node, childCounts[parent]++);
    nodes.push(node);
  }
  nodes[0].calculateLayout();
  for (let i = 0; i < nodes.length; ++i) {
    const { left, top, width, height } = nodes[i].getComputedLayout();
    store(rects, i, left, top, width, height);
  }
  return () => nodes[0].freeRecursive();
}

/** A wall clock would charge the slower side more for whatever else the machine is doing. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function store(rects, node, x, y, width, height) {
  rects[node * 4] = x;
  rects[node * 4 + 1] = y;
  rects[node * 4 + 2] = width;
  rects[node * 4 + 3] = height;
}

for (const [name, make] of Object.entries(scenes)) {
  for (const size of [1000, 10000]) {
    const scene = make(size);
    const [gesso, yoga] = [withGesso, withYoga].map((run) => ({ run, ms: Infinity, rects: new Float32Array(size * 4) }));
    // They take turns, and each keeps its best time. Freeing is not timed.
    for (let round = 0; round < 200_000 / size; ++round) {
      for (const side of [gesso, yoga]) {
        const start = cpuMs();
        const free = side.run(scene, side.rects);
        side.ms = Math.min(side.ms, cpuMs() - start);
        free();
      }
    }
    const differs = gesso.rects.findIndex((value, i) => !(Math.abs(value - yoga.rects[i]) < 0.1));
    assert.equal(differs, -1, `${name}: the engines disagree at node ${differs >> 2}`);
    const times = `gesso ${gesso.ms.toFixed(3)} ms, yoga-layout ${yoga.ms.toFixed(2)} ms`;
    console.log(`${`${name}/${size}`.padEnd(14)}${times}: ${(yoga.ms / gesso.ms).toFixed(1)}x`);
  }
}
