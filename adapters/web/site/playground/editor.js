import { make, messageOf, one } from '../dom.js';
import { mostBytes } from '../link.js';
import { toCpp, toCSharp } from './code.js';
import { edited, flatten, keysAt, toJson } from './tree.js';

/** @typedef {import('./tree.js').Tree} Tree */

/** The panel always offers these keys, and any others that the node has. */
const commonKeys = `name layout width height padding gap justify align wrap columns min_width max_width margin placement
  color radius text image`.split(/\s+/);
const textKeys = ['name', 'columns', 'rows'];

const schema = await (await fetch(new URL('../../manual/gesso.schema.json', import.meta.url))).json();
/** @type {Record<string, {description: string, enum?: string[], type?: string}>} */
const keySchemas = schema.definitions.node.properties;

/** What was typed for a key: JSON if it reads as that, else a string. @type {(key: string, text: string) => unknown} */
function typedValue(key, text) {
  if (text === '') return undefined;
  try {
    const value = textKeys.includes(key) ? text : JSON.parse(text);
    return key === 'text' && typeof value !== 'object' ? text : value;
  } catch {
    return text;
  }
}

/** The side panel: one document as a list of nodes, as text and as code. Fires `change` after an edit or a selection. */
export class Editor extends EventTarget {
  /** @type {Tree} */
  root = {};
  /** The selected node. @type {number[]} */
  path = [];
  #checker;
  #nodes = /** @type {HTMLSelectElement} */ (one('#nodes'));
  #text = /** @type {HTMLTextAreaElement} */ (one('#document'));
  #language = /** @type {HTMLSelectElement} */ (one('#language'));

  /** @param {import('../../package/ui.js').Ui} checker Knows the pictures that documents may name. */
  constructor(checker) {
    super();
    this.#checker = checker;
    this.#nodes.onchange = () => this.select(JSON.parse(this.#nodes.value));
    this.#text.oninput = () => this.#readText();
    this.#text.onscroll = () => (one('#lines').scrollTop = this.#text.scrollTop);
    this.#language.onchange = () => this.#showCode();
    one('#add').onclick = () => {
      const child = { name: 'New', width: 80, height: 40, color: '#2f66e0', radius: 6 };
      this.edit((keys) => (keys.children ??= []).push(child));
      this.select([...this.path, (keysAt(this.root, this.path)?.children?.length ?? 0) - 1]);
    };
    one('#remove').onclick = () => {
      const place = this.path.pop();
      this.edit((keys) => keys.children.splice(place, 1));
    };
  }

  /** Returns whether the text is a valid document. @param {string} json */
  open(json) {
    this.path = [];
    this.#text.value = json;
    return this.#readText();
  }

  /** @param {number[]} path */
  select(path) {
    this.path = path;
    this.#changed(true);
  }

  /** Changes the selected node, or throws and changes nothing. @param {(keys: any) => void} change */
  edit(change, showsFields = true) {
    const json = toJson(edited(this.root, this.path, change));
    this.root = this.#parse(json);
    this.#text.value = json;
    this.#showLines(0, '');
    this.#changed(showsFields);
  }

  /** @param {string} json @returns {Tree} */
  #parse(json) {
    if (json.length > mostBytes) throw new RangeError('The playground takes documents of up to 1 MB.');
    this.#checker.checkDocument(json);
    const { root } = JSON.parse(json.replace(/^\ufeff/, ''));
    flatten(root);
    this.#checker.remove(this.#checker.add(this.#checker.root, root));
    return root;
  }

  #readText() {
    try {
      this.root = this.#parse(this.#text.value);
    } catch (error) {
      const { line = 0 } = /** @type {{line?: number}} */ (error);
      this.#showLines(line, (line ? `Line ${line}: ` : '') + messageOf(error));
      return false;
    }
    this.#showLines(0, '');
    this.#changed(true);
    return true;
  }

  /** @type {(wrongLine: number, message: string) => void} */
  #showLines(wrongLine, message) {
    const numbers = this.#text.value.split('\n').map((_, i) => `${i + 1}\n`);
    const marked = wrongLine ? [numbers.splice(0, wrongLine - 1).join(''), make('mark', {}, numbers.shift() ?? '')] : [];
    one('#lines').replaceChildren(...marked, numbers.join(''), '\n\n');
    one('#lines').scrollTop = this.#text.scrollTop;
    one('#document-fault').textContent = message;
    this.#text.ariaInvalid = String(message !== '');
  }

  /** @param {boolean} showsFields Not while one of them is being typed in. */
  #changed(showsFields) {
    while (!keysAt(this.root, this.path)) this.path.pop();
    const options = flatten(this.root).map(({ keys, path }) =>
      make('option', { value: JSON.stringify(path) }, '\u2003'.repeat(path.length) + (keys.name || '(unnamed)')),
    );
    this.#nodes.replaceChildren(...options);
    this.#nodes.value = JSON.stringify(this.path);
    /** @type {HTMLButtonElement} */ (one('#remove')).disabled = this.path.length === 0;
    if (showsFields) this.#showFields();
    this.#showCode();
    this.dispatchEvent(new Event('change'));
  }

  #showFields() {
    const keys = /** @type {Record<string, unknown>} */ (keysAt(this.root, this.path));
    const shown = new Set([...commonKeys, ...Object.keys(keys).filter((key) => key !== 'children')]);
    one('#fields').replaceChildren(...[...shown].map((key) => this.#field(key, keys[key])));
  }

  /** @type {(key: string, value: unknown) => HTMLElement} */
  #field(key, value) {
    const { description, type, enum: words } = keySchemas[key];
    const choices = key === 'layout' ? ['column', 'row', 'grid', 'absolute'] : type === 'boolean' ? ['true', 'false'] : words;
    const control = choices
      ? make('select', {}, ...['', ...choices].map((word) => make('option', {}, word)))
      : make('input', { spellcheck: false, autocomplete: 'off' });
    Object.assign(control, { name: key, title: description, value: typeof value === 'string' ? value : (JSON.stringify(value) ?? '') });
    const fault = make('span', { className: 'fault', role: 'status' });
    control.oninput = () => {
      try {
        this.edit((keys) => (keys[key] = typedValue(key, control.value)), false);
        fault.textContent = '';
      } catch (error) {
        fault.textContent = messageOf(error);
      }
      control.ariaInvalid = String(fault.textContent !== '');
    };
    return make('div', {}, make('label', {}, key, control), fault);
  }

  #showCode() {
    one('#code').textContent = [toCpp, toCSharp, toJson][this.#language.selectedIndex](this.root);
  }
}
