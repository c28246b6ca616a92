import { isObject, own, type Json } from '#core/json.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import { quantityAmount } from '#core/quantity.ts';
import { parseRequirements } from '#core/requirements.ts';
import { HOSTNAME, ZONE, type Demands, type PodRule, type Resources } from '#core/scheduling/pods.ts';
import { sumResources } from '#core/scheduling/size.ts';
import { currentKey } from '../machine-labels.ts';
import { listAt, objectAt, stringsAt, textAt } from '../../kit/read.ts';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

/** The disk drivers of GKE and AKS repeat the zone under names of their own. */
const DRIVER_ZONES = ['topology.gke.io/zone', 'topology.disk.csi.azure.com/zone'];
export const labelKeyOf = (key: string): string => (DRIVER_ZONES.includes(key) ? ZONE : currentKey(key));

export function resourcesAt(object: Json | undefined, pointer: Pointer): Resources {
  const amounts = Object.entries(objectAt(object, pointer));
  return Object.fromEntries(amounts.map(([name, quantity]) => [name, quantityAmount(quantity) ?? 0]));
}

function largest(...all: Resources[]): Resources {
  const names = new Set(all.flatMap(Object.keys));
  return Object.fromEntries(
    [...names].map((name) => [name, Math.max(...all.map((each) => own(each, name) ?? 0))]),
  );
}

/** As in PodRequests of https://github.com/kubernetes/component-helpers. */
function requestsOf(spec: Json, status: Json | undefined): Resources {
  const statuses = ['/containerStatuses', '/initContainerStatuses'].flatMap((list) => listAt(status, list));
  function asked(container: Json): Resources {
    const resized = statuses.find((each) => textAt(each, '/name') === textAt(container, '/name'));
    // A template's limit becomes the request of a pod that states none.
    const stated = {
      ...resourcesAt(container, '/resources/limits'),
      ...resourcesAt(container, '/resources/requests'),
    };
    return largest(
      stated,
      resourcesAt(resized, '/allocatedResources'),
      resourcesAt(resized, '/resources/requests'),
    );
  }

  let sidecars: Resources = {};
  let starting: Resources = {};
  for (const container of listAt(spec, '/initContainers')) {
    const together = sumResources([sidecars, asked(container)]);
    if (textAt(container, '/restartPolicy') === 'Always') sidecars = together;
    else starting = largest(starting, together);
  }
  const running = sumResources([sidecars, ...listAt(spec, '/containers').map(asked)]);
  const containers = { ...largest(running, starting), ...resourcesAt(spec, '/resources/requests') };
  const all = sumResources([containers, resourcesAt(spec, '/overhead'), { pods: 1 }]);
  return Object.fromEntries(Object.entries(all).filter(([, amount]) => amount > 0));
}

/** A `NodeSelector`'s terms. An empty one matches no node. */
export function termsOf(selector: Json | undefined): PodRule[][] {
  const rulesOf = (term: Json): PodRule[] => [
    ...parseRequirements(getAt(term, '/matchExpressions')).map(({ key, operator, values }) => ({
      key: labelKeyOf(key),
      operator,
      values,
    })),
    // The only field that can be matched is the node's name.
    ...parseRequirements(getAt(term, '/matchFields')).map(({ operator, values }) => ({
      key: HOSTNAME,
      operator,
      values,
    })),
  ];
  return listAt(selector, '/nodeSelectorTerms')
    .map(rulesOf)
    .filter((rules) => rules.length > 0);
}

function unmodelledIn(spec: Json): string[] {
  const has = (pointer: Pointer): boolean => listAt(spec, pointer).length > 0;
  const containers = ['/containers', '/initContainers'].flatMap((list) => listAt(spec, list));
  const found = {
    'topology spread': listAt(spec, '/topologySpreadConstraints').some(
      (each) => textAt(each, '/whenUnsatisfiable') !== 'ScheduleAnyway',
    ),
    'pod affinity': has(`/affinity/podAffinity/${REQUIRED}`) || has(`/affinity/podAntiAffinity/${REQUIRED}`),
    'resource claims': has('/resourceClaims'),
    'host ports': containers.some((each) => listAt(each, '/ports').some((port) => getAt(port, '/hostPort'))),
    'another scheduler': (textAt(spec, '/schedulerName') ?? 'default-scheduler') !== 'default-scheduler',
  };
  return Object.entries(found).flatMap(([name, isFound]) => (isFound ? name : []));
}

/** What a pod or a pod template asks of a node, apart from its volumes. Nothing else of it is kept. */
export function demandsOf(pod: Json | undefined): Demands {
  const spec = objectAt(pod, '/spec');
  const selector = Object.entries(stringsAt(spec, '/nodeSelector')).map(([key, value]) => ({
    key: labelKeyOf(key),
    operator: 'In',
    values: [value],
  }));
  const affinity = getAt(spec, `/affinity/nodeAffinity/${REQUIRED}`);
  return {
    tolerations: listAt(spec, '/tolerations').map((each) => ({
      key: textAt(each, '/key'),
      operator: textAt(each, '/operator'),
      value: textAt(each, '/value'),
      effect: textAt(each, '/effect'),
    })),
    terms: (isObject(affinity) ? termsOf(affinity) : [[]]).map((term) => [...selector, ...term]),
    requests: requestsOf(spec, getAt(pod, '/status')),
    unmodelled: unmodelledIn(spec),
  };
}
