/** These take only numbers, and differ from WebGL's only in name. */
const plain = `ActiveTexture BlendEquationSeparate BlendFuncSeparate ColorMask Disable DrawElements Enable
  EnableVertexAttribArray IsEnabled PixelStorei RenderbufferStorage StencilFuncSeparate StencilMaskSeparate
  StencilOpSeparate TexParameteri VertexAttribIPointer VertexAttribPointer Viewport`.split(/\s+/);

/** In these, the arguments at these places name objects. */
const withObjects = {
  AttachShader: [0, 1],
  BindBuffer: [1],
  BindFramebuffer: [1],
  BindRenderbuffer: [1],
  BindSampler: [1],
  BindTexture: [1],
  BindVertexArray: [0],
  CompileShader: [0],
  FramebufferRenderbuffer: [3],
  FramebufferTexture2D: [3],
  LinkProgram: [0],
  Uniform1i: [0],
  Uniform4f: [0],
  UseProgram: [0],
};

const majorVersion = 0x821b;
const minorVersion = 0x821c;

/**
 * OpenGL ES 3, as far as adapters/opengl calls it, on a context that nothing else draws with.
 * @param {import('./wasm.js').Wasm} wasm
 * @param {WebGL2RenderingContext} gl
 */
export function bindGl(wasm, gl) {
  const api = /** @type {any} */ (gl);
  /** OpenGL's names are places in this. @type {any[]} */
  const objects = [null];
  /** @type {number[]} */
  const freeNames = [];
  const object = (/** @type {number} */ name) => objects[name] ?? null;
  const nameOf = (/** @type {unknown} */ made) => {
    const name = freeNames.pop() ?? objects.length;
    objects[name] = made;
    return name;
  };
  const words = (/** @type {number} */ at, /** @type {number} */ count) => wasm.u32.subarray(at >>> 2, (at >>> 2) + count);

  // Asking for a setting stalls WebGL, and the renderer leaves each as it found it. So each is asked for once.
  /** @type {Map<number, number[]>} */
  const settings = new Map([[majorVersion, [3]], [minorVersion, [0]]]);
  const setting = (/** @type {number} */ name) => {
    const known = settings.get(name);
    if (known) return known;
    const value = gl.getParameter(name);
    if (value === null || value.constructor.name.startsWith('WebGL')) return [Math.max(0, objects.indexOf(value))];
    const numbers = typeof value === 'object' ? Array.from(value, Number) : [Number(value)];
    settings.set(name, numbers);
    return numbers;
  };

  /** @type {(type: number, at: number) => [Uint8Array | Uint32Array, number] | [null]} */
  const texels = (type, at) => (at === 0 ? [null] : type === gl.UNSIGNED_INT ? [wasm.u32, at >>> 2] : [wasm.u8, at >>> 0]);
  /** @type {(log: string | null, room: number, length: number, at: number) => void} */
  const giveLog = (log, room, length, at) => {
    words(length, 1)[0] = new TextEncoder().encodeInto(log ?? '', wasm.u8.subarray(at >>> 0, (at >>> 0) + room)).written;
  };

  /** @type {Record<string, (...values: number[]) => unknown>} */
  const functions = {
    BufferData: (target, size, _data, usage) => gl.bufferData(target, size, usage),
    BufferSubData: (target, offset, size, at) => size && gl.bufferSubData(target, offset, wasm.u8, at >>> 0, size),
    ClearBufferfv: (buffer, index, at) => gl.clearBufferfv(buffer, index, wasm.f32, at >>> 2),
    ClearBufferiv: (buffer, index, at) => gl.clearBufferiv(buffer, index, [...words(at, 1)]),
    CreateProgram: () => nameOf(gl.createProgram()),
    CreateShader: (stage) => nameOf(gl.createShader(stage)),
    DeleteProgram: (name) => gl.deleteProgram(object(name)),
    DeleteShader: (name) => gl.deleteShader(object(name)),
    GetBooleanv: (name, at) => wasm.u8.set(setting(name), at >>> 0),
    GetIntegerv: (name, at) => wasm.u32.set(setting(name), at >>> 2),
    GetFramebufferAttachmentParameteriv: (target, attachment, name, at) =>
      wasm.u32.set([gl.getFramebufferAttachmentParameter(target, attachment, name)], at >>> 2),
    GetProgramInfoLog: (name, room, length, at) => giveLog(gl.getProgramInfoLog(object(name)), room, length, at),
    GetShaderInfoLog: (name, room, length, at) => giveLog(gl.getShaderInfoLog(object(name)), room, length, at),
    GetProgramiv: (name, what, at) => wasm.u32.set([gl.getProgramParameter(object(name), what)], at >>> 2),
    GetString: () => wasm.call.renderer_version(),
    GetUniformLocation: (name, at) => nameOf(gl.getUniformLocation(object(name), wasm.textAt(at))),
    ShaderSource: (name, _count, at) => gl.shaderSource(object(name), wasm.textAt(words(at, 1)[0])),
    TexImage2D: (...values) => api.texImage2D(...values.slice(0, 8), ...texels(values[7], values[8])),
    TexSubImage2D: (...values) => api.texSubImage2D(...values.slice(0, 8), ...texels(values[7], values[8])),
    Uniform1iv: (name, count, at) => gl.uniform1iv(object(name), [...words(at, count)]),
  };
  const inWebGl = (/** @type {string} */ name) => api[name[0].toLowerCase() + name.slice(1)].bind(gl);
  for (const name of plain) functions[name] = inWebGl(name);
  for (const [name, places] of Object.entries(withObjects)) {
    const run = inWebGl(name);
    functions[name] = (...values) => run(...values.map((value, i) => (places.includes(i) ? object(value) : value)));
  }
  for (const kind of ['Buffer', 'Framebuffer', 'Renderbuffer', 'Texture', 'VertexArray']) {
    functions[`Gen${kind}s`] = (count, at) => words(at, count).forEach((_, i, names) => (names[i] = nameOf(api[`create${kind}`]())));
    functions[`Delete${kind}s`] = (count, at) => {
      for (const name of words(at, count)) {
        api[`delete${kind}`](object(name));
        objects[name] = undefined;
        freeNames.push(name);
      }
    };
  }
  return { object, functions: Object.fromEntries(Object.entries(functions).map(([name, run]) => [`gl${name}`, run])) };
}
