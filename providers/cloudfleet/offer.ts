import type { JsonObject } from '#core/json.ts';
import type { NodeOffer } from '#core/scheduling/offer.ts';
import { ZONE } from '#core/scheduling/pods.ts';
import { roughAllocatable } from '#core/scheduling/size.ts';
import { fixedLabels, isSystemLabel, LINUX, machineLabels, taintsAt } from '../kit/offer.ts';
import { isRestricted, karpenterLabels } from '../kit/karpenter-labels.ts';

const machineLabel = machineLabels({
  'karpenter.sh/capacity-type': { facet: 'capacity' },
  'cfke.io/instance-family': { facet: 'family' },
  'cfke.io/provider': { facet: 'cloud' },
});

/** Cloudfleet makes a NodePool of each fleet. Its budgets are not part of the fleet. */
export const fleetOffer = (name: string, fleet: JsonObject): NodeOffer => ({
  identity: `karpenter/${name}`,
  taints: taintsAt(fleet, '/taints'),
  labels: [...karpenterLabels(name), ...fixedLabels(LINUX)],
  machineLabel,
  mayCarry: (key) => key !== ZONE && isSystemLabel(key, 'cfke.io'),
  refuses: isRestricted,
  allocatable: roughAllocatable,
  karpenter: {},
});
