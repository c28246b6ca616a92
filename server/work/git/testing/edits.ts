import { diffLines } from 'diff';
import type { Json, JsonObject } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { providers } from '#providers/registry.ts';
import { codeKindsOf } from '../../code/kinds.ts';
import { Files } from '../files.ts';
import type { Holder } from '../holder.ts';
import { manifestHolder } from '../kustomize/holder.ts';
import { editFor } from '../plan.ts';
import type { Subject } from '../subject.ts';
import { terraformHolder } from '../terraform/holder.ts';

export type Texts = Record<string, string>;
/** By pointer. Undefined unsets. */
export type Values = Record<string, Json | undefined>;

export const filesOf = (texts: Texts) => new Files(new Set(Object.keys(texts)), async (path) => texts[path]!);

export const withValues = (document: JsonObject, values: Values) =>
  Object.entries(values).reduce((soFar, [path, value]) => setAt(soFar, path, value), document);

export const pool = (name: string): JsonObject => ({
  apiVersion: 'karpenter.sh/v1',
  kind: 'NodePool',
  metadata: { name },
});

/** `kind` is `provider/kind`, or absent for a NodePool. */
export function subjectNamed(name: string, kind?: string): Subject {
  const codeKind = codeKindsOf(providers).find(({ path }) => path === kind);
  const stored = {
    parent: 'o-1',
    id: 'id-1',
    name,
    document: pool(name),
    status: { state: 'ready' as const, label: '' },
    facts: [],
  };
  const address = {
    connection: 'test',
    kind: codeKind?.id ?? 'nodepools.karpenter.sh',
    parent: 'o-1',
    id: 'id-1',
  };
  return { address, schema: codeKind?.schema ?? {}, stored, isManifest: !codeKind, codeKind };
}

/** Makes a change to a resource that is live as its files have it, and gives the files that differ. */
async function change(holder: Holder | undefined, subject: Subject, values: Values) {
  if (!holder) throw new Error('No file defines it.');
  const intended = withValues(holder.document, values);
  const edited = await editFor({ subject, live: holder.document, intended }, holder);
  const texts: Texts = {};
  for (const path of edited?.files.edits.keys() ?? [])
    texts[path] = (await edited!.files.exactly(path)).after;
  return { texts, before: holder.document, intended, alsoChanges: edited?.alsoChanges };
}

export async function changeManifest(texts: Texts, path: string, name: string, values: Values, more = {}) {
  return change(
    await manifestHolder(filesOf(texts), { path, depth: 'deep', ...more }, pool(name)),
    subjectNamed(name),
    values,
  );
}

export async function changeTerraform(texts: Texts, subject: Subject, values: Values, folder = '.') {
  return change(await terraformHolder(filesOf(texts), folder, subject), subject, values);
}

/** The lines that differ, with their file. */
export function linesChanged(before: Texts, after: Texts) {
  return Object.entries(after).flatMap(([path, text]) =>
    diffLines(before[path]!, text)
      .filter(({ added, removed }) => added || removed)
      .flatMap(({ added, value }) =>
        value
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => `${path} ${added ? '+' : '-'}${line}`),
      ),
  );
}
