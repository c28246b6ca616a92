import { equal, type Json, type JsonObject } from '#core/json.ts';
import { regionOfZone } from '#core/machines/cost.ts';
import { childPointer } from '#core/pointer.ts';
import type { NodeOffer, OfferedLabel } from '#core/scheduling/offer.ts';
import { ZONE } from '#core/scheduling/pods.ts';
import { roughAllocatable } from '#core/scheduling/size.ts';
import { strings } from '../../kit/facts.ts';
import { fixedLabels, isSystemLabel, machineLabels, OS, taintsAt } from '../../kit/offer.ts';
import { textAt } from '../wire.ts';
import type { Flavour } from './flavour.ts';
import { inheritedDocument } from './hints.ts';

const isEmpty = (value: Json | undefined): boolean =>
  [undefined, null, [], {}].some((empty) => equal(value, empty));

/** Azure's zones are bare numbers, which a node's label joins to the region. On AWS the subnets decide. */
function zonesOf(zones: string[], region = ''): OfferedLabel[] {
  const values = zones.map((zone) => (regionOfZone(zone) ? zone : `${region}-${zone}`));
  return values.length > 0 ? [{ key: ZONE, operator: 'In', values }] : [];
}

export function groupOffer(flavour: Flavour, group: JsonObject, cluster: JsonObject): NodeOffer {
  const inherited = inheritedDocument(flavour, cluster);
  const effective = { ...inherited, ...group };
  const { labels } = effective;
  const system =
    textAt(group, '/nodePoolProperties/osType') ?? textAt(inherited, '/nodePoolProperties/osType');
  const hasLabelMap = flavour.schema.properties?.labels?.type === 'object';
  return {
    // Removing a taint that is inherited, or the last of its own, would leave the cluster's in force.
    taints: taintsAt(effective, '/taints').map((taint) =>
      isEmpty(inherited.taints) ? taint : { ...taint, remove: undefined },
    ),
    labels: [
      ...fixedLabels(labels),
      ...fixedLabels({ [OS]: system?.toLowerCase() ?? 'linux' }),
      ...zonesOf(strings(effective.availabilityZones), textAt(cluster, flavour.location)),
    ],
    machineLabel: machineLabels(),
    // Spot does not say whether a group's labels and taints add to its cluster's, or take their place.
    mayCarry: (key) =>
      isSystemLabel(key, 'spotinst.io', 'spot.io') ||
      fixedLabels(inherited.labels).some((label) => label.key === key),
    doubts:
      group.taints !== undefined && !isEmpty(inherited.taints) && !equal(group.taints, inherited.taints)
        ? ["the cluster's own taints"]
        : [],
    addLabel: (key, value) =>
      hasLabelMap
        ? [
            { path: '/labels', value: labels ?? {} },
            { path: childPointer('/labels', key), value },
          ]
        : [{ path: '/labels', value: [...(Array.isArray(labels) ? labels : []), { key, value }] }],
    allocatable: roughAllocatable,
  };
}
