// A user's file as the core takes it: delimited text.

/** Larger files are refused before a worker tries to hold one. */
const LARGEST_FILE = 250e6;

/** A whole text file, or one sheet of a workbook. Only the latter has a name. */
export interface Sheet<Text = Blob> {
  name?: string;
  text: Text;
}

export async function sheetsOf(file: Blob): Promise<Sheet[]> {
  checkSize(file);
  return [{ text: file }];
}

export function checkSize(file: Blob): void {
  if (file.size <= LARGEST_FILE) return;
  const [size, limit] = [file.size, LARGEST_FILE].map((bytes) => Math.ceil(bytes / 1e6));
  throw new Error(
    `The file is ${size} MB, and a browser tab cannot open more than ${limit} MB. ` +
      "Save a sample of its rows, and take the Python for that sample to the whole file.",
  );
}
