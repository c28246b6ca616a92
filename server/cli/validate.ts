import type { Note } from '#core/api/code.ts';
import { counted } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import { admit } from '#core/validation/kubernetes/admit.ts';
import { joinWords } from '#core/validation/wording.ts';
import { versionsOf, type CrdVersion } from '#providers/kubernetes/code/crd.ts';
import { groupOf } from '#providers/kubernetes/code/manifest.ts';
import { check } from '../code/check.ts';
import type { Definition } from '../code/import/definition.ts';
import { nameOf } from '../code/import/file.ts';
import type { CodeKind } from '../code/kinds.ts';
import { wrongUsage } from './exit.ts';
import { byLine, describeNote, kindAt, readDefinitions } from './files.ts';

interface Options {
  crd?: string;
  kind?: string;
  old?: string;
  json?: boolean;
}

/** What a file is checked against. */
interface Standard {
  title: string;
  covers(definition: Definition): boolean;
  check(definition: Definition, old: Definition | undefined): Note[];
}

function kindStandard(kind: CodeKind): Standard {
  return {
    title: kind.path,
    covers: (definition) => definition.kind === kind,
    check: ({ document, reading }, old) => check(kind.schema, document, reading, old?.document),
  };
}

function crdStandard(versions: CrdVersion[]): Standard {
  const candidates = ({ kind, document }: Definition): CrdVersion[] =>
    versions.filter(
      (version) => !kind && version.kind === document.kind && ['', version.group].includes(groupOf(document)),
    );
  return {
    title: joinWords([...new Set(versions.map(({ kind, group }) => `${kind}.${group}`))], 'or'),
    covers: (definition) => candidates(definition).length > 0,
    check(definition, old) {
      const { document, reading } = definition;
      const version = candidates(definition).find(({ apiVersion }) => apiVersion === document.apiVersion);
      if (!version) {
        const served = joinWords(
          candidates(definition).map(({ apiVersion }) => apiVersion),
          'or',
        );
        return [
          {
            path: '/apiVersion',
            line: reading.lineOf('/apiVersion'),
            severity: 'error',
            message: `Must be ${served}.`,
          },
        ];
      }
      const stored = old && admit(version.schema, version.submitted(old.document)).document;
      const submitted = version.submitted(document);
      // The server ignores a status, but only after it has read it strictly.
      const ignored = submitted.status === undefined ? admit(version.schema, document).unknown : [];
      return [
        ...check(version.schema, submitted, reading, stored),
        ...ignored
          .filter((path) => path.startsWith('/status/'))
          .map((path): Note => ({
            path,
            line: reading.lineOf(path),
            severity: 'error',
            message: 'Unknown field.',
          })),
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

async function standardOf({ crd }: Options, kind: CodeKind | undefined): Promise<Standard> {
  if (kind) return kindStandard(kind);
  if (crd === undefined) throw wrongUsage('Give --crd FILE or --kind PROVIDER/KIND.');
  const versions = (await readReference(crd)).flatMap(({ document }) => versionsOf(document));
  if (versions.length === 0)
    throw wrongUsage(`${crd} holds no CustomResourceDefinition with a served version and a schema.`);
  return crdStandard(versions);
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
  const standard = await standardOf(options, kind);
  const olds =
    options.old === undefined
      ? []
      : (await readReference(options.old, kind)).filter((old) => standard.covers(old));
  if (options.old !== undefined && olds.length === 0)
    throw wrongUsage(`${options.old} holds no ${standard.title}.`);

  const { definitions, notes } = await readDefinitions(file, kind);
  const covered = definitions.filter((definition) => standard.covers(definition));
  const coveredLines = new Set(covered.map(({ line }) => line));
  const otherLines = new Set(definitions.map(({ line }) => line).filter((line) => !coveredLines.has(line)));
  const issues = byLine([
    ...notes,
    ...[...otherLines].map((line): Note => ({
      path: '',
      line,
      // A file in which nothing was checked must not pass.
      severity: covered.length > 0 ? 'warning' : 'error',
      message: `Not checked: this is no ${standard.title}.`,
    })),
    ...covered.flatMap((definition) => standard.check(definition, earlierOf(definition, covered, olds))),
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
