// A document's nodes as plain objects. A path is the child's place at each level.

/** @typedef {import('./scenes.js').Tree} Tree */

const mostNodes = 5000;
const mostLevels = 100;

/** Every node, parents first. Throws for a tree beyond what the playground shows. @param {Tree} root */
export function flatten(root) {
  /** @type {{keys: Tree, path: number[]}[]} */
  const nodes = [];
  /** @type {(keys: Tree, path: number[]) => void} */
  const visit = (keys, path) => {
    if (nodes.push({ keys, path }) > mostNodes || path.length > mostLevels) {
      throw new RangeError(`The playground shows up to ${mostNodes} nodes and ${mostLevels} levels.`);
    }
    keys.children?.forEach((child, place) => visit(child, [...path, place]));
  };
  visit(root, []);
  return nodes;
}

/** @type {(root: Tree, path: number[]) => Tree | undefined} */
export const keysAt = (root, path) => path.reduce((keys, place) => keys?.children?.[place], /** @type {Tree | undefined} */ (root));

/** A copy with one node changed. @type {(root: Tree, path: number[], change: (keys: any) => void) => Tree} */
export function edited(root, path, change) {
  const copy = structuredClone(root);
  change(keysAt(copy, path));
  return JSON.parse(JSON.stringify(copy)); // Drops the keys that became undefined.
}

/** A node to a line. @param {Tree} root */
export function toJson(root) {
  /** @type {(value: unknown) => string} */
  const inline = (value) => JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => (comma ? ', ' : ''));
  /** @type {(node: Tree, indent: string) => string} */
  const write = ({ children = [], ...keys }, indent) => {
    if (children.length === 0) return indent + inline(keys);
    const head = inline({ ...keys, children: [] }).slice(0, -2);
    return `${indent}${head}\n${children.map((child) => write(child, `${indent}  `)).join(',\n')}\n${indent}]}`;
  };
  return `{"gesso": 1, "root":\n${write(root, '  ')}\n}\n`;
}
