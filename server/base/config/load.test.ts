import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { folderForTest } from '#server/testing/gateway.ts';
import { environmentConfig, loadConfig } from './load.ts';
import { sandboxConfig } from '#server/demo/config.ts';

afterEach(() => void vi.unstubAllEnvs());

function load(text: string | Buffer, only?: ['auth']) {
  const file = join(folderForTest(), 'fleetform.yaml');
  writeFileSync(file, text);
  return loadConfig(file, only);
}

const spot = (token: string) =>
  `connections:\n  - id: ocean\n    provider: spot\n    credentials: { token: "${token}", accountId: act-1 }\n`;
const LONG = 'x'.repeat(32);

test('a file that PowerShell wrote is read, and one in another encoding gets its line', () => {
  expect(load(Buffer.from(`\ufeff${spot('a')}`, 'utf16le')).connections).toMatchObject([{ id: 'ocean' }]);
  expect(() => load(Buffer.from(spot('é'), 'latin1'))).toThrow('line 4 is not UTF-8 or UTF-16 text');
});

test('variables are filled in as text, never as YAML', () => {
  vi.stubEnv('TEST_TOKEN', '" }, readOnly: true # $& ${OTHER}');
  const [connection] = load(spot('a-${TEST_TOKEN}-$${KEPT}')).connections;
  expect(connection).toMatchObject({
    readOnly: false,
    settings: { credentials: { token: 'a-" }, readOnly: true # $& ${OTHER}-${KEPT}' } },
  });
});

test.each([
  [
    spot('${TEST_UNSET}'),
    /fleetform.yaml:4: connections\[0\].credentials.token: .* TEST_UNSET is not set: set it/,
  ],
  [spot('${TEST_UNSET:-x}'), /token: has a "\$\{" that is not a variable/],
  [`${spot('t')}    readonly: true`, /:5: connections\[0\].readonly: is not a known key/],
  [`${spot('t')}    readOnly: "yes"`, /readOnly: must be true or false/],
  [`${spot('t')}    sandbox: true`, /credentials: has no use in a sandbox connection/],
  [
    `${spot('t')}  - { id: ocean, provider: spot, sandbox: true }`,
    /:5: connections\[1\].id: "ocean" is used twice/,
  ],
  ['connections: [{ id: a, provider: spot }]', /connections\[0\].credentials: is missing/],
  ['connections: [{ id: a, provider: aws }]', /"aws" is not a provider: use one of cloudfleet, spot/],
  ['connections: [{ id: ../a, provider: spot }]', /id: must be letters/],
  [
    'conections: []',
    /:1: conections: is not a known key: remove it, or use one of connections, policies, clusters, auth/,
  ],
  ['auth: { mode: open }', /auth.mode: must be one of: local, token, oidc/],
  ['auth: { mode: token }', /auth.secret: is needed in token mode/],
  ['auth: { mode: oidc }', /auth.oidc: is needed in oidc mode/],
  ['auth: { secret: short }', /auth.secret: must be at least 32 characters/],
  [`auth: { secret: ${LONG}, keys: [{ id: a, secret: ${LONG} }] }`, /keys\[0\].secret: must differ/],
  [`auth: { keys: [{ id: a, secret: ${LONG}, scopes: [a//b] }] }`, /scopes\[0\]: must be connection\[/],
  ['auth: { oidc: { issuer: "http://id.example.com", clientId: a } }', /issuer: must be an https address/],
  ['auth: { oidc: { issuer: nonsense, clientId: a } }', /issuer: must be an http or https address/],
  ['embed: { origins: ["*"] }', /embed.origins\[0\]: must be an origin/],
  ['embed: { origins: ["https://a.example.com/portal"] }', /must be an origin/],
  ['publicUrl: https://example.com/?a=b', /publicUrl: must be an address with at most a plain path/],
  ['database: mysql://db', /database: must be a postgres/],
  ['connections: [\n', /fleetform.yaml:\d: is not valid YAML/],
  ['auth: { secret: ${SECRET} }', /write "\$\{NAME\}" in quotes/],
  ['auth: {}\nauth: {}', /:2: is not valid YAML/],
  ['', /must be a map of keys/],
  ['connections:\n  - id:\u00a0a\n    provider: spot\n', /:2: .*non-breaking space/],
  ['connections:\n\u00a0 - id: a\n', /:2: This line has a non-breaking space/],
  ['auth:\n  mode:\u00a0token\n', /:2: This line has a non-breaking space/],
  ['policies:\n  - match: { kinds: [a,\u00a0b] }\n', /:2: This line has a non-breaking space/],
  ['policies:\n  - name:\n', /:2: policies\[0\].name: must be text, and has no value/],
  ['clusters:\n  - labels:\n      env:\n', /:3: clusters\[0\].labels.env: must not be empty/],
  ['```yaml\nconnections: []\n```\n', /:1: .*Remove the lines with ```/],
])('%j is refused with the place and the remedy', (text, message) => {
  expect(() => load(text)).toThrow(message);
});

test.each(['auth: { secret: hunter2 }', 'auth: { secret: "hunter2 }', 'database: "mysql://a:hunter2@db"'])(
  'the refusal of %j does not repeat the secret',
  (text) => expect(() => load(text)).toThrow(/^(?![^]*hunter2)/),
);

test('a missing file is named', () => {
  expect(() => loadConfig(join(folderForTest(), 'absent.yaml'))).toThrow(/absent.yaml: cannot be read/);
});

test("one section can be read without the others' variables", () => {
  expect(load(`${spot('${TEST_UNSET}')}auth: { secret: ${LONG} }`, ['auth']).auth.secret).toBe(LONG);
});

test('the environment is used only when asked for, and says what it lacks', () => {
  vi.stubEnv('CASTAI_API_TOKEN', 'a-real-token');
  expect(JSON.stringify(sandboxConfig().connections.map(({ settings }) => settings))).not.toContain(
    'a-real-token',
  );
  expect(environmentConfig({ CASTAI_API_TOKEN: 'a-real-token' }).connections).toMatchObject([
    { id: 'castai', sandbox: false },
  ]);
  expect(() => environmentConfig({})).toThrow(/no provider's variables are set[^]*SPOTINST_TOKEN/);
  expect(() => environmentConfig({ CLOUDFLEET_ACCESS_TOKEN_ID: 'a' })).toThrow(
    /CLOUDFLEET_ACCESS_TOKEN_SECRET/,
  );
});

test("a policy's label that is nearly one in use is refused, and any other is taken", () => {
  const matching = (value: string) => () =>
    load(
      `${spot('t')}    labels: { env: prod }\npolicies: [{ name: a, match: { labels: { env: ${value} } }, rule: "true", otherwise: deny, message: m }]`,
    );
  for (const value of ['PROD', 'prod.', 'ｐｒｏｄ'])
    expect(matching(value)).toThrow(/:6: .*write "env: prod"/);
  for (const value of ['prod', 'staging']) expect(matching(value)).not.toThrow();
});
