import type { Note } from '#core/api/code.ts';
import { counted } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import type { ManifestSchemas } from '#providers/manifests.ts';
import { check } from '#server/work/code/check.ts';
import type { Definition } from '#server/work/code/import/definition.ts';
import { nameOf } from '#server/work/code/import/file.ts';
import type { CodeKind } from '#server/work/code/kinds.ts';
import { wrongUsage } from './exit.ts';
import { byLine, describeNote, kindAt, manifests, readDefinitions } from './files.ts';

interface Options {
  crd?: string;
  kind?: string;
  old?: string;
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

/** A file that the command needs besides the one that it judges: a fault in it is wrong usage. */
async function readReference(file: string, kind?: CodeKind): Promise<Definition[]> {
  const { definitions, notes } = await readDefinitions(file, kind);
  const fault = notes.find(isError);
  if (fault) throw wrongUsage(describeNote(file, fault));
  return definitions;
}

async function checkerOf({ crd }: Options, kind: CodeKind | undefined): Promise<FileChecker> {
  if (kind) return kindChecker(kind);
  if (crd === undefined) throw wrongUsage('Give --crd FILE or --kind PROVIDER/KIND.');
  const schemas = manifests.schemasIn((await readReference(crd)).map(({ document }) => document));
  if (!schemas)
    throw wrongUsage(`${crd} holds no CustomResourceDefinition with a served version and a schema.`);
  return manifestChecker(schemas);
}

/** The earlier version of a definition: the one of that name, or the only one. */
function earlierOf(
  definition: Definition,
  covered: Definition[],
  olds: Definition[],
): Definition | undefined {
  if (covered.length === 1 && olds.length === 1) return olds[0];
  const identity = (of: Definition): string => JSON.stringify([of.document.kind, of.label ?? nameOf(of)]);
  const named = olds.filter((old) => identity(old) === identity(definition));
  return (
    named.find(({ parent }) => parent === definition.parent) ??
    named.find(({ parent }) => !parent || !definition.parent)
  );
}

export async function run(file: string, options: Options): Promise<void> {
  const kind = options.kind === undefined ? undefined : kindAt(options.kind);
  const checker = await checkerOf(options, kind);
  const olds =
    options.old === undefined
      ? []
      : (await readReference(options.old, kind)).filter((old) => checker.covers(old));
  if (options.old !== undefined && olds.length === 0)
    throw wrongUsage(`${options.old} holds no ${checker.title}.`);

  const { definitions, notes } = await readDefinitions(file, kind);
  const covered = definitions.filter((definition) => checker.covers(definition));
  const siblings = definitions.map(({ document }) => document);
  const coveredLines = new Set(covered.map(({ line }) => line));
  const otherLines = new Set(definitions.map(({ line }) => line).filter((line) => !coveredLines.has(line)));
  const issues = byLine([
    ...notes,
    ...[...otherLines].map((line): Note => ({
      path: '',
      line,
      // A file in which nothing was checked must not pass.
      severity: covered.length > 0 ? 'warning' : 'error',
      message: `Not checked: this is no ${checker.title}.`,
    })),
    ...covered.flatMap((definition) =>
      checker.check(definition, earlierOf(definition, covered, olds), siblings),
    ),
  ]);

  const errors = issues.filter(isError).length;
  const counts = `${counted(covered.length, 'definition')}, ${counted(errors, 'error')}, ${counted(issues.length - errors, 'warning')}`;
  const report = options.json
    ? [
        JSON.stringify(
          { valid: errors === 0, issues: issues.map((issue) => ({ ...issue, file })) },
          undefined,
          2,
        ),
      ]
    : [
        ...issues.map((issue) => describeNote(file, issue)),
        `${file}: ${errors === 0 ? 'valid' : 'not valid'} (${counts})`,
      ];
  process.stdout.write(`${report.join('\n')}\n`);
  process.exitCode = errors === 0 ? 0 : 1;
}
