import type { ImportedDefinition, Note } from '#core/api/code.ts';
import { setAt } from '#core/pointer.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { providers } from '#providers/registry.ts';
import { codeKindsOf, manifestProviderOf } from '../kinds.ts';
import { InputError, noteOf } from '../tree.ts';
import { treeOf, type SourceFile } from '../read/files.ts';
import type { Definition, ImportedFile } from './definition.ts';
import { importFile, nameOf } from './file.ts';
import { importFolder } from './folder.ts';
import { markPlaceholders } from './placeholders.ts';

export interface Draft extends Omit<ImportedDefinition, 'targets'> {
  /** `provider/kind`; absent for a manifest. */
  kindPath?: string;
}

/** Plain data, since it passes from one process to another. */
export type Drafts = { drafts: Draft[]; notes: Note[] } | { refusal: Note };

/** More than anyone can choose among. The command line has no such limit. */
const MOST_DRAFTS = 5000;

/** A secret in the file stops here: it would otherwise come back in the reply and be kept by the browser. */
function contentOf({ kind, document, reading }: Definition): Pick<Draft, 'kindTitle' | 'document' | 'notes'> {
  const located = (note: Note): Note => ({ ...note, line: reading.lineOf(note.path) });
  if (!kind) {
    const { manifests } = manifestProviderOf(providers);
    const manifest = manifests.toDocument(document);
    return {
      kindTitle: typeof document.kind === 'string' ? document.kind : 'Manifest',
      // The parent is chosen on the way in.
      document: setAt(manifest.document, manifests.parentPath, undefined),
      notes: [...reading.notes, ...manifest.notes.map(located)],
    };
  }
  const { document: visible, hidden } = redactDocument(kind.schema, document, 'secrets');
  const message = 'A secret is not taken from a file. Enter it here.';
  const secrets = Object.keys(hidden).filter((path) => hidden[path]);
  return {
    kindTitle: kind.title,
    document: visible,
    notes: [...reading.notes, ...secrets.map((path) => located({ path, message, severity: 'warning' }))],
  };
}

export function draftOf(definition: Definition): Draft {
  const { kind, format, file, line, parent, id, reading } = definition;
  const origin = { kindPath: kind?.path, format, file, line, parent, id };
  // In a program, text like this was escaped on purpose.
  if (format !== 'terraform' && format !== 'pulumi') markPlaceholders(definition.document, reading);
  const gaps = { unset: reading.unset, unread: [...reading.unread] };
  return { name: nameOf(definition), ...origin, ...gaps, ...contentOf(definition) };
}

/** One file, or several that are read together. */
export type Upload = Uint8Array | { files: SourceFile[]; varFiles: string[] };

async function definitionsIn(upload: Upload): Promise<ImportedFile> {
  const kinds = codeKindsOf(providers);
  if (upload instanceof Uint8Array) return importFile(upload, kinds);
  const { files, varFiles } = upload;
  return importFolder(
    files.map(({ path }) => path),
    treeOf(files),
    kinds,
    { varFiles },
  );
}

/** What the editor can open of an upload. `Importer` runs it in a process of its own. */
export async function draftsIn(upload: Upload): Promise<Drafts> {
  try {
    const { definitions, notes } = await definitionsIn(upload);
    const excess = definitions[MOST_DRAFTS];
    if (excess)
      throw new InputError(
        'There are more than 5,000 definitions. Import a part of the file.',
        excess.line,
        excess.file,
      );
    return { drafts: definitions.map(draftOf), notes };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: noteOf(error) };
  }
}
