/**
 * Names that only one cluster in the world can have, spelt alike by every provider. A display name is not one, and
 * neither is a name that is unique only within an account.
 */

type Text = string | null | undefined;

const named = (scheme: string, ...parts: Text[]): string[] =>
  parts.every(Boolean) ? [`${scheme}:${parts.join('/')}`] : [];

export const identifiers = {
  /** The uid of the namespace `kube-system`, which is made once for each cluster. */
  kubeSystem: (uid: Text): string[] => named('kube-system', uid),
  eks: (account: Text, region: Text, name: Text): string[] => named('eks', account, region, name),
  gke: (project: Text, location: Text, name: Text): string[] => named('gke', project, location, name),
  apiServer: (url: Text): string[] => named('api-server', URL.parse(url ?? '')?.href.replace(/\/$/, '')),
  /** A provider's own id for a cluster, where that is unique across its accounts. */
  issuedBy: (provider: string, id: Text): string[] => named(provider, id),
};
