import { kebabCase } from 'change-case';
import type { GitPlan } from '#core/api/git.ts';
import { diff as differences } from '#core/diff.ts';
import { equal, isObject, own, unionOfKeys, type Json, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { visibleDocument } from '#core/redaction/documents.ts';
import { isHidden, nodeAt } from '#core/schema-node.ts';
import { exportFile } from '../code/export/file.ts';
import { fieldName } from '../code/names.ts';
import { stepsBetween } from './edit/steps.ts';
import { blockText, styleOf } from './edit/yaml-text.ts';
import { hunksOf } from './preview.ts';
import type { Subject } from './subject.ts';

type Patch = GitPlan['patch'];

const stemOf = ({ stored }: Subject): string =>
  kebabCase(stored.name.replaceAll(/[^a-z\d]+/gi, ' ')) || 'change';

const commented = (lines: string[]): string => lines.map((line) => `# ${line}\n`).join('');

const fileDiff = ({ path, diff }: GitPlan['files'][number]): string =>
  `--- a/${path}\n+++ b/${path}\n${diff}`;

/** For the very files in the repository. */
export function patchOfFiles(subject: Subject, files: GitPlan['files']): Patch {
  if (files.length === 0 || files.some(({ diff }) => diff === undefined)) return undefined;
  const fileName = `${stemOf(subject)}.patch`;
  const how = commented([`In the repository's root: git apply --unidiff-zero ${fileName}`]);
  return { fileName, text: how + files.map(fileDiff).join('') };
}

/** RFC 7386. */
function mergePatch(before: Json | undefined, after: JsonObject): JsonObject {
  const old = isObject(before) ? before : {};
  return Object.fromEntries(
    unionOfKeys(after, old)
      .filter((key) => !equal(own(old, key), own(after, key)))
      .map((key) => {
        const value = own(after, key) ?? null;
        return [key, isObject(value) ? mergePatch(own(old, key), value) : value];
      }),
  );
}

/** For when no file is at hand: a merge patch for a manifest, and otherwise a diff of the resource as code. */
export function patchOfDocument(subject: Subject, live: JsonObject, intended: JsonObject): Patch {
  const { schema, stored, codeKind, isManifest } = subject;
  const [before = {}, after = {}] = [stored.document, intended].map((document) =>
    visibleDocument(schema, document),
  );
  if (stepsBetween(before, after).length === 0) return undefined;
  const leftOut = [
    'Secrets and sensitive text are left out.',
    ...differences(schema, live, intended)
      .filter(({ path }) => isHidden(nodeAt(schema, path), 'sensitive'))
      .map(({ path }) => `NOT IN THIS PATCH: your change to ${fieldName(path)}. Make it by hand.`),
  ];
  if (isManifest) {
    const { metadata, ...rest } = mergePatch(before, after);
    const [name = '', namespace] = ['name', 'namespace'].map((key) => getAt(after, `/metadata/${key}`));
    const patch = {
      apiVersion: after.apiVersion ?? '',
      kind: after.kind ?? '',
      metadata: { name, ...(namespace !== undefined && { namespace }), ...(isObject(metadata) && metadata) },
      ...rest,
    };
    const how =
      'A merge patch: list it under `patches` in a kustomization, or copy its values. A list replaces the whole list.';
    return {
      fileName: `${stemOf(subject)}.patch.yaml`,
      text: `${commented([how, ...leftOut])}${blockText(patch, styleOf(''))}\n`,
    };
  }
  const [old, now] = [before, after].map((document) =>
    exportFile(
      { schema, mapping: codeKind?.mapping, name: stored.name, document, parent: stored.parent },
      codeKind ? 'terraform' : 'yaml',
    ),
  );
  const diff = old && now && hunksOf(now.fileName, old.text, now.text, () => true);
  if (!diff) return undefined;
  const how = 'The change, on the resource as Fleetform exports it. Make the same edits in your own file.';
  return {
    fileName: `${stemOf(subject)}.patch`,
    text: commented([how, ...leftOut]) + fileDiff({ path: now.fileName, diff }),
  };
}
