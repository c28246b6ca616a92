import { describe, expect, it } from 'vitest';
import { diff } from '#core/diff.ts';
import { assess, gravest } from '#core/impact/assess.ts';
import { connectToSandbox } from '../../kit/imitation.ts';
import { kubernetes } from '../index.ts';
import { CLASSES, edited, kindOf, POOLS, type Edits } from '../testing/adapter.ts';
import { paceAcross, paceOf } from './karpenter/pace.ts';

async function impactOf(id: string, name: string, edits: Edits, first: Edits = {}) {
  const kind = await kindOf(connectToSandbox(kubernetes), id);
  const { schema } = await kind.describe('-');
  const before = edited((await kind.read('-', name)).document, first);
  const changes = diff(schema, before, edited(before, edits));
  return gravest(changes.map((change) => assess(schema, change).impact));
}

const NODE = '/spec/template/spec';
const [a, b] = ['a', 'b'].map((key) => ({ key, effect: 'NoSchedule' }));

describe("Karpenter's drift", () => {
  it.each([
    [{ '/spec/template/metadata/labels/tier': 'web' }, 'replaces-nodes'],
    [{ '/spec/template/metadata/annotations/note': 'x' }, 'replaces-nodes'],
    [{ [`${NODE}/taints`]: [a] }, 'replaces-nodes'],
    [{ [`${NODE}/nodeClassRef/name`]: 'gpu' }, 'replaces-nodes'],
    [{ [`${NODE}/expireAfter`]: '24h' }, 'replaces-nodes'],
    [{ [`${NODE}/terminationGracePeriod`]: '1h' }, 'replaces-nodes'],
    [{ [`${NODE}/requirements/0/values`]: ['arm64'] }, 'replaces-nodes'],
    [{ [`${NODE}/requirements/2/values/4`]: 'r7i' }, 'running-nodes'],
    [{ [`${NODE}/requirements/2`]: undefined }, 'running-nodes'],
    [
      { '/spec/weight': 1, '/spec/limits/cpu': 4, '/spec/disruption/consolidationPolicy': 'WhenEmpty' },
      'none',
    ],
    [{ '/metadata/labels/team': 'search' }, 'none'],
  ])('of a NodePool after %j is %s', async (edits, impact) => {
    expect(await impactOf(POOLS, 'general', edits)).toBe(impact);
  });

  it('is none after reordering taints', async () => {
    expect(
      await impactOf(POOLS, 'general', { [`${NODE}/taints`]: [b, a] }, { [`${NODE}/taints`]: [a, b] }),
    ).toBe('none');
  });

  it.each([
    [{ '/spec/tags/team': 'search' }, 'replaces-nodes'],
    [{ '/spec/userData': 'true' }, 'replaces-nodes'],
    [{ '/spec/kubelet/maxPods': 50 }, 'replaces-nodes'],
    [{ '/spec/subnetSelectorTerms/0/tags/tier': 'private' }, 'replaces-nodes'],
    [{ '/spec/subnetSelectorTerms/1': { id: 'subnet-1' } }, 'new-nodes'],
    [{ '/spec/securityGroupSelectorTerms/1': { id: 'sg-1' } }, 'replaces-nodes'],
    [{ '/spec/ipPrefixCount': 1 }, 'new-nodes'],
  ])('of an EC2NodeClass after %j is %s', async (edits, impact) => {
    expect(await impactOf(CLASSES, 'standard', edits)).toBe(impact);
  });

  it('replaces nodes when a subnet term goes', async () => {
    const second = '/spec/subnetSelectorTerms/1';
    expect(
      await impactOf(CLASSES, 'standard', { [second]: undefined }, { [second]: { id: 'subnet-1' } }),
    ).toBe('replaces-nodes');
  });
});

describe('the pace of replacement', () => {
  const pool = (budgets?: object[], name = 'a') => ({
    metadata: { name },
    spec: { disruption: { budgets } },
  });

  it.each([
    [undefined, 'at most 10% at a time'],
    [[], 'with no budget to slow it'],
    [[{ nodes: '20%' }, { nodes: '5%' }], 'at most 5% at a time'],
    [[{ nodes: '20%' }, { nodes: '3' }], 'at most 20% and no more than 3 at a time'],
    [
      [
        { nodes: '0', reasons: ['Empty'] },
        { nodes: '2', reasons: ['Drifted'] },
      ],
      'at most 2 at a time',
    ],
    [[{ nodes: '0%' }], 'but not until its budget of 0 is raised'],
    [
      [{ nodes: '2' }, { nodes: '0', schedule: '@daily' }],
      'at most 2 at a time (paused during scheduled hours)',
    ],
  ])('under %j is "%s"', (budgets, pace) => {
    expect(paceOf(pool(budgets))).toBe(pace);
  });

  it('names each pool where they differ', () => {
    expect(paceAcross([pool(), pool([{ nodes: '1' }], 'b')])).toBe(
      "at each NodePool's own pace: a at most 10% at a time; b at most 1 at a time",
    );
  });
});
