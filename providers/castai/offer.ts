import type { JsonObject } from '#core/json.ts';
import { childPointer, getAt } from '#core/pointer.ts';
import type { NodeOffer, OfferedLabel, Taint } from '#core/scheduling/offer.ts';
import { ZONE } from '#core/scheduling/pods.ts';
import { roughAllocatable } from '#core/scheduling/size.ts';
import { strings, textOf } from '../kit/facts.ts';
import { fixedLabels, isSystemLabel, machineLabels, OS, taintsAt } from '../kit/offer.ts';

const TEMPLATE = 'scheduling.cast.ai/node-template';
const ZONES = '/constraints/azs';

function taintsOf(name: string, template: JsonObject): Taint[] {
  if (template.shouldTaint !== true) return [];
  const custom = taintsAt(template, '/customTaints');
  const off = { path: '/shouldTaint', value: false };
  if (custom.length === 0) return [{ key: TEMPLATE, value: name, effect: 'NoSchedule', remove: [off] }];
  // Without its last taint, the template would get the standard one.
  return custom.length > 1
    ? custom
    : custom.map((taint) => ({ ...taint, remove: [...(taint.remove ?? []), off] }));
}

export function templateOffer(template: JsonObject, stored?: JsonObject): NodeOffer {
  const name = textOf(template.name) ?? '';
  // Clearing the switch turns it off.
  const isOff =
    template.isEnabled === false || (template.isEnabled === undefined && stored?.isEnabled === true);
  const [zones, systems] = [strings(getAt(template, ZONES)), strings(getAt(template, '/constraints/os'))];
  const inZones: OfferedLabel = {
    key: ZONE,
    operator: 'In',
    values: zones,
    path: ZONES,
    write: (value) => [{ path: ZONES, value }],
  };
  return {
    closed: isOff ? 'it is turned off' : undefined,
    taints: taintsOf(name, template),
    labels: [
      ...fixedLabels(template.customLabels),
      ...fixedLabels({ [TEMPLATE]: name }),
      { key: OS, operator: 'In', values: systems.length > 0 ? systems : ['linux'] },
      ...(zones.length > 0 ? [inZones] : []),
    ],
    machineLabel: machineLabels(),
    mayCarry: (key) => key !== ZONE && isSystemLabel(key, 'cast.ai'),
    addLabel: (key, value) => [{ path: childPointer('/customLabels', key), value }],
    allocatable: roughAllocatable,
  };
}
