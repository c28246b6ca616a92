import { pathOf, placeOf, type Client } from './client.ts';
import { NEWER_KINDS } from './inputs.ts';

export const withCpuLimit = (document, cpu: unknown) => ({
  ...document,
  limits: { ...document.limits, cpu },
});

export const generalFleet = (resources, connection = 'cloudfleet') =>
  resources.find((each) => each.connection === connection && each.name === 'general');

/** Reads every resource in every way, and plans a change of each kind. */
export async function readEverything({ call, ok, until, resources }: Client) {
  const all = (await resources()).filter(({ kind }) => !NEWER_KINDS.includes(kind));
  for (const path of ['/healthz', 'session', 'connections', 'operations']) await ok('GET', path);
  const { nextCursor } = await ok('GET', 'resources?limit=2&sort=-name');
  await ok('GET', `resources?limit=2&sort=-name&cursor=${nextCursor}`);
  await until('costs', ({ items }) => items.every(({ pending }) => !pending));
  await ok('GET', 'costs');

  for (const resource of all) {
    for (const part of ['', '/nodes', '/activity', '/cost'])
      await call('GET', `resources/${pathOf(resource)}${part}`);
  }
  for (const resource of new Map(all.map((each) => [`${each.connection}/${each.kind}`, each])).values()) {
    const { connection, kind, parent, document: draft } = resource;
    await ok('GET', `kinds/${connection}/${kind}?${new URLSearchParams({ parent })}`);
    await ok('GET', `kinds/${connection}/${kind}/parents`);
    await call('POST', `machines/${placeOf(resource)}?limit=5`, { draft });
    await call('POST', `machines/${placeOf(resource)}/comparison`, { before: draft, after: draft });
    await ok('POST', `code/${placeOf(resource)}/export`, { draft });
    const { items } = await ok('POST', `code/${pathOf(resource)}/export`, {});
    await call('POST', 'code/import', { text: items[0].text });
    await call('PUT', `resources/${pathOf(resource)}?dryRun=true`, { base: draft, draft });
    await call('DELETE', `resources/${pathOf(resource)}?dryRun=true`);
  }
  return all;
}

/** Creates, changes and deletes a fleet, with a refusal of each sort on the way. */
export async function writeFleets({ call, ok }: Client, fleet) {
  const [place, path] = [`resources/${placeOf(fleet)}`, `resources/${pathOf(fleet)}`];
  const base = fleet.document;
  const change = { base, draft: withCpuLimit(base, 200), note: 'Größer, "for now"' };
  const { digest } = await ok('PUT', `${path}?dryRun=true`, change);
  await call('PUT', path, { base, draft: withCpuLimit(base, 201), digest });
  await ok('PUT', path, { ...change, digest });
  await call('PUT', path, { base, draft: withCpuLimit(base, 300) });
  await call('PUT', path, { base: change.draft, draft: withCpuLimit(base, 'many') });

  const draftOf = (id: string) => ({ ...base, id, hetzner: { ...base.hetzner, apiKey: 'k'.repeat(64) } });
  await ok('POST', `${place}?dryRun=true`, { draft: draftOf('kept') });
  const create = [
    'POST',
    place,
    { draft: draftOf('kept') },
    { 'Idempotency-Key': `new-${fleet.connection}` },
  ] as const;
  await ok(...create);
  await ok('DELETE', `resources/${pathOf(await ok('POST', place, { draft: draftOf('deleted') }))}`, {
    note: 'Unused',
  });
  return { create };
}

/** Starts a roll, and changes and deletes resources of the other providers. */
export async function writeElsewhere({ ok }: Client, all) {
  const named = (kind: string, name: string) => all.find((each) => each.kind === kind && each.name === name);
  const group = `resources/${pathOf(named('aks-vng', 'search'))}`;
  await ok('POST', `${group}/actions/roll?dryRun=true`, { parameters: { batchSizePercentage: 20 } });
  await ok('POST', `${group}/actions/roll`, { parameters: { batchSizePercentage: 20 } });
  await ok('GET', `${group}/activity`);
  await ok('GET', 'operations');
  await ok('POST', 'kinds/spot/beanstalk-group/starters/environment', {
    parameters: { region: 'eu-west-1', environmentName: 'partner-api' },
  });
  const lastOf = (kind: string) => all.findLast((each) => each.kind === kind);
  for (const resource of [
    lastOf('aws-vng'),
    lastOf('node-template'),
    named('nodepools.karpenter.sh', 'inference'),
  ]) {
    await ok('DELETE', `resources/${pathOf(resource)}`);
  }
}

/** All of history, with both versions of each entry. */
export async function readHistory({ ok }: Client) {
  const { items } = await ok('GET', 'history?limit=500');
  const versions = [];
  for (const { id, resource, versions: sides } of items) {
    await ok('GET', `resources/${pathOf(resource)}/history`);
    for (const side of sides)
      versions.push(await ok('GET', `resources/${pathOf(resource)}/history/${id}/${side}`));
  }
  const found = await ok('GET', `history?${new URLSearchParams({ q: 'größer', action: 'update' })}`);
  return { items, versions, found: found.items, csv: await ok('GET', 'history.csv') };
}
