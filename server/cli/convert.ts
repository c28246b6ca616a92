import type { Format, Note } from '#core/api/code.ts';
import { FORMAT_TITLES } from '#core/code-files.ts';
import { setAt } from '#core/pointer.ts';
import { joinWords } from '#core/validation/wording.ts';
import { check } from '#server/work/code/check.ts';
import { exportFile, type Exportable } from '#server/work/code/export/file.ts';
import { byOrigin, type Definition } from '#server/work/code/import/definition.ts';
import { nameOf } from '#server/work/code/import/file.ts';
import { formatsOf } from '#server/work/code/kinds.ts';
import { invalidInput, wrongUsage } from './exit.ts';
import {
  byLine,
  describeNote,
  isManifestKind,
  kindAt,
  manifestProviderId,
  manifests,
  readPaths,
} from './files.ts';

interface Options {
  to: Format;
  kind?: string;
  name?: string;
  varFile?: string[];
}

function isOfKind({ kind, document }: Definition, path: string): boolean {
  if (kind) return kind.path === path;
  return isManifestKind(path) && manifests.isOfKind(document, path.slice(path.indexOf('/') + 1));
}

/** As `--kind` takes it. */
const kindOf = ({ kind, document }: Definition): string =>
  kind?.path ?? `${manifestProviderId}/${manifests.kindOf(document)}`;

function describe(definition: Definition): string {
  const { file, line, kind, document, address } = definition;
  const title = !kind && typeof document.kind === 'string' ? `${document.kind}, --kind ` : '';
  return `${file}:${line}: ${nameOf(definition)} (${title}${kindOf(definition)})${address?.includes('[') ? ` at ${address}` : ''}`;
}

function choose(file: string, definitions: Definition[], { to, kind, name }: Options): Definition {
  const listing = (listed: Definition[]): string => listed.map((each) => `\n  ${describe(each)}`).join('');
  const wanted = definitions.filter(
    (each) =>
      (kind === undefined || isOfKind(each, kind)) &&
      (name === undefined || [nameOf(each), each.label, each.address].includes(name)),
  );
  if (wanted.length === 0)
    throw invalidInput(`${file} holds no such definition. It holds:${listing(definitions)}`);

  const convertible = wanted.filter((each) => formatsOf(each.kind?.mapping).includes(to));
  // A Crossplane manifest stays a manifest unless only its provider's kind has the format.
  const [first, ...others] = convertible.filter(
    (each) =>
      each.format !== 'crossplane' ||
      !convertible.some((other) => !other.kind && other.origin === each.origin),
  );
  if (!first) {
    const formats = formatsOf(wanted.at(-1)?.kind?.mapping);
    throw wrongUsage(
      `There is no ${FORMAT_TITLES[to]} form of this kind. Give --to ${joinWords(formats, 'or')}.`,
    );
  }
  if (others.length === 0) return first;
  const choices = [first, ...others];
  const differInKind = name !== undefined && new Set(choices.map(kindOf)).size === choices.length;
  const advice =
    byOrigin(choices).length === 1
      ? 'This fits several kinds. Choose one with --kind'
      : differInKind
        ? 'Several definitions have this name. Choose one with --kind'
        : 'There are several definitions. Choose one with --name or --kind';
  throw wrongUsage(`${advice}:${listing(choices)}`);
}

function prepare(definition: Definition): { resource: Exportable; notes: Note[] } {
  const { kind, document, reading, parent, id } = definition;
  const name = nameOf(definition);
  if (!kind) {
    const manifest = manifests.toDocument(document);
    const notes = manifest.notes.map((note) => ({ ...note, line: reading.lineOf(note.path) }));
    const leftOut = manifests.sensitivePaths(manifest.document);
    const visible = leftOut.reduce((rest, path) => setAt(rest, path, undefined), manifest.document);
    return {
      resource: { schema: {}, name, document: visible, leftOut },
      notes: [...reading.notes, ...notes],
    };
  }
  const { schema, mapping } = kind;
  const leftOut = reading.unresolved.filter((path) => reading.isHidden(path));
  return {
    resource: { schema, mapping, name, document, leftOut, parent, id },
    notes: check(schema, document, reading),
  };
}

export async function run(file: string, options: Options): Promise<void> {
  const kind = options.kind === undefined || isManifestKind(options.kind) ? undefined : kindAt(options.kind);
  const { definitions, notes: fileNotes } = await readPaths([file], {
    given: kind,
    varFiles: options.varFile,
  });
  if (definitions.length === 0)
    throw invalidInput(
      fileNotes.map((note) => describeNote(file, note)).join('\n') || `${file} holds no definition.`,
    );

  const definition = choose(file, definitions, options);
  const { resource, notes } = prepare(definition);
  const exported = exportFile(resource, options.to);
  const exportNotes = exported.notes.map((note) => ({ ...note, line: definition.reading.lineOf(note.path) }));
  const own = [...notes, ...exportNotes].map((note) => ({ ...note, file: definition.file }));
  for (const note of byLine([...fileNotes, ...own])) process.stderr.write(`${describeNote(file, note)}\n`);
  process.stdout.write(exported.text);
}
