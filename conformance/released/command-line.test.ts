import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { decodeJwt } from 'jose';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { castai } from '#providers/castai/index.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { folderOf, released, today, type Build } from './builds.ts';
import { clientOf } from './client.ts';
import { brokenMembers } from './compare.ts';
import { FEEDS, SECRET } from './inputs.ts';

/** What `--help` says, as facts such as `token --role takes a value` and `token --role may be editor`. */
async function factsOf(build: Build, command: string[] = []): Promise<string[]> {
  const help = (await build.run([...command, '--help'])).stdout.replaceAll(/\n {3,}/g, ' ');
  const facts = [...help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( <.+?>)?(.*)/gm)].flatMap(
    ([, short, flag, value, text]) =>
      [
        value ? `takes ${value.includes('...') ? 'values' : 'a value'}` : 'takes nothing',
        ...(short ? [`is also ${short}`] : []),
        ...(/choices: ([^)]+)/.exec(text)?.[1].split(', ') ?? []).map((choice) => `may be ${choice}`),
        ...(/default: ([^)]+)/.exec(text)?.slice(1) ?? []).map((usual) => `defaults to ${usual}`),
      ].map((fact) => [...command, flag, fact].join(' ')),
  );
  const names = help.split('Commands:')[1]?.match(/(?<=^ {2})(?!help)[\w-]+/gm) ?? [];
  return [...facts, ...(await Promise.all(names.map((name) => factsOf(build, [...command, name])))).flat()];
}

const crd = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'widgets.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Cluster',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', properties: { size: { type: 'integer' } } } },
      },
    ],
  },
};
const FILES = {
  ...FEEDS,
  'config.json': { auth: { secret: SECRET } },
  'fleet.yaml': 'id: general\nhetzner: { enabled: true }\nlimits: { cpu: 8 }',
  'crd.json': crd,
  'widget.json': { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, size: 'large' },
};

/** Each line, its exit code, and how a program would read its output. */
const USES: [string, number, ((output: string) => unknown)?][] = [
  ['validate fleet.yaml --kind cloudfleet/fleet --old fleet.yaml --json', 0, JSON.parse],
  ['validate widget.json --crd crd.json --json', 1, JSON.parse],
  ['validate', 2],
  ['convert fleet.yaml --to json --kind cloudfleet/fleet --name general', 0, JSON.parse],
  [
    'token --config config.json --role viewer --scope a b/c --ttl 1h --subject me',
    0,
    (text) => decodeJwt(text.trim()),
  ],
  ['catalog update --config config.json --data data --from feeds --cloud hetzner', 0],
];
const SERVES = [
  ['serve --config config.json --port 0 --host 127.0.0.1 --data data --log-level info', []],
  ['serve --from-env --port 0', ['castai']],
] as const;

let promised: string[];
beforeAll(async () => {
  promised = await factsOf(released);
});

test('--help still lists every flag, with its choices and default', async () => {
  const facts = await factsOf(today);
  expect(promised).toEqual(
    expect.arrayContaining(['catalog update --cloud may be "aws"', 'serve --port defaults to 4600']),
  );
  expect(promised.filter((fact) => !facts.includes(fact))).toEqual([]);
});

test("the lines below use every flag of the release's commands", () => {
  const lines = [...USES, ...SERVES].map(([line]) => `${line} `);
  const flags = promised
    .map((fact) => /^(.*?)(--\S+)/.exec(fact)!)
    .filter(([, command, flag]) => command && flag !== '--help');
  const unused = flags.filter(
    ([, command, flag]) => !lines.some((line) => line.startsWith(command) && line.includes(` ${flag} `)),
  );
  expect(unused.map(([name]) => name)).toEqual([]);
});

test.each(USES)('%s exits with %i', async (line, code, read = () => null) => {
  const results = await Promise.all(
    [released, today].map(({ run }) => run(line.split(' '), folderOf(FILES))),
  );
  expect(results).toMatchObject([{ code }, { code }]);
  expect(brokenMembers([read(results[0].stdout)], [read(results[1].stdout)])).toEqual([]);
});

test.each(SERVES)('%s serves', async (line, connections) => {
  const provider = await serveSandbox(castai);
  onTestFinished(() => provider.stop());
  const { url, credentials } = provider.connection;
  const child = spawn(process.execPath, [today.program, ...line.split(' ')], {
    cwd: folderOf(FILES),
    env: { CASTAI_API_URL: url, CASTAI_API_TOKEN: credentials.apiKey },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  onTestFinished(() => void child.kill('SIGKILL'));
  const address = await new Promise<string>((found, failed) => {
    createInterface(child.stdout).on('line', (text) => JSON.parse(text).url && found(JSON.parse(text).url));
    void exited.then(() => failed(new Error('The gateway stopped at start-up.')));
  });
  const all = await clientOf(address).resources();
  expect([...new Set(all.map(({ connection }) => connection))]).toEqual(connections);
  child.kill();
  expect(await exited).toEqual([0, null]);
});
