/** @typedef {{path: string, file: File}} Dropped */

/** Unity's generated folders can hold a million files. Of them, the checker reads only the packages in Library. */
const generated = /^(Library\/(?!PackageCache(\/|$))|(Temp|Logs|obj)$)/;

/**
 * Lists a drop. It must be called during the event, after which the browser withholds the entries.
 * @param {DataTransfer} transfer
 * @param {(count: number) => void} onProgress
 */
export async function listDrop(transfer, onProgress) {
  /** @type {Dropped[]} */
  const found = [];
  /** @type {(entry: FileSystemEntry, project?: string) => Promise<void>} */
  const visit = async (entry, project) => {
    if (entry.name === '.git' || (project && generated.test(entry.fullPath.slice(project.length + 1)))) return;
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
      onProgress(found.push({ path: entry.fullPath, file }));
      return;
    }
    const children = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
    const isProject = children.some(({ name }) => name === 'ProjectSettings');
    await Promise.all(children.map((child) => visit(child, isProject ? entry.fullPath : project)));
  };
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (entries.length === 0) return listChosen(transfer.files);
  await Promise.all(entries.map((entry) => visit(entry)));
  return found;
}

/** A reader gives a large folder in parts. @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    const part = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (part.length === 0) return entries;
    entries.push(...part);
  }
}

/** @param {FileList} files @returns {Dropped[]} */
export function listChosen(files) {
  return Array.from(files, (file) => ({ path: `/${file.webkitRelativePath || file.name}`, file }));
}

/** @returns {Promise<Dropped[]>} */
export async function listExample() {
  const files = await (await fetch(new URL('../../example.json', import.meta.url))).json();
  return Object.entries(files).map(([path, base64]) => ({
    path,
    file: new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], path),
  }));
}
