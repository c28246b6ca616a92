import { isCodeFile, isPassedOver, MAX_FILE_BYTES, MAX_FILES } from '#core/code-files.ts';
import { decodeText } from '#core/decode.ts';
import { formatCount } from '#core/form/words.ts';
import { messageOf } from '#src/api/error.ts';

export interface Folder {
  files: { path: string; text: string }[];
  /** The `.tfvars` files to apply besides those that Terraform loads by itself. */
  varFiles: string[];
}

/** What is to be imported, as the gateway takes it. */
export type Source = { text: string } | Folder;

export const NO_SOURCE: Source = { text: '' };

export const textsOf = (source: Source): string[] =>
  'text' in source ? [source.text] : source.files.map(({ text }) => text);

export const isBlank = (source: Source): boolean => textsOf(source).every((text) => text.trim() === '');

export interface Picked {
  /** From the chosen folder, whose own name comes first. */
  path: string;
  file: File;
}

async function textOf({ path, file }: Picked): Promise<string> {
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error('it is larger than 5 MB');
    return decodeText(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    throw new Error(`${path} was not opened: ${messageOf(error)}.`, { cause: error });
  }
}

const tooMany = (): Error =>
  new Error(`There are more than ${formatCount(MAX_FILES)} code files. Choose a folder further down.`);

/** Only code is taken from a folder: a state file or `.git` never leaves the browser. */
export async function sourceOf(picked: Picked[]): Promise<Source> {
  const [first] = picked;
  if (first && picked.length === 1 && !first.path.includes('/')) {
    const text = await textOf(first);
    if (text.trim() === '') throw new Error(`${first.path} is empty.`);
    return { text };
  }
  const code = picked.filter(({ path }) => isCodeFile(path) && !path.split('/').slice(1).some(isPassedOver));
  if (code.length === 0) throw new Error('There is no Terraform, Pulumi, YAML or JSON file in it.');
  if (code.length > MAX_FILES) throw tooMany();
  if (code.reduce((sum, { file }) => sum + file.size, 0) > MAX_FILE_BYTES)
    throw new Error('The files come to more than 5 MB. Choose a folder further down.');
  const sorted = code.toSorted((a, b) => a.path.localeCompare(b.path));
  return {
    files: await Promise.all(sorted.map(async (each) => ({ path: each.path, text: await textOf(each) }))),
    varFiles: [],
  };
}

/** The dropped files, and those at any depth of a dropped folder. */
export async function droppedIn({ items, files }: DataTransfer): Promise<Picked[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory))
    return [...files].map((file) => ({ path: file.name, file }));
  const picked: Picked[] = [];
  for (const entry of entries) {
    if (entry.isDirectory) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = (): Promise<FileSystemEntry[]> =>
        new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      // A reader gives a folder's entries a hundred at a time.
      for (let batch = await next(); batch.length > 0; batch = await next())
        entries.push(...batch.filter(({ name }) => !isPassedOver(name)));
    } else if (isCodeFile(entry.name)) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      if (picked.push({ path: entry.fullPath.slice(1), file }) > MAX_FILES) throw tooMany();
    }
  }
  return picked;
}
