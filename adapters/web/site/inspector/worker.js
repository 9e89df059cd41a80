// Runs one check off the page's thread, where files can be read as the checker asks for them.

import { Wasm } from '../../package/wasm.js';

/** @param {MessageEvent<{files: import('./files.js').Dropped[], paths: string[], screen: string}>} message */
self.onmessage = async ({ data: { files, paths, screen } }) => {
  try {
    const wasm = await Wasm.load(new URL('../../checker.wasm', import.meta.url));
    const reader = new /** @type {any} */ (self).FileReaderSync();
    wasm.host.progress = (/** @type {number} */ done, /** @type {number} */ total) => postMessage({ done, total });
    wasm.host.readFile = (/** @type {number} */ id, /** @type {number} */ at, /** @type {number} */ size) => {
      wasm.u8.set(new Uint8Array(reader.readAsArrayBuffer(files[id].file.slice(0, size))), at >>> 0);
      return true; // If reading throws, the checker gets 0 and reports the file.
    };
    files.forEach(({ path, file }, id) => wasm.lend(path, (...text) => wasm.call.checker_add_file(...text, id, file.size)));
    for (const path of paths) wasm.lend(path, wasm.call.checker_add_path);
    postMessage({ html: wasm.text(wasm.lend(screen, wasm.call.checker_html)) });
  } catch (error) {
    postMessage({ fault: String(error) });
  }
};
