import type { JsonObject } from '#core/json.ts';
import { digitsOf, type Batch } from '../../../kit/cluster-outline.ts';
import { hoursAgo } from '../../../kit/imitation.ts';
import type { Group, Machine } from '../state.ts';

export interface Site {
  kind: string;
  oceanId?: string;
  zones: string[];
  /** A machine's id, from its group's name and some hexadecimal digits. */
  machineId(group: string, digits: string): string;
}

export const ec2Id: Site['machineId'] = (_group, digits) => `i-0${digits.slice(0, 16)}`;

/** A moment in the last `hours`, always as long ago for the same text. */
function someTimeAgo(text: string, hours: number): string {
  const ago = 1 + (Number.parseInt(digitsOf(text).slice(0, 6), 16) % hours);
  return hoursAgo(ago);
}

export function groupAt(
  site: Site,
  id: string,
  document: JsonObject & { name: string },
  ...batches: Batch[]
): Group {
  const machines = batches
    .flatMap(([count, type, lifecycle]) =>
      Array.from({ length: count }, () => ({ type, spot: lifecycle === 'spot' })),
    )
    .map((machine, index): Machine => ({
      ...machine,
      id: site.machineId(document.name, digitsOf(`${id}/${index}`)),
      zone: site.zones[index % site.zones.length] ?? '',
      createdAt: someTimeAgo(`${id}/${index}`, machine.spot ? 120 : 900),
    }));
  const item = {
    id,
    ...(site.oceanId && { oceanId: site.oceanId }),
    ...document,
    createdAt: hoursAgo(4000),
    updatedAt: someTimeAgo(id, 700),
  };
  return { kind: site.kind, item, machines };
}
