// The chart without a cluster. `deploy.test.ts` installs it.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { providers } from '#providers/registry.ts';
import { configFile, secretsOf } from '#server/base/config/schema.ts';
import { TEST_SECRET } from '#server/testing/gateway.ts';
import { CHART, configIn, helm, render } from './helm.ts';

const read = (path: string) => readFileSync(resolve(import.meta.dirname, '..', path), 'utf8');
const documented = parse(/```yaml\n# values\.yaml\n(.*?)```/s.exec(read('docs/deployment.md'))![1]);
const refusal = (values: object) =>
  render(values).then(
    () => expect.unreachable('The chart took these values.'),
    ({ stderr }) => stderr,
  );

test("it passes a strict lint, and has the package's version", async () => {
  for (const values of [{}, documented])
    expect(await helm(['lint', '--strict', CHART], { values })).toContain('0 chart(s) failed');
  expect(parse(read('deploy/chart/Chart.yaml')).appVersion).toBe(JSON.parse(read('package.json')).version);
});

test('its rights are those of deploy/rbac.yaml, or the reads among them, or none', async () => {
  const { rules } = parseAllDocuments(read('deploy/rbac.yaml'))
    .map((document) => document.toJS())
    .find(({ kind }) => kind === 'ClusterRole');
  expect((await render()).ClusterRole.rules).toEqual(rules);

  const reads = ['get', 'list', 'watch'];
  const reading = await render({ cluster: { access: 'read', kinds: ['widgets.example.com'] } });
  expect(reading.ClusterRole.rules).toEqual([
    ...rules.map((rule) => ({ ...rule, verbs: rule.verbs.filter((verb) => reads.includes(verb)) })),
    { apiGroups: ['example.com'], resources: ['widgets'], verbs: reads },
  ]);
  expect(configIn(reading.ConfigMap, { FLEETFORM_SECRET: TEST_SECRET }).connections).toMatchObject([
    { id: 'cluster', readOnly: true, settings: { inCluster: true, kinds: ['widgets.example.com'] } },
  ]);

  const apart = await render({ cluster: { access: 'none' } });
  expect([apart.ClusterRole, apart.ClusterRoleBinding]).toEqual([undefined, undefined]);
  expect(apart.Deployment.spec.template.spec.automountServiceAccountToken).toBe(false);
  expect(configIn(apart.ConfigMap, {}).connections).toEqual([]);
});

test('the documented values give a configuration that the gateway accepts, an Ingress and a scrape', async () => {
  const { ConfigMap, Ingress, Service, ServiceMonitor } = await render({
    ...documented,
    config: { ...documented.config, publicUrl: 'https://Example.com:8443/fleets/' },
  });
  const config = configIn(ConfigMap, {
    FLEETFORM_SECRET: TEST_SECRET,
    OIDC_CLIENT_SECRET: 'secret',
    CASTAI_API_TOKEN: 'token',
    DATABASE_URL: 'postgres://database.invalid/fleetform',
  });
  expect([config.auth.mode, config.connections.map(({ id }) => id)]).toEqual(['oidc', ['cluster', 'cast']]);
  const [{ name: port }] = Service.spec.ports;
  const backend = { service: { name: Service.metadata.name, port: { name: port } } };
  expect(Ingress.spec.rules).toMatchObject([
    { host: 'example.com', http: { paths: [{ path: '/fleets', backend }] } },
  ]);
  expect(Service.metadata.labels).toMatchObject(ServiceMonitor.spec.selector.matchLabels);
  expect(ServiceMonitor.spec.endpoints).toMatchObject([
    { port, path: '/metrics', authorization: { credentials: { name: 'fleetform-metrics', key: 'token' } } },
  ]);
});

test.each([
  [{ replicas: 2 }, 'Several replicas need PostgreSQL'],
  [{ ingress: { enabled: true } }, 'from config.publicUrl'],
  [{ config: { connections: [{ id: 'cluster', provider: 'spot' }] } }, 'Change cluster.id'],
  [{ env: [{ name: 'FLEETFORM_SECRET', value: 'x' }] }, 'the value of FLEETFORM_SECRET in env'],
  [{ config: { auth: { mode: 'local' } } }, '/config/auth/mode'],
  [{ image: { repository: 'registry.example.com:5000/fleetform:1.0' } }, 'Put it in image.tag'],
  [{ config: { conections: [] } }, 'conections'],
  [{ config: { auth: { mode: 'oidc' } } }, 'needs config.auth.oidc'],
  [{ existingSecret: '' }, 'Nothing fills ${FLEETFORM_SECRET}'],
  [{ replicaCount: 2 }, 'replicaCount'],
  [{ cluster: { kinds: ['secrets'] } }, '/cluster/kinds'],
  [{ podSecurityContext: { runAsUser: 0 } }, 'runAsUser'],
])('it refuses %j', async (values, cause) => {
  expect(await refusal(values)).toContain(cause);
});

test('it knows the sections of the configuration, and takes a registry with a port', async () => {
  const { properties } = JSON.parse(read('deploy/chart/values.schema.json')).properties.config;
  expect(Object.keys(properties).toSorted()).toEqual(Object.keys(configFile.shape).toSorted());
  await render({ image: { repository: 'registry.example.com:5000/fleetform' } });
});

test('whatever the gateway holds for a secret, the chart takes only by reference, and never repeats', async () => {
  const secret: Record<string, string> = {};
  const variable = (value = `${TEST_SECRET}-${Object.keys(secret).length}-`) => {
    const name = `V${Object.keys(secret).length}`;
    secret[name] = value;
    return `\${${name}}`;
  };
  const config = {
    connections: providers.map(({ id, sandbox: { settings } }) => ({
      ...settings,
      id,
      provider: id,
      credentials: Object.fromEntries(Object.keys(settings.credentials).map((name) => [name, variable()])),
    })),
    auth: {
      secret: variable(),
      keys: [{ id: 'portal', secret: variable() }],
      oidc: { issuer: 'https://id.invalid', clientId: 'fleetform', clientSecret: variable() },
    },
    database: variable('postgres://database.invalid/fleetform'),
    catalog: { hetznerToken: variable() },
    git: [{ id: 'git', host: 'gitea', url: 'https://git.invalid', token: variable() }],
    notifications: [
      { format: 'json', url: variable('https://hook.invalid/x'), secret: variable(btoa(TEST_SECRET)) },
    ],
  };
  const cluster = { access: 'none' };
  const loaded = configIn((await render({ cluster, config })).ConfigMap, secret);
  const secrets = [
    ...secretsOf(loaded),
    ...loaded.connections.flatMap(({ provider, settings }) =>
      provider.connect(settings, { directory: '.' }).credentials(),
    ),
  ];

  const literal = JSON.parse(JSON.stringify(config).replaceAll(/\$\{(\w+)\}/g, (_, name) => secret[name]));
  const message = await refusal({ cluster, config: literal });
  const refused = [...message.matchAll(/config\.([\w.[\]]*\w)/g)].map(([, path]) =>
    path.match(/\w+/g).reduce((value, key) => value[key], literal),
  );
  expect(new Set(refused)).toEqual(new Set(secrets));
  for (const value of secrets) expect(message).not.toContain(value);
});
