// Packs a folder as a .tar.gz. An item is { path, file }, and its path begins with the folder's name.

const BLOCK = 512;
const utf8 = (text) => new TextEncoder().encode(text);

function isLeftOut(name, rules) {
  return new RegExp(`^(?:${rules.leftOut})$`).test(name);
}

// As `arena submit` does, it leaves out tools' folders, and a virtual environment by any name.
function wantedItems(items, rules) {
  const inner = (path) => path.split("/").slice(1);
  const environments = items
    .filter(({ path }) => path.endsWith("/pyvenv.cfg") && inner(path).length > 1)
    .map(({ path }) => path.slice(0, -"pyvenv.cfg".length));
  return items
    .filter(({ path }) => !inner(path).some((name) => isLeftOut(name, rules)))
    .filter(({ path }) => !environments.some((folder) => path.startsWith(folder)))
    .sort((one, other) => (one.path < other.path ? -1 : 1));
}

async function droppedItems(entry, rules, items = []) {
  if (entry.isFile) {
    items.push({ path: entry.fullPath.slice(1), file: await new Promise(entry.file.bind(entry)) });
    return items;
  }
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length; ) {
    for (const each of batch) if (!isLeftOut(each.name, rules)) await droppedItems(each, rules, items);
  }
  return items;
}

function tarEntry(name, content, type) {
  const header = new Uint8Array(BLOCK);
  const octal = (at, digits, value) => header.set(utf8(value.toString(8).padStart(digits, "0")), at);
  header.set(name.slice(0, 100));
  octal(100, 7, 0o644);
  octal(124, 11, content.size);
  header.set(utf8(`        ${type}`), 148); // the checksum counts its own field as spaces
  header.set(utf8("ustar  "), 257);
  octal(148, 7, header.reduce((sum, byte) => sum + byte));
  return [header, content, new Uint8Array(-content.size & (BLOCK - 1))];
}

function packed(items) {
  const parts = items.flatMap(({ path, file }) => {
    const name = utf8(path);
    const long = name.length > 100 ? tarEntry(utf8("././@LongLink"), new Blob([name, "\0"]), "L") : [];
    return [...long, ...tarEntry(name, file, "0")];
  });
  const tar = new Blob([...parts, new Uint8Array(2 * BLOCK)]);
  return new Response(tar.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}
