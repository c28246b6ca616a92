import type { Note } from '#core/api/code.ts';
import { getAt } from '#core/pointer.ts';
import type { CodeKind } from '../kinds.ts';
import { explained, whyNoKind } from '../read/causes.ts';
import { parseJson } from '../read/json.ts';
import type { Program } from '../read/program.ts';
import { decode, piecesOf, syntaxOf } from '../read/text.ts';
import { parseYaml } from '../read/yaml.ts';
import { createTally, InputError, noteOf, tooDeep, type Tally } from '../tree.ts';
import { leftOutIn } from '../left-out.ts';
import { readArguments } from './attributes.ts';
import type { Definition } from './definition.ts';
import { documentDefinitions, unwrapped } from './documents.ts';

export interface ImportedFile {
  /** A resource that fits several kinds is here once for each, with the same line. */
  definitions: Definition[];
  /** What concerns the file and no one definition. */
  notes: Note[];
}

interface Context {
  kinds: CodeKind[];
  given: CodeKind | undefined;
  tally: Tally;
}

const MOST_LEFT_OUT = 100;

const skipped = (line: number, message: string): Note => ({ path: '', line, message, severity: 'warning' });

export function nameOf({ document, kind, label }: Definition): string {
  const name = getAt(document, kind?.namePath ?? '/metadata/name');
  return typeof name === 'string' && name !== '' ? name : (label ?? 'unnamed');
}

function readProgram(
  { declarations, notes }: Program,
  dialect: 'terraform' | 'pulumi',
  { kinds, tally }: Context,
): ImportedFile {
  const file: ImportedFile = { definitions: [], notes: [...notes] };
  for (const declaration of declarations) {
    const { type, label, line, importId, optionsLine } = declaration;
    const kind = kinds.find(({ mapping: { terraform, pulumi } }) =>
      dialect === 'terraform' ? type === terraform : pulumi && `.${type}`.endsWith(`.${pulumi.class}`),
    );
    if (kind) {
      const read = readArguments(kind, dialect, tally(declaration.arguments()), line);
      if (optionsLine !== undefined)
        read.reading.note('', optionsLine, 'The resource options are left out: only Pulumi acts on them.');
      // An import id ends in the resource's own.
      file.definitions.push({ kind, format: dialect, line, label, id: importId?.split('/').at(-1), ...read });
    } else if (dialect === 'terraform' || type.startsWith('@')) {
      file.notes.push(
        skipped(line, `Skipped: ${type.replace(/^@\w+\./, '')} is not a kind that Fleetform edits.`),
      );
    }
  }
  return file;
}

async function readPiece(text: string, context: Context): Promise<ImportedFile> {
  const { kinds, given, tally } = context;
  const syntax = syntaxOf(text);
  // The parsers for programs are large, and most files need neither.
  if (syntax === 'terraform')
    return readProgram((await import('../read/terraform.ts')).parseTerraform(text), syntax, context);
  if (syntax === 'pulumi')
    return readProgram((await import('../read/pulumi.ts')).parsePulumi(text), syntax, context);

  const file: ImportedFile = { definitions: [], notes: [] };
  const documents = (syntax === 'json' ? parseJson(text) : parseYaml(text)).map(tally);
  for (const node of documents.flatMap(unwrapped)) {
    const found = documentDefinitions(node, syntax, kinds, given);
    file.definitions.push(...found);
    if (found.length === 0) file.notes.push(skipped(node.line, `Skipped: ${whyNoKind(node)}`));
  }
  return file;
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

/**
 * The one way in for files: bytes in any of our formats, to the definitions that they hold. `given` is the kind of
 * a provider's document, where the caller knows it. Throws an `InputError` when there is none.
 */
export async function importFile(
  bytes: Uint8Array,
  kinds: CodeKind[],
  given?: CodeKind,
): Promise<ImportedFile> {
  const pieces: ImportedFile[] = [];
  const text = decode(bytes);
  const context = { kinds, given, tally: createTally() };
  for (const piece of piecesOf(text)) {
    try {
      pieces.push(await readPiece(piece, context));
    } catch (error) {
      // A TypeScript program's nesting is known only once it is parsed, and by then it may have filled the stack.
      const fault = error instanceof RangeError ? tooDeep() : error;
      if (!(fault instanceof InputError)) throw fault;
      pieces.push({ definitions: [], notes: [noteOf(explained(fault, piece))] });
    }
  }
  const definitions = pieces.flatMap((piece) => piece.definitions);
  const notes = pieces.flatMap((piece) => piece.notes);
  askForLeftOut(text, definitions);
  if (definitions.length > 0) return { definitions, notes };

  const cause = notes.find(({ severity }) => severity === 'error') ?? notes[0];
  throw new InputError(
    cause?.message.replace(/^Skipped/, 'No definition found') ?? 'The file holds no definition.',
    cause?.line,
  );
}
