import type { Note } from '#core/api/code.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import { counted } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import { joinWords } from '#core/validation/wording.ts';
import type { ManifestSchemas } from '#providers/manifests.ts';
import { messageOf } from '#server/base/errors.ts';
import { check } from '#server/work/code/check.ts';
import { byOrigin, type Definition } from '#server/work/code/import/definition.ts';
import { nameOf } from '#server/work/code/import/file.ts';
import type { CodeKind } from '#server/work/code/kinds.ts';
import { isFolder } from './disk.ts';
import { invalidInput, wrongUsage } from './exit.ts';
import { byLine, describeNote, kindAt, manifests, readPaths, type ReadOptions } from './files.ts';
import { GatewayClient } from './gateway-client.ts';

interface Options {
  crd?: string;
  kind?: string;
  old?: string;
  gateway?: string;
  connection?: string;
  varFile?: string[];
  json?: boolean;
}

/** What a file is checked against. */
interface FileChecker {
  title: string;
  covers(definition: Definition): boolean;
  check(definition: Definition, old: Definition | undefined, siblings: JsonObject[]): Note[];
}

function kindChecker(kind: CodeKind): FileChecker {
  return {
    title: kind.path,
    covers: (definition) => definition.kind === kind,
    check: ({ document, reading }, old) => check(kind.schema, document, reading, old?.document),
  };
}

function manifestChecker(schemas: ManifestSchemas): FileChecker {
  return {
    title: schemas.title,
    covers: ({ kind, document }) => !kind && schemas.covers(document),
    check({ document, reading }, old, siblings) {
      const { input, issues } = schemas.prepare(document, old?.document, siblings);
      return [
        ...(input ? check(input.schema, input.document, reading, input.base) : []),
        ...issues.map((issue) => ({ ...issue, line: reading.lineOf(issue.path) })),
      ];
    },
  };
}

/** Every kind that needs no schema from outside. A document that fits several is left to `--kind`. */
const ownKindChecker = (ambiguous: Set<Definition>): FileChecker => ({
  title: "provider's definition",
  covers: (definition) => definition.kind !== undefined && !ambiguous.has(definition),
  check: (definition, old, siblings) =>
    definition.kind ? kindChecker(definition.kind).check(definition, old, siblings) : [],
});

/** The kinds of these manifests, as the gateway's connections have them. */
async function gatewayChecker(client: GatewayClient, wanted: Definition[]): Promise<FileChecker> {
  const schemas = new Map<string, KindDescription>();
  for (const definition of wanted) {
    const [target, ...others] = await client.targetsOf(definition);
    if (!target) continue;
    if (others.length > 0) {
      const ids = [target, ...others].map(({ connection }) => connection).join(', ');
      throw wrongUsage(
        `Several connections have the kind ${target.kind}. Choose one with --connection: ${ids}.`,
      );
    }
    const description = await client.describe(target).catch((error: unknown) => {
      throw invalidInput(`${target.connection} cannot describe ${target.kind}. ${messageOf(error)}`);
    });
    schemas.set(manifests.kindOf(definition.document), description);
  }
  return {
    title: "connection's kind",
    covers: ({ kind, document }) => !kind && schemas.has(manifests.kindOf(document)),
    check({ document, reading }, old) {
      const { schema = {} } = schemas.get(manifests.kindOf(document)) ?? {};
      return check(
        schema,
        manifests.toDocument(document).document,
        reading,
        old && manifests.toDocument(old.document).document,
      );
    },
  };
}

/** A file that the command needs besides those that it judges: a fault in it is wrong usage. */
async function readReference(path: string, options?: ReadOptions): Promise<Definition[]> {
  const { definitions, notes } = await readPaths([path], options);
  const fault = notes.find(isError);
  if (fault) throw wrongUsage(describeNote(path, fault));
  return definitions;
}

const documentsOf = (definitions: Definition[]): JsonObject[] => definitions.map(({ document }) => document);

/** In order of precedence. `isOneFile`: `--crd` then asks for manifests and nothing else. */
async function checkersOf(
  { crd, gateway, connection }: Options,
  definitions: Definition[],
  isOneFile: boolean,
): Promise<FileChecker[]> {
  const given = crd === undefined ? undefined : manifests.schemasIn(documentsOf(await readReference(crd)));
  if (crd !== undefined && !given)
    throw wrongUsage(`${crd} holds no CustomResourceDefinition with a served version and a schema.`);
  const checkers = [given, manifests.schemasIn(documentsOf(definitions))].flatMap((schemas) =>
    schemas ? manifestChecker(schemas) : [],
  );
  if (gateway !== undefined) {
    const wanted = definitions.filter(
      (each) => !each.kind && !checkers.some((checker) => checker.covers(each)),
    );
    checkers.push(await gatewayChecker(new GatewayClient(gateway, connection), wanted));
  }
  const ambiguous = byOrigin(definitions).filter(
    (readings) => readings.filter(({ kind }) => kind).length > 1,
  );
  return given && isOneFile ? checkers : [...checkers, ownKindChecker(new Set(ambiguous.flat()))];
}

/** The earlier version of a definition: the one of that name, or the only one. */
function earlierOf(definition: Definition, isAlone: boolean, olds: Definition[]): Definition | undefined {
  if (isAlone && olds.length === 1) return olds[0];
  const identity = (of: Definition): string =>
    JSON.stringify([of.kind?.path ?? of.document.kind, (of.kind && of.label) ?? nameOf(of)]);
  const named = olds.filter((old) => identity(old) === identity(definition));
  return (
    named.find(({ parent }) => parent === definition.parent) ??
    named.find(({ parent }) => !parent || !definition.parent)
  );
}

function whyNotChecked(readings: Definition[], asked: FileChecker | undefined): string {
  if (asked) return `this is no ${asked.title}`;
  const paths = readings.flatMap(({ kind }) => kind?.path ?? []);
  return paths.length > 1
    ? `this fits ${joinWords(paths, 'and')}. Choose one with --kind`
    : 'its CRD is not among the paths. Give --crd or --gateway';
}

export async function run(paths: string[], options: Options): Promise<void> {
  if (options.connection !== undefined && options.gateway === undefined)
    throw wrongUsage('--connection needs --gateway.');
  const kind = options.kind === undefined ? undefined : kindAt(options.kind);
  const readOptions = { given: kind, varFiles: options.varFile };
  const { definitions, notes } = await readPaths(paths, readOptions);
  const isOneFile = paths.length === 1 && !paths.some(isFolder);
  const checkers = kind ? [kindChecker(kind)] : await checkersOf(options, definitions, isOneFile);
  const asked = kind || (options.crd !== undefined && isOneFile) ? checkers[0] : undefined;
  const checkerOf = (definition: Definition): FileChecker | undefined =>
    checkers.find((checker) => checker.covers(definition));

  const olds =
    options.old === undefined ? [] : (await readReference(options.old, readOptions)).filter(checkerOf);
  if (options.old !== undefined && olds.length === 0)
    throw wrongUsage(`${options.old} holds no ${asked?.title ?? 'definition that can be checked'}.`);

  const resources = byOrigin(definitions).map((readings) => ({ readings, chosen: readings.find(checkerOf) }));
  const covered = resources.flatMap(({ chosen }) => chosen ?? []);
  const others = resources.flatMap(({ readings, chosen }) =>
    chosen || manifests.definesKind(readings[0].document) ? [] : [readings],
  );
  const hasNoSchema = (options.crd ?? options.kind ?? options.gateway) === undefined && covered.length === 0;
  if (hasNoSchema && others.length > 0 && !notes.some(isError))
    throw wrongUsage(
      'Give --crd FILE or --kind PROVIDER/KIND, or --gateway URL to use the schemas of a connection.',
    );

  const siblings = documentsOf(definitions);
  const all = paths.join(', ');
  const found: Note[] = [
    ...notes.map((note) => ({ ...note, file: note.file ?? all })),
    ...others.map((readings): Note => ({
      path: '',
      file: readings[0].file,
      line: readings[0].line,
      // Files in which nothing was checked must not pass.
      severity: covered.length > 0 ? 'warning' : 'error',
      message: `Not checked: ${whyNotChecked(readings, asked)}.`,
    })),
    ...covered.flatMap((definition) => {
      const { file, address } = definition;
      const earlier = earlierOf(
        definition,
        covered.length === 1,
        olds.filter((old) => old.kind === definition.kind),
      );
      // The instances of one block share their lines.
      const instance = address?.includes('[') ? ` (${address})` : '';
      return (checkerOf(definition)?.check(definition, earlier, siblings) ?? []).map((note) => ({
        ...note,
        file,
        message: note.message + instance,
      }));
    }),
  ];
  if (covered.length === 0 && !found.some(isError))
    found.push({ path: '', file: all, severity: 'error', message: 'No definition was found to check.' });

  const issues = byLine(found);
  const errors = issues.filter(isError).length;
  const counts = `${counted(covered.length, 'definition')}, ${counted(errors, 'error')}, ${counted(issues.length - errors, 'warning')}`;
  const report = options.json
    ? [JSON.stringify({ valid: errors === 0, issues }, undefined, 2)]
    : [
        ...issues.map((issue) => describeNote(all, issue)),
        `${all}: ${errors === 0 ? 'valid' : 'not valid'} (${counts})`,
      ];
  process.stdout.write(`${report.join('\n')}\n`);
  process.exitCode = errors === 0 ? 0 : 1;
}
