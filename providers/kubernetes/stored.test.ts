import { describe, expect, it } from 'vitest';
import { toNode } from '../kit/kubernetes-node.ts';
import { overlayFor } from './overlays/index.ts';
import { ownersOf } from './ownership.ts';
import { nodePools } from './sandbox/kinds/node-pool.ts';
import { factsOf, statusOf } from './status.ts';
import { toStored } from './stored.ts';
import { IONOS_CLUSTERS, POOLS } from './testing/adapter.ts';

const conditions = (...entries: [string, string, string?][]) => ({
  conditions: entries.map(([type, status, reason = type]) => ({ type, status, reason })),
});

describe('status', () => {
  it.each([
    [conditions(['Ready', 'True']), 'ready', 'Ready'],
    [conditions(['Ready', 'Unknown']), 'pending', 'Pending'],
    [conditions(['Ready', 'False', 'Creating']), 'pending', 'Pending'],
    [conditions(['Ready', 'False', 'SubnetsNotFound']), 'failing', 'Not ready'],
    [conditions(['Ready', 'True'], ['Synced', 'False', 'ReconcileError']), 'failing', 'Not synced'],
    [conditions(['Ready', 'True'], ['Synced', 'False', 'ReconcilePaused']), 'pending', 'Paused'],
    [{ ...conditions(['Ready', 'True']), observedGeneration: 1 }, 'pending', 'Reconciling'],
    [{ ready: true }, 'ready', 'Ready'],
    [{ phase: 'Failed' }, 'failing', 'Failed'],
    [{ conditions: 'fine' }, 'unknown', 'No status'],
    [null, 'unknown', 'No status'],
  ])('reads %j as %s', (status, state, label) => {
    expect(statusOf({ metadata: { generation: 2 }, status })).toMatchObject({ state, label });
  });

  it('names what a deletion waits for', () => {
    const metadata = { deletionTimestamp: '2026-01-01T00:00:00Z', finalizers: ['example.com/drain'] };
    expect(statusOf({ metadata })).toMatchObject({
      state: 'deleting',
      message: 'Waiting for example.com/drain to finish.',
    });
  });

  it('fails an IONOS cluster on a failed request', () => {
    const status = { ready: true, currentRequest: { dc1: { method: 'DELETE', state: 'FAILED' } } };
    expect(statusOf({ status }, overlayFor(IONOS_CLUSTERS).verdict)).toMatchObject({
      state: 'failing',
      message: 'IONOS Cloud requests: DELETE for data center dc1 (failed).',
    });
  });

  it('turns printer columns into facts, keeping 0 and false', () => {
    const columns = ['Name', 'Age', 'EXTERNAL-NAME', 'Paused', 'Zone'].map((name) => ({ name }));
    const row = {
      object: {},
      columns: [...columns, { name: 'CPU', priority: 1 }],
      cells: ['a', '5d', 'x', false, null, 0],
    };
    expect(factsOf(row)).toEqual([
      { label: 'External name', value: 'x' },
      { label: 'Paused', value: 'false' },
      { label: 'CPU', value: 0, minor: true },
    ]);
  });
});

describe('ownership', () => {
  const helm = { 'app.kubernetes.io/managed-by': 'Helm' };
  it.each([
    [{ annotations: { 'argocd.argoproj.io/tracking-id': 'shop:g/K:/a' }, labels: helm }, ['Argo CD']],
    [
      { labels: { 'app.kubernetes.io/instance': 'shop' }, managedFields: [{ manager: 'argocd-controller' }] },
      ['Argo CD'],
    ],
    [{ labels: { 'app.kubernetes.io/instance': 'shop' } }, []],
    [{ labels: { ...helm, 'helm.toolkit.fluxcd.io/name': 'shop' } }, ['Flux']],
    [{ labels: helm }, ['Helm']],
    [{ ownerReferences: [{ kind: 'Cluster', name: 'a', controller: true }] }, ['Cluster a']],
    [{ ownerReferences: [{ kind: 'Cluster', name: 'a' }] }, []],
  ])('finds in %j the owners %j', (metadata, owners) => {
    expect(
      ownersOf({ apiVersion: 'g/v1', kind: 'K', metadata: { name: 'a', ...metadata } }).map(
        ({ notice }) => notice.title,
      ),
    ).toEqual(owners.map((owner) => `Managed by ${owner}`));
  });

  it.each([
    ['https://abc.europe-central-1a.cfke.io', [], true],
    ['https://proxy.example.com', [{ key: 'cfke.io/provider' }], true],
    ['https://cfke.io.example.com', [], false],
  ])('at %s with %j, sends a NodePool to its fleet: %s', (server, requirements, isFleet) => {
    const object = { metadata: { name: 'general' }, spec: { template: { spec: { requirements } } } };
    const { denied } = toStored(
      { object, columns: [], cells: [] },
      nodePools.type,
      overlayFor(POOLS),
      server,
    );
    const reason = expect.stringContaining('Change the fleet general');
    expect(denied).toEqual(isFleet ? { update: reason, delete: reason } : {});
  });
});

it('reads a node', () => {
  const labels = {
    'node.kubernetes.io/instance-type': 'm7i.large',
    'karpenter.sh/capacity-type': 'reserved',
  };
  const status = { capacity: { cpu: '1500m' }, ...conditions(['Ready', 'True']) };
  expect(toNode({ metadata: { name: 'a', labels }, spec: { unschedulable: true }, status })).toEqual({
    name: 'a',
    type: 'm7i.large',
    lifecycle: 'on-demand',
    state: 'Cordoned',
    vcpus: 1.5,
    labels,
  });
});
