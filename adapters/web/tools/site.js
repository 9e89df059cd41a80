// node site.js MODULES OUT: writes the pages around the package, which must be in OUT already.

import { cpSync, existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeManual } from './manual.js';
import { page } from './page.js';

const [modules, out] = process.argv.slice(2);
const root = join(import.meta.dirname, '../../..');
const source = join(root, 'adapters/web/site');

for (const folder of ['site', 'manual']) rmSync(join(out, folder), { recursive: true, force: true });
cpSync(source, join(out, 'site'), { recursive: true, filter: (path) => !path.endsWith('.html') });
for (const [name, title] of Object.entries({ index: '', playground: 'Playground', inspector: 'Inspector' })) {
  const body = readFileSync(join(source, `${name}.html`), 'utf8');
  writeFileSync(join(out, `${name}.html`), page({ title, section: title, body }));
}
writeManual(root, out);

cpSync(join(root, 'examples/inventory/art'), join(out, 'art'), { recursive: true });
const fonts = ['liberation2', 'liberation'].map((name) => `/usr/share/fonts/truetype/${name}`).find(existsSync);
for (const name of ['LiberationSerif-Bold.ttf', 'LiberationSans-Bold.ttf']) {
  cpSync(join(fonts, name), join(out, 'art', name), { dereference: true });
}

const shop = join(root, 'examples/shop');
const shopFiles = readdirSync(shop, { recursive: true }).filter((path) => statSync(join(shop, path)).isFile());
const example = shopFiles.map((path) => [`/shop/${path}`, readFileSync(join(shop, path), 'base64')]);
writeFileSync(join(out, 'example.json'), JSON.stringify(Object.fromEntries(example)));

for (const name of ['playground.wasm', 'checker.wasm']) cpSync(join(modules, name), join(out, name));
