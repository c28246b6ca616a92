import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test } from 'vitest';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import { startIssuer } from '#server/testing/issuer.ts';
import { freePort } from '#server/testing/ports.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { startGateway } from '../../e2e/support/gateway.ts';
import { startPostgres } from '../postgres.ts';
import { folderOf, released, today } from './builds.ts';
import { clientOf, pathOf, placeOf, type Client } from './client.ts';
import { FEEDS, HOURLY, LIMITS, SANDBOXES, NEWLY_LISTED_KINDS } from './inputs.ts';
import { generalFleet, readHistory, withCpuLimit, writeElsewhere, writeFleets } from './program.ts';

/** The release did not know this secret, so it did not report it as unset. */
const NEWER_SECRET = '/thirdPartiesIntegration/kubernetes/token';
const knownSecrets = ({ secrets }) =>
  Object.entries(secrets).filter(([path, isSet]) => isSet || path !== NEWER_SECRET);

function stoppedLater<Service extends { stop(): Promise<void> }>(service: Service) {
  onTestFinished(() => service.stop());
  return service;
}

async function everythingIn(client: Client) {
  const all = await client.resources();
  const { csv, ...history } = await readHistory(client);
  const constraints = {
    'cfke.io/instance-family': ['cax'],
    'topology.kubernetes.io/region': ['fsn1'],
    'kubernetes.io/arch': ['arm64'],
  };
  const draft = { id: 'priced', hetzner: { enabled: true }, constraints };
  const machines = await client.ok('POST', `machines/${placeOf(generalFleet(all))}`, { draft });
  return {
    session: await client.ok('GET', 'session'),
    history: { ...history, rows: parse(csv, { bom: true, columns: true }) },
    // A resource that is being deleted goes when its time comes, whichever build is running.
    resources: Object.fromEntries(
      all
        .filter(({ status }) => status.state !== 'deleting')
        .map((each) => [pathOf(each), JSON.stringify([each.document, knownSecrets(each)])]),
    ),
    machine: machines.items.find(({ type }) => type === 'cax11'),
  };
}

test.each(['SQLite', 'PostgreSQL'])(
  'what the release stored with %s opens whole, and takes more',
  async (engine) => {
    const database = engine === 'PostgreSQL' ? stoppedLater(await startPostgres()).url : undefined;
    const port = await freePort();
    const issuer = stoppedLater(await startIssuer(`http://127.0.0.1:${port}/auth/callback`));
    // A sandbox's history stays in a file. Only another connection's reaches the database.
    const { connection } = stoppedLater(await serveSandbox(cloudfleet));
    const connections = [...SANDBOXES, { ...connection, id: 'prod' }];
    const config = { connections, database, auth: issuer.auth(), limits: LIMITS };
    const gateway = stoppedLater(await startGateway({ config, port, program: released.program }));
    const update = ['catalog', 'update', '--from', 'feeds', '--data', gateway.data];
    expect(await released.run(update, folderOf(FEEDS))).toMatchObject({ code: 0, stderr: '' });

    const client = clientOf(gateway.url, await clientOf(gateway.url).signIn(issuer));
    const all = await client.resources();
    await writeFleets(client, generalFleet(all));
    const { create } = await writeFleets(client, generalFleet(all, 'prod'));
    await writeElsewhere(client, all);
    const before = await everythingIn(client);
    await gateway.halt();

    const files = readdirSync(gateway.data, { recursive: true });
    expect(files).toEqual(
      expect.arrayContaining(SANDBOXES.map(({ id }) => join('sandbox', `${id}.${id}.json`))),
    );
    expect(files.includes('fleetform.db')).toBe(engine === 'SQLite');
    expect(before.history.found.map(({ resource }) => resource.connection)).toEqual(['prod', 'cloudfleet']);
    expect(JSON.stringify(before.machine)).toContain(String(HOURLY));

    await gateway.resume(today.program);
    const after = await everythingIn(client);
    expect(after).toMatchObject(before);
    // Kinds that the release lacked show more of what it stored, and hide none of it.
    const newer = Object.keys(after.resources).filter((path) => !(path in before.resources));
    expect(new Set(newer.map((path) => path.split('/')[1]))).toEqual(new Set(NEWLY_LISTED_KINDS));
    for (const path of newer) await client.ok('GET', `resources/${path}`);

    expect(await client.ok(...create), 'a create that is repeated with its key').toMatchObject({
      name: 'kept',
    });
    for (const id of ['prod', 'cloudfleet']) {
      const path = `resources/${pathOf(generalFleet(all, id))}`;
      const { document } = await client.ok('GET', path);
      await client.ok('PUT', path, { base: document, draft: withCpuLimit(document, 400) });
    }
    const added = { action: 'update', outcome: 'succeeded', changes: [{ before: 200, after: 400 }] };
    expect((await readHistory(client)).items).toMatchObject([added, added, ...before.history.items]);
  },
);
