// node serve.js FOLDER PORT: serves the folder's files to this computer alone.

import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';

const types = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Resolves to the server once it listens. Port 0 takes any free one. */
export function serve(folder, port) {
  const server = createServer(async (request, response) => {
    try {
      // Normalising a path that starts at the root removes every `..`.
      const path = normalize(decodeURIComponent(new URL(request.url, 'http://localhost').pathname));
      const file = join(folder, path.endsWith('/') ? `${path}index.html` : path);
      const bytes = await readFile(file);
      response.writeHead(200, { 'content-type': types[extname(file)] ?? 'application/octet-stream' }).end(bytes);
    } catch {
      response.writeHead(404).end('Not found');
    }
  });
  return new Promise((resolve, reject) => server.on('error', reject).listen(port, '127.0.0.1', () => resolve(server)));
}

if (process.argv[1] === import.meta.filename) {
  const [folder, port] = process.argv.slice(2);
  try {
    const server = await serve(folder, Number(port));
    console.log(`Gesso is at http://127.0.0.1:${server.address().port}/`);
  } catch (error) {
    console.error(`Port ${port} cannot be used (${error.code}). Name another: ./dev web --serve PORT`);
    process.exitCode = 2;
  }
}
