import { describe, expect, it } from 'vitest';
import { withoutNulls } from '#core/json.ts';
import { same } from '#core/diff.ts';
import { rootNode } from '#core/schema-node.ts';
import { changesBetween } from './changes.ts';
import { aksSchema } from './schemas/aks/index.ts';
import { DASHBOARDS, edited, open, PREVIEWS, urlTo } from './testing/harness.ts';
import { ACCOUNT_UPDATES, UPDATES } from './testing/updates.ts';
import { documentOf } from './wire.ts';

const ROUTES = {
  'aks-vng': ['/ocean/azure/np/virtualNodeGroup', 'virtualNodeGroup'],
  'aws-vng': ['/ocean/aws/k8s/launchSpec', 'launchSpec'],
  'gke-vng': ['/ocean/gcp/k8s/launchSpec', 'launchSpec'],
  'ecs-vng': ['/ocean/aws/ecs/launchSpec', 'launchSpec'],
  'beanstalk-group': ['/aws/ec2/group', 'group'],
  'aks-cluster': ['/ocean/azure/np/cluster', 'cluster'],
  'aws-cluster': ['/ocean/aws/k8s/cluster', 'cluster'],
  'gke-cluster': ['/ocean/gcp/k8s/cluster', 'cluster'],
  'ecs-cluster': ['/ocean/aws/ecs/cluster', 'cluster'],
  'aws-group': ['/aws/ec2/group', 'group'],
  'gcp-group': ['/gcp/gce/group', 'group'],
  'azure-group': ['/azure/compute/group', 'group'],
};

describe('an update', () => {
  it.each([...UPDATES, ...ACCOUNT_UPDATES])(
    'of $kind sends $what',
    async ({ kind, group, edits, changes }) => {
      const [path, wrapper] = ROUTES[kind];
      const { save } = await open(group);
      expect(await save(edits)).toStrictEqual({
        method: 'PUT',
        url: urlTo(`${path}/${group[2]}`),
        body: { [wrapper]: changes },
      });
    },
  );

  it.each(UPDATES.filter(({ what }) => !what.includes('emptied')))(
    'of $kind that sends $what reads back as the draft',
    async ({ group, edits }) => {
      const { kind, read, save } = await open(group);
      const draft = withoutNulls(edited((await read()).document, edits));
      await save(edits);
      expect(same(rootNode((await kind.describe()).schema), (await read()).document, draft)).toBe(true);
    },
  );

  it('leaves unknown fields alone, and resends those inside a list', () => {
    const before = { newer: { a: 1 }, taints: [{ key: 'a', effect: 'NoSchedule', newer: true }] };
    expect(changesBetween(aksSchema, before, edited(before, { '/taints/0/key': 'b' }))).toEqual({
      taints: [{ key: 'b', effect: 'NoSchedule', newer: true }],
    });
  });

  it('never sends what the server owns', () => {
    expect(changesBetween(aksSchema, { name: 'a' }, { name: 'b', id: 'x', oceanId: 'o-2' })).toEqual({
      name: 'b',
    });
  });

  it('treats __proto__ as a label like any other', () => {
    const after = JSON.parse('{"labels":{"__proto__":"x"}}');
    expect(JSON.stringify(changesBetween(aksSchema, {}, after))).toBe('{"labels":{"__proto__":"x"}}');
  });

  it.each([
    [PREVIEWS, '/nodePoolProperties/osType', 'Windows'],
    [DASHBOARDS, '/networkInterfaces', [{ network: 'other' }]],
  ])('refuses a create-only field that was left unset: %s %s', async (group, path, value) => {
    const { issues } = await (await open(group)).prepare({ [path]: value });
    expect(issues).toMatchObject([{ path, severity: 'error' }]);
  });
});

it('reads nulls, and blocks of nothing but nulls, as unset', () => {
  const item = { id: 'x', oceanId: 'o', a: null, b: { c: { d: null } }, labels: {}, e: [{ f: null, g: 0 }] };
  expect(documentOf(item)).toEqual({ labels: {}, e: [{ g: 0 }] });
});
