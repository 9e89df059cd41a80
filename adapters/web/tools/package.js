// node package.js MODULES OUT: puts the npm package together, with types made from the sources' comments.

import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [modules, out] = process.argv.slice(2);
const root = join(import.meta.dirname, '../../..');
const source = join(root, 'adapters/web/package');

cpSync(source, out, { recursive: true });
cpSync(join(root, 'LICENSE'), join(out, 'LICENSE'));
cpSync(join(root, 'docs/web.md'), join(out, 'README.md'));
for (const name of readdirSync(modules).filter((file) => ['layout.wasm', 'ui.wasm'].includes(file))) {
  cpSync(join(modules, name), join(out, name));
}

// The libraries and the font inside the modules ask that their notices go with them.
const notices = `libfreetype-dev libharfbuzz-dev libfribidi-dev libunibreak-dev libutf8proc-dev libfmt-dev libstb-dev
  libfast-float-dev rapidjson-dev libutfcpp-dev libhwy-dev libtomlplusplus-dev libpng-dev zlib1g fonts-liberation2
  wasi-libc libc++-19-dev-wasm32`.split(/\s+/);
const noticeOf = (name) => `==== ${name}\n\n${readFileSync(`/usr/share/doc/${name}/copyright`, 'utf8')}`;
writeFileSync(join(out, 'NOTICES'), notices.map(noticeOf).join('\n'));

const [, version] = /project\(gesso VERSION (\S+)/.exec(readFileSync(join(root, 'CMakeLists.txt'), 'utf8'));
const manifest = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8'));
writeFileSync(join(out, 'package.json'), `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);

const scripts = readdirSync(source).filter((file) => file.endsWith('.js'));
const options = '--ignoreConfig --allowJs --declaration --emitDeclarationOnly --strict --target es2023 --module nodenext'.split(' ');
execFileSync(join(root, 'node_modules/.bin/tsc'), [...options, '--outDir', out, ...scripts], {
  cwd: source,
  stdio: 'inherit',
});
