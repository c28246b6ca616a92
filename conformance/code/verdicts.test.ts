import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { admit } from '#core/validation/kubernetes/admit.ts';
import { versionsOf } from '#providers/kubernetes/code/crd.ts';
import { run } from '#server/cli/validate.ts';
import { fileOf, outcomeOf } from '#server/work/code/testing/commands.ts';
import { readUpstream, upstreamPath } from '../upstream.ts';

const verdicts = readUpstream('crds/verdicts.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** A pointer as the server writes a field: `spec.a[1].b`, with map keys unquoted. */
const asField = (path: string) =>
  path
    .slice(1)
    .replaceAll(/\/(\d+)/g, '[$1]')
    .replaceAll('/', '.')
    .replaceAll('~1', '/');

test('there are 64', () => expect(verdicts).toHaveLength(64));

test.each(verdicts)('$name', async ({ crd, object, old, accepted, causes, code, defaultedSpec }) => {
  const yamlFile = (manifest) => fileOf(stringify(manifest, { compat: 'yaml-1.1' }));
  const { status, stdout } = await outcomeOf(() =>
    run([yamlFile(object)], { crd: upstreamPath(`crds/${crd}`), old: old && yamlFile(old), json: true }),
  );
  const { valid, issues } = JSON.parse(stdout);
  expect([valid, status]).toEqual([accepted, accepted ? 0 : 1]);
  expect(issues.filter(({ deferred }) => deferred)).toEqual([]);

  const ours = issues.filter(({ severity }) => severity === 'error').map(({ path }) => asField(path));
  const theirs = causes.map(({ field }) => field).filter((field) => field !== '<nil>');
  if (code === 400) {
    // For an object in place of a list, the server names each of its fields as unknown, and we name its type.
    expect(new Set(theirs.map((field) => ours.find((own) => field.startsWith(own))))).toEqual(new Set(ours));
  } else {
    expect(ours.toSorted()).toEqual(theirs.toSorted());
  }

  if (defaultedSpec) {
    const [{ schema }] = versionsOf(parse(readUpstream(`crds/${crd}`)));
    expect(admit(schema, object).document.spec).toEqual(defaultedSpec);
  }
});
