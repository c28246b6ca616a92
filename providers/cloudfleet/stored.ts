import type { Fact, Notice, Status } from '#core/api/resources.ts';
import { omit, withoutNulls, type Json, type JsonObject } from '#core/json.ts';
import { CLOUD_TITLES } from '#core/machines/catalog.ts';
import { getAt, setAt, toPointer } from '#core/pointer.ts';
import { redactText } from '#core/redaction/documents.ts';
import { fact, strings, textOf } from '../kit/facts.ts';
import type { Stored } from '../provider.ts';
import type { Fleet } from './client.ts';
import { API_KEY, ARCH, CAPACITY_TYPE, CLOUDS, FAMILY, REGION, type Cloud } from './values.ts';

export const READ_ONLY = ['ready', 'status_message', 'created_at', 'updated_at'];

export const isMask = (key: Json | undefined): boolean => typeof key === 'string' && /^\*+$/.test(key);

export const enabledClouds = (fleet: JsonObject): Cloud[] =>
  CLOUDS.filter((cloud) => getAt(fleet, `/${cloud}/enabled`) === true);

export const constraintOf = (fleet: JsonObject, key: string): string[] =>
  strings(getAt(fleet, toPointer(['constraints', key])));

export function toStored(parent: string, fleet: Fleet): Stored {
  const key = textOf(getAt(fleet, API_KEY));
  const document = setAt(withoutNulls(omit(fleet, READ_ONLY)), API_KEY, undefined);
  // Hetzner cannot be enabled without a key, so one is stored even if the reply shows no mask.
  const hasKey = key !== undefined || enabledClouds(fleet).includes('hetzner');
  return {
    parent,
    id: fleet.id,
    name: fleet.id,
    document,
    unreturned: hasKey ? [API_KEY] : [],
    status: statusOf(fleet, isMask(key) ? undefined : key),
    facts: factsOf(document),
    notices: noticesOf(document),
    createdAt: textOf(fleet.created_at),
    updatedAt: textOf(fleet.updated_at),
  };
}

/** `leakedKey` is the real key, should Cloudfleet ever return it. The gateway never sees it, so it is redacted here. */
function statusOf(fleet: Fleet, leakedKey: string | undefined): Status {
  if (fleet.ready === true) return { state: 'ready', label: 'Ready' };
  if (fleet.ready !== false) return { state: 'unknown', label: 'Not reported' };
  const said = textOf(fleet.status_message);
  const message = said && leakedKey ? redactText(said, [leakedKey]) : said;
  return message === undefined || /awaiting reconciliation/i.test(message)
    ? { state: 'pending', label: 'Reconciling', message }
    : { state: 'failing', label: 'Not ready', message };
}

function factsOf(fleet: JsonObject): Fact[] {
  const limit = getAt(fleet, '/limits/cpu');
  const orElse = (key: string, unset: string | string[]) => {
    const values = constraintOf(fleet, key);
    return values.length > 0 ? values : unset;
  };
  return [
    ...fact(
      'Clouds',
      enabledClouds(fleet).map((cloud) => CLOUD_TITLES[cloud]),
    ),
    ...(limit === undefined ? fact('CPU limit', 'None') : fact('CPU limit', limit, { unit: 'vCPU' })),
    ...fact('Regions', orElse(REGION, 'Any')),
    ...fact('Capacity', orElse(CAPACITY_TYPE, ['on-demand', 'spot']), { minor: true }),
    ...fact('Architectures', orElse(ARCH, ['amd64']), { minor: true }),
    ...fact('Families', orElse(FAMILY, 'Any'), { minor: true }),
  ];
}

function noticesOf(fleet: JsonObject): Notice[] {
  if (getAt(fleet, '/limits/cpu') !== 0) return [];
  const message = 'Its CPU limit is 0. Raise or remove the limit to let it start nodes again.';
  return [{ severity: 'info', title: 'This fleet starts no nodes', message, path: '/limits/cpu' }];
}
