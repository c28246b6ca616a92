import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { overlays } from './overlays/index.ts';
import { FURTHER_NEEDS, KIND_VERBS } from './permissions.ts';

test('doctor asks about exactly what the shipped role grants', () => {
  const manifests = parseAllDocuments(
    readFileSync(new URL('../../deploy/rbac.yaml', import.meta.url), 'utf8'),
  );
  const { rules } = manifests.find((each) => each.get('kind') === 'ClusterRole')!.toJS();
  const granted = rules.flatMap(({ apiGroups: [group], resources, verbs }) =>
    resources.flatMap((resource) => verbs.map((verb) => `${verb} ${resource}${group && `.${group}`}`)),
  );
  const asked = [
    ...FURTHER_NEEDS.map(({ verb, id }) => `${verb} ${id}`),
    ...overlays.flatMap(({ id }) => KIND_VERBS.map((verb) => `${verb} ${id}`)),
  ];
  expect(asked.toSorted()).toEqual(granted.toSorted());
});
