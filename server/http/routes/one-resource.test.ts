import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { addressPath, NO_PARENT } from '#core/address.ts';
import type { Resource } from '#core/api/resources.ts';
import { setAt } from '#core/pointer.ts';
import { allRoutes, startTestGateway, type TestGateway } from '#server/testing/gateway.ts';

const routes = await allRoutes();

let gateway: TestGateway;
let everything: Resource[];

beforeAll(async () => {
  gateway = await startTestGateway({ config: { limits: { requestsPerSecond: 100_000 } } });
  const health = async () => (await ask('GET', 'connections')).body.items.map((item) => item.health.state);
  await vi.waitFor(async () => expect(await health()).not.toContain('loading'), 60_000);
  everything = (await ask('GET', 'resources?limit=1000')).body.items;
}, 90_000);
afterAll(() => gateway.close());

const ask = (method: string, path: string, token?: string, body?: object) =>
  gateway.request(method, `/api/v1/${path}`, { token, body });
const named = (kind: string, name: string) =>
  everything.find((each) => each.kind === kind && each.name === name)!;
const tokenFor = (resource: Resource, role: 'viewer' | 'editor' = 'viewer') =>
  gateway.token({ role, scopes: [addressPath(resource)] });
const wordsOf = (text: string) => new Set(text.match(/[\w-]+(\.[\w-]+)*/g));
const kindOf = ({ connection, kind, parent }: Resource) =>
  `kinds/${addressPath({ connection, kind })}?parent=${encodeURIComponent(parent)}`;
const placeOf = ({ connection, kind, parent }: Resource) => addressPath({ connection, kind, parent });

/** Every answer that the routes give about a resource, by route. */
async function walk(resource: Resource, token: string) {
  const { document } = resource;
  const bodyOf = (path: string) => {
    if (path.endsWith('/comparison')) return { before: document, after: document };
    return path.endsWith('/import') ? { text: JSON.stringify(document) } : { draft: document };
  };
  const answers = routes
    .filter(({ path }) => path.startsWith('/api/') && !path.endsWith('openapi.json'))
    .map(async ({ method, path }) => {
      const url = path.replaceAll(/:(\w+)/g, (_, name) => encodeURIComponent(resource[name] ?? 'x'));
      const query = path.endsWith(':kind') ? `?parent=${encodeURIComponent(resource.parent)}` : '';
      const body = method === 'GET' ? undefined : bodyOf(path);
      return { route: `${method} ${path}`, ...(await gateway.request(method, url + query, { token, body })) };
    });
  return Promise.all(answers);
}

test('no route names another resource to the viewer of one', { timeout: 300_000 }, async () => {
  // The first of each kind, and all that other resources refer to.
  const sample = everything.filter(
    (resource, index) =>
      everything.findIndex(({ kind }) => kind === resource.kind) === index ||
      /configuration|class/.test(resource.kind),
  );
  const leaks: string[] = [];
  for (const resource of sample) {
    // What its own definition, place and nodes say, and the words of a form that knows no cluster.
    const general = await ask('GET', kindOf(resource).replace(/\?.*/, ''));
    const own = wordsOf(
      JSON.stringify([
        resource.document,
        resource.name,
        resource.id,
        resource.parentName,
        resource.parent,
        general.body,
      ]),
    );
    const others = everything
      .filter(({ connection }) => connection === resource.connection)
      .flatMap(({ name, id, parent, parentName }) => [name, id, parent, parentName])
      .filter((word) => !own.has(word) && word !== NO_PARENT);

    const answers = await walk(resource, await tokenFor(resource));
    expect(answers.filter(({ status }) => status === 200).length).toBeGreaterThan(12);
    for (const { route, text } of answers) {
      // A namespace of the sandbox is called as this member of the overview is.
      const said = wordsOf(text.replaceAll('"clusters":', ''));
      for (const word of new Set(others))
        if (said.has(word)) leaks.push(`${resource.kind} ${resource.name}: ${route}: ${word}`);
    }
  }
  expect(new Set(sample.map(({ connection }) => connection)).size).toBe(4);
  expect(leaks).toEqual([]);
});

describe('the machines routes', () => {
  const pools = () => everything.filter(({ kind }) => kind === 'nodepools.karpenter.sh');
  const draftNamed = (name: string) => setAt({ spec: {} }, '/metadata/name', name);
  const answers = async (name: string, token?: string) => {
    const path = `machines/${placeOf(pools()[0]!)}`;
    const page = await ask('POST', path, token, { draft: draftNamed(name) });
    const change = await ask('POST', `${path}/comparison`, token, {
      before: draftNamed(name),
      after: draftNamed(name),
    });
    return [page.body.location, change.body.after.location, change.body.before];
  };

  test("answer alike for another's pool and for none, and still know where one's own runs", async () => {
    const located = await Promise.all(pools().map(async ({ name }) => (await answers(name))[0].region));
    const [mine, other] = pools().filter((_, index) => located[index]);
    const token = await tokenFor(mine!);
    expect(await answers(other!.name, token)).toEqual(await answers('no-such-pool', token));
    expect((await answers(mine!.name, token))[0]).toMatchObject({ source: 'its nodes' });
  });
});

test("an editor's picker names what can be chosen, and so does that of a viewer of the connection", async () => {
  const template = named('node-template', 'spot-workers');
  const whole = await gateway.token({ role: 'viewer', scopes: [template.connection] });
  for (const token of [await tokenFor(template, 'editor'), whole])
    expect((await ask('GET', kindOf(template), token)).text).toContain('large-disks');
  expect((await ask('GET', kindOf(template), await tokenFor(template))).text).not.toContain('large-disks');
});

test('a search does not confirm the name of a resource out of scope', async () => {
  const used = everything.find(({ facts }) =>
    facts.some(({ label, value }) => label === 'Used by' && Array.isArray(value)),
  )!;
  const [user] = used.facts.find(({ label }) => label === 'Used by')!.value as string[];
  const path = `resources?kind=node-configuration&q=${user}`;
  expect((await ask('GET', path)).body.items).toContainEqual(expect.objectContaining({ id: used.id }));
  expect((await ask('GET', path, await tokenFor(used))).body.total).toBe(0);
});

describe('the session', () => {
  const sessionOf = async (request: object, headers = {}) =>
    (await gateway.request('GET', '/api/v1/session', { token: await gateway.token(request), headers })).body;
  const asViewer = { 'Fleetform-View-As': 'viewer' };

  test('offers the sandbox’s controls only to those who can use them', async () => {
    expect(await sessionOf({})).toMatchObject({ canResetSandbox: true, viewingAsViewer: false });
    expect(await sessionOf({}, asViewer)).toMatchObject({ canResetSandbox: false, viewingAsViewer: true });
    expect(await sessionOf({ scopes: ['castai'] })).toMatchObject({ canResetSandbox: false });
    expect(await sessionOf({ role: 'viewer' }, asViewer)).toMatchObject({
      canResetSandbox: false,
      viewingAsViewer: false,
    });
  });

  test('names its caller, and a write that was made for that caller is refused to any other', async () => {
    const fleet = named('fleet', 'general');
    const grants = { subject: 'ada', scopes: ['cloudfleet', 'castai'] };
    const headers = { 'Fleetform-Caller': (await sessionOf(grants)).caller };
    const body = { base: fleet.document, draft: setAt(fleet.document, '/limits/cpu', 160) };
    const path = `/api/v1/resources/${addressPath(fleet)}`;
    const put = async (change: object) =>
      gateway.request('PUT', path, { token: await gateway.token({ ...grants, ...change }), headers, body });

    for (const change of [{ subject: 'ben' }, { scopes: ['cloudfleet'] }, { role: 'viewer' }])
      expect((await put(change)).body).toMatchObject({ status: 409, code: 'caller-changed' });
    expect((await gateway.request('GET', path)).body.document).toEqual(fleet.document);
    expect((await put({ scopes: ['castai', 'cloudfleet'], ttlSeconds: 99 })).status).toBe(200);
  });
});
