// The files of a drop or of a file dialog, with those inside folders.

export type Named = [name: string, file: File];

export function chosen(input: HTMLInputElement): Named[] {
  const files = [...(input.files ?? [])];
  // So that the same file can be chosen again after it was edited.
  input.value = "";
  return files.map((file): Named => [file.webkitRelativePath || file.name, file]).filter(isOwn);
}

export async function dropped({ items }: DataTransfer): Promise<Named[]> {
  const found = [...items].map((item): Named[] | Promise<Named[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? within(entry) : file ? [[file.name, file]] : [];
  });
  return (await Promise.all(found)).flat().filter(isOwn);
}

async function within(entry: FileSystemEntry): Promise<Named[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Named[] = [];
  // Each call gives at most 100 entries.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) return found;
    found.push(...(await Promise.all(entries.map(within))).flat());
  }
}

/** Not one that macOS or Windows adds to a folder. */
function isOwn([, { name }]: Named): boolean {
  return !/^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/.test(name);
}
