import { expect, test } from 'vitest';
import { ownersOf } from './ownership.ts';

const noticesOf = (metadata) =>
  ownersOf({ apiVersion: 'karpenter.sh/v1', kind: 'NodePool', metadata: { name: 'web', ...metadata } }).map(
    ({ notice }) => notice,
  );
const tracked = (id, more = {}) =>
  noticesOf({ annotations: { 'argocd.argoproj.io/tracking-id': id }, ...more });
const KUSTOMIZED = { 'kustomize.toolkit.fluxcd.io/name': 'shop' };

test('Argo CD undoes an edit at once only if it self-heals', () => {
  expect(tracked('shop:karpenter.sh/NodePool:argocd/web')[0].message).toMatch(
    /application shop .* within seconds if it self-heals, otherwise at its next sync/,
  );
});

test.each([
  ['shop:karpenter.sh/NodePool:/other', {}],
  ['shop:karpenter.sh/NodeClaim:/web', {}],
  ['shop:other.sh/NodePool:/web', {}],
  ['shop:karpenter.sh/NodePool:a/web', { namespace: 'b' }],
  ['shop', {}],
])('the tracking id %s names another object, and is ignored', (id, more) => {
  expect(tracked(id, more)).toEqual([]);
});

test('a Kustomization restores only what Git declares', () => {
  expect(
    noticesOf({ labels: KUSTOMIZED, annotations: { 'kustomize.toolkit.fluxcd.io/ssa': 'Merge' } }),
  ).toMatchObject([{ severity: 'warning', message: expect.stringContaining('fields that Git declares') }]);
});

test.each([
  ['reconcile', 'disabled'],
  ['ssa', 'Ignore'],
  ['ssa', 'IfNotPresent'],
])('Flux leaves alone an object with %s: %s', (key, value) => {
  expect(
    noticesOf({ labels: KUSTOMIZED, annotations: { [`kustomize.toolkit.fluxcd.io/${key}`]: value } }),
  ).toMatchObject([
    { severity: 'info', title: 'Exempt from Flux', message: expect.stringContaining(`${key}: ${value}`) },
  ]);
});

test("a HelmRelease undoes an edit between upgrades only with drift detection, whatever a Kustomization's annotation says", () => {
  const [notice] = noticesOf({
    labels: { 'helm.toolkit.fluxcd.io/name': 'shop' },
    annotations: { 'kustomize.toolkit.fluxcd.io/reconcile': 'disabled' },
  });
  expect(notice.message).toMatch(/HelmRelease shop .* only if drift detection is enabled/);
});

test('Helm 4 fails an upgrade, and does not undo an edit', () => {
  const [{ message }] = noticesOf({ annotations: { 'meta.helm.sh/release-name': 'shop' } });
  expect(message).toMatch(/until the release shop is upgraded.* Helm 4 .* upgrade fail/);
});

test.each([
  [{ labels: { 'argocd.argoproj.io/instance': 'pools' } }, { tool: 'Argo CD', name: 'pools' }],
  [{ labels: KUSTOMIZED }, { tool: 'Flux', name: 'shop' }],
  [{ labels: { 'app.kubernetes.io/managed-by': 'Helm' } }, { tool: 'Helm' }],
  [{ ownerReferences: [{ kind: 'XCluster', name: 'a', controller: true }] }, { tool: 'XCluster', name: 'a' }],
])('%j has the owner %j', (metadata, owner) => {
  expect(ownersOf({ metadata })[0].owner).toEqual(owner);
});
