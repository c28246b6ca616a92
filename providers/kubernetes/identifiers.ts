import { cached } from '../kit/cached.ts';
import { isFailure } from '../kit/errors.ts';
import { identifiers } from '../kit/identifiers.ts';
import type { Api } from './client/api.ts';
import { textAt } from '../kit/read.ts';

const SYSTEM = 'kube-system';
const REREAD_MS = 10 * 60_000;

/** The AWS and Google command lines name a kubeconfig's cluster entry after the cluster's full identity. */
function fromEntryName(name = ''): string[] {
  const [, region, account, eks] = /^arn:aws[\w-]*:eks:([^:]+):(\d+):cluster\/(.+)$/.exec(name) ?? [];
  const [, project, location, gke] = /^gke_([^_]+)_([^_]+)_([^_]+)$/.exec(name) ?? [];
  return [...identifiers.eks(account, region, eks), ...identifiers.gke(project, location, gke)];
}

/** What proves which cluster this is. An account that may not list namespaces has one proof fewer. */
export function createIdentifiers(api: Api): () => Promise<string[]> {
  const { server, clusterName } = api.transport;
  let uid: string | undefined;
  const read = cached(REREAD_MS, async () => {
    try {
      // A list, since the gateway's role may list namespaces and needs no more.
      const listed = await api.items(['api', 'v1', 'namespaces'], {
        fieldSelector: `metadata.name=${SYSTEM}`,
      });
      uid = textAt(
        listed.find((each) => textAt(each, '/metadata/name') === SYSTEM),
        '/metadata/uid',
      );
    } catch (error) {
      if (!isFailure(error, 'forbidden') && !isFailure(error, 'not-found')) throw error;
    }
  });
  return async () => {
    // The kinds report a cluster that is down. What was learnt before still holds.
    await read().catch(() => {});
    return [...identifiers.apiServer(server), ...fromEntryName(clusterName), ...identifiers.kubeSystem(uid)];
  };
}
