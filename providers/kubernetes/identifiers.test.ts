import { expect, test } from 'vitest';
import { toParent } from '../castai/cluster.ts';
import { ProviderError } from '../kit/errors.ts';
import { identifiers } from '../kit/identifiers.ts';
import { createIdentifiers } from './identifiers.ts';

const namespaces = ['default', 'kube-system'].map((name) => ({ metadata: { name, uid: `uid-of-${name}` } }));
const identify = (clusterName, items = async () => namespaces) =>
  createIdentifiers({ transport: { server: 'https://API.example.com:443/', clusterName }, items })();

const ARN = 'arn:aws:eks:eu-west-1:111122223333:cluster/shop';
const eks = { accountId: '111122223333', region: 'eu-west-1', clusterName: 'shop' };
const gke = { projectId: 'acme-prod', location: 'europe-west1', clusterName: 'shop' };

test.each([
  [ARN, { eks }, true],
  [ARN, { eks: { ...eks, accountId: '999999999999' } }, false],
  [ARN, { eks: { ...eks, region: 'us-east-1' } }, false],
  [ARN, { eks: { clusterName: 'shop' } }, false],
  ['gke_acme-prod_europe-west1_shop', { gke }, true],
  ['gke_acme-test_europe-west1_shop', { gke }, false],
  ['shop', { anywhere: { kubeSystemNamespaceId: 'uid-of-kube-system' } }, true],
  ['shop', { eks, gke, anywhere: { clusterName: 'shop' } }, false],
])('the kubeconfig entry %s and the CAST AI cluster %j are one: %s', async (entry, blocks, isOne) => {
  const theirs = toParent({ id: 'c', name: 'shop', ...blocks }).identifiers;
  expect((await identify(entry)).some((identifier) => theirs.includes(identifier))).toBe(isOne);
});

test.each(['forbidden', 'unreachable'])(
  'a cluster that is %s is still known by its address',
  async (failure) => {
    const refuse = () => Promise.reject(new ProviderError(failure, 'No.'));
    expect(await identify('shop', refuse)).toEqual(identifiers.apiServer('https://api.example.com'));
  },
);
