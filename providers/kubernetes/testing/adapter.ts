import type { Json } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import type { Connection, Kind, Stored } from '../../provider.ts';

export const POOLS = 'nodepools.karpenter.sh';
export const CLASSES = 'ec2nodeclasses.karpenter.k8s.aws';
export const CONFIGURATIONS = 'nodeconfigurations.castai.upbound.io';
export const TEMPLATES = 'nodetemplates.castai.upbound.io';
export const IONOS_CLUSTERS = 'ionoscloudclusters.infrastructure.cluster.x-k8s.io';
export const WARM_POOLS = 'warmpools.capacity.example.com';

export async function kindOf(connection: Connection, id: string) {
  const kind = (await connection.kinds()).find(({ summary }) => summary.id === id);
  if (!kind) throw new Error(`The connection has no kind ${id}.`);
  return kind;
}

export type Edits = Record<string, Json | undefined>;

export const edited = (document: Stored['document'], edits: Edits) =>
  Object.entries(edits).reduce((result, [path, value]) => setAt(result, path, value), document);

export const prepareEdit = (kind: Kind, current: Stored, edits: Edits) =>
  kind.prepareUpdate(current, edited(current.document, edits), {});
