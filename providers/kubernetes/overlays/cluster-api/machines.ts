import type { Node, NodeList } from '#core/api/resources.ts';
import type { Json } from '#core/json.ts';
import { ProviderError } from '../../../kit/errors.ts';
import { readableNodes, sharedNodeList } from '../../../kit/nodes.ts';
import type { Stored } from '../../../provider.ts';
import { idOf, pathOf } from '../../client/discovery.ts';
import type { Cluster } from '../../cluster.ts';
import { stringsAt, textAt } from '../../../kit/read.ts';

export const MACHINE_DEPLOYMENTS = 'machinedeployments.cluster.x-k8s.io';
/** Cluster API puts it on each Machine of a MachineDeployment. */
export const DEPLOYMENT_LABEL = 'cluster.x-k8s.io/deployment-name';

/** The nodes are in the workload cluster, which this connection does not reach. Their Machines stand for them. */
function toNode(machine: Json): Node {
  const phase = textAt(machine, '/status/phase');
  return {
    name: textAt(machine, '/status/nodeRef/name') ?? textAt(machine, '/metadata/name') ?? '',
    zone: textAt(machine, '/spec/failureDomain'),
    state: textAt(machine, '/metadata/deletionTimestamp') ? 'Deleting' : phase,
    createdAt: textAt(machine, '/metadata/creationTimestamp'),
    labels: stringsAt(machine, '/metadata/labels'),
  };
}

async function listMachines(cluster: Cluster, namespace: string): Promise<Node[]> {
  const type = (await cluster.types()).find((served) => idOf(served) === MACHINE_DEPLOYMENTS);
  if (!type) throw new ProviderError('not-found', 'The cluster no longer serves Cluster API.');
  return (await cluster.api.items(pathOf({ ...type, plural: 'machines' }, namespace))).map(toNode);
}

/** One list of a namespace serves all its MachineDeployments. */
const lists = new WeakMap<Cluster, (namespace: string) => Promise<Node[]>>();

export function machinesOfDeployment(cluster: Cluster, { parent, name }: Stored): Promise<NodeList> {
  const machinesIn =
    lists.get(cluster) ??
    sharedNodeList({ writes: () => cluster.writes }, (namespace) => listMachines(cluster, namespace));
  lists.set(cluster, machinesIn);
  return readableNodes(async () => {
    // A label's value cannot hold such a name, so Cluster API writes a hash there.
    if (name.length > 63) throw new ProviderError('invalid', 'Its name is too long to find its Machines by.');
    return (await machinesIn(parent)).filter(({ labels }) => labels[DEPLOYMENT_LABEL] === name);
  });
}
