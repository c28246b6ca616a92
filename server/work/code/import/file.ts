import { isError } from '#core/issue.ts';
import { getAt } from '#core/pointer.ts';
import type { CodeKind } from '../kinds.ts';
import { leftOutIn } from '../left-out.ts';
import { explained, whyNoKind } from '../read/causes.ts';
import { treeOf, type FileTree } from '../read/files.ts';
import { parseJson } from '../read/json.ts';
import { isShowJson, parseShowJson } from '../read/terraform/show-json.ts';
import { decode, piecesOf, syntaxOf } from '../read/text.ts';
import { parseYaml } from '../read/yaml.ts';
import { createTally, InputError, noteOf, tooDeep } from '../tree.ts';
import type { Definition, ImportedFile } from './definition.ts';
import { documentDefinitions, unwrapped } from './documents.ts';
import { readProgram, vocabularyOf, type ProgramContext } from './programs.ts';

export type { ImportedFile };

/** Where a file lies, for one that may refer to others. */
export interface ClusterFacts {
  file?: string;
  tree: FileTree;
  varFiles: string[];
}

export interface Context extends ProgramContext, ClusterFacts {
  given: CodeKind | undefined;
}

const MOST_LEFT_OUT = 100;

export function nameOf({ document, kind, label }: Definition): string {
  const name = getAt(document, kind?.namePath ?? '/metadata/name');
  return typeof name === 'string' && name !== '' ? name : (label ?? 'unnamed');
}

export const gathered = (parts: ImportedFile[]): ImportedFile => ({
  definitions: parts.flatMap((part) => part.definitions),
  notes: parts.flatMap((part) => part.notes),
});

async function readPiece(text: string, context: Context): Promise<ImportedFile> {
  const { kinds, given, tally, tree, file, varFiles } = context;
  const syntax = syntaxOf(text);
  // The parsers for programs are large, and most files need neither.
  if (syntax === 'terraform') {
    const { parseTerraform } = await import('../read/terraform.ts');
    return readProgram(parseTerraform(text, vocabularyOf(kinds), tree, file, varFiles), syntax, context);
  }
  if (syntax === 'pulumi')
    return readProgram((await import('../read/pulumi.ts')).parsePulumi(text), syntax, context);

  const documents = syntax === 'json' ? parseJson(text) : parseYaml(text);
  if (documents[0] && isShowJson(documents[0]))
    return readProgram(parseShowJson(documents[0]), 'terraform', context);
  const found: ImportedFile = { definitions: [], notes: [] };
  for (const node of documents.map(tally).flatMap(unwrapped)) {
    const definitions = documentDefinitions(node, syntax, kinds, given);
    found.definitions.push(...definitions);
    if (definitions.length === 0)
      found.notes.push({
        path: '',
        line: node.line,
        message: `Skipped: ${whyNoKind(node)}`,
        severity: 'warning',
      });
  }
  return found;
}

/** An export's comments stand above the definition that they are about. */
function askForLeftOut(text: string, definitions: Definition[]): void {
  const message = 'Left out of this file, as it may hold a secret. A new resource needs it again.';
  for (const { path, line } of leftOutIn(text).slice(0, MOST_LEFT_OUT)) {
    const start = definitions.find((definition) => definition.line > line)?.line;
    for (const { document, reading } of definitions.filter((definition) => definition.line === start)) {
      if (getAt(document, path) === undefined) reading.note(path, line, message);
    }
  }
}

/** A fault of the file is an error among its notes. */
export async function readFile(bytes: Uint8Array, context: Context): Promise<ImportedFile> {
  const pieces: ImportedFile[] = [];
  function refuse(error: unknown, text: string): void {
    // A program's nesting is known only once it is parsed, and by then it may have filled the stack.
    const fault = error instanceof RangeError ? tooDeep() : error;
    if (!(fault instanceof InputError)) throw fault;
    pieces.push({
      definitions: [],
      notes: [noteOf(fault.file === undefined ? explained(fault, text) : fault)],
    });
  }

  try {
    const text = decode(bytes);
    for (const piece of piecesOf(text))
      await readPiece(piece, context).then(
        (found) => pieces.push(found),
        (error: unknown) => refuse(error, piece),
      );
    askForLeftOut(text, gathered(pieces).definitions);
  } catch (error) {
    refuse(error, '');
  }
  const { definitions, notes } = gathered(pieces);
  const { file } = context;
  if (file === undefined) return { definitions, notes };
  return {
    definitions: definitions.map((definition) => ({ ...definition, file: definition.file ?? file })),
    notes: notes.map((note) => ({ file, ...note })),
  };
}

/** Throws an `InputError` with the likeliest cause when there is no definition. */
export function requireDefinitions(found: ImportedFile, otherwise: string): ImportedFile {
  if (found.definitions.length > 0) return found;
  const { notes } = found;
  const cause = notes.find(isError) ?? notes.find(({ otherKind }) => otherKind === undefined) ?? notes[0];
  throw new InputError(
    cause?.message.replace(/^Skipped/, 'No definition found') ?? otherwise,
    cause?.line,
    cause?.file,
  );
}

/**
 * The way in for one file: bytes in any of our formats, to the definitions that they hold. `given` is the kind of
 * a provider's document, where the caller knows it. Throws an `InputError` when there is none.
 */
export async function importFile(
  bytes: Uint8Array,
  kinds: CodeKind[],
  given?: CodeKind,
  surroundings: ClusterFacts = { tree: treeOf([]), varFiles: [] },
): Promise<ImportedFile> {
  const found = await readFile(bytes, { kinds, given, tally: createTally(), ...surroundings });
  return requireDefinitions(found, 'The file holds no definition.');
}
