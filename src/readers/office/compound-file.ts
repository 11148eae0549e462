/** The names at the top of a compound file. Deeper ones belong to embedded objects, such as a chart in a deck. */
export function topLevelNames(file: Buffer): string[] {
  const [ENTRY, LEFT, RIGHT, CHILD, NONE] = [128, 68, 72, 76, 0xffffffff];
  const size = 1 << file.readUInt16LE(30);
  const [perTable, start] = [size / 4, (sector: number): number => (sector + 1) * size];
  const next = (sector: number): number => {
    let [index, list] = [Math.floor(sector / perTable), 76];
    // The header lists the first 109 sectors of the allocation table, and a chain of sectors the rest.
    if (index >= 109) [index, list] = [index - 109, start(file.readUInt32LE(68))];
    for (; list !== 76 && index >= perTable - 1; index -= perTable - 1)
      list = start(file.readUInt32LE(list + size - 4));
    return file.readUInt32LE(start(file.readUInt32LE(list + index * 4)) + (sector % perTable) * 4);
  };
  const sectors = new Set([file.readUInt32LE(48)]);
  for (const sector of sectors) if (start(next(sector)) < file.length) sectors.add(next(sector));
  const directory = Buffer.concat(
    [...sectors].map((sector) => file.subarray(start(sector), start(sector + 1))),
  );
  const entries = new Set([directory.readUInt32LE(CHILD)]);
  const names: string[] = [];
  for (const entry of entries) {
    if (entry === NONE) continue;
    const at = entry * ENTRY;
    names.push(directory.toString('utf16le', at, at + directory.readUInt16LE(at + 64) - 2));
    entries.add(directory.readUInt32LE(at + LEFT)).add(directory.readUInt32LE(at + RIGHT));
  }
  return names;
}
