// A shared document lies in the link's fragment, which a browser sends to no server.

export const mostBytes = 1 << 20;

/** @param {string} json */
export async function toFragment(json) {
  const packed = new Blob([json]).stream().pipeThrough(new CompressionStream('deflate-raw'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return `#${new URLSearchParams({ document: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) })}`;
}

/** @param {string} base64 The fragment's `document`. */
export async function unpack(base64) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > mostBytes) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    return await new Response(packed.stream().pipeThrough(new DecompressionStream('deflate-raw')).pipeThrough(limit)).text();
  } catch {
    throw new Error(size > mostBytes ? 'This link holds over 1 MB.' : 'This link is damaged. Ask for it again, whole.');
  }
}
