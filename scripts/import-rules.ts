import { readdirSync } from 'node:fs';
import type { OxlintOverride } from 'oxlint';

/** The gateway's layers and their folders, from the top down. Each may import only what comes after it. */
const LAYERS: Record<string, string[]> = {
  http: ['routes'],
  demo: [],
  work: [
    'metrics',
    'notifications',
    'doctor',
    'changes',
    'writes',
    'policies',
    'git',
    'code',
    'costs',
    'reads',
    'workloads',
  ],
  state: ['history', 'usage', 'catalog', 'estate', 'clusters', 'connections'],
  base: ['sign-in', 'config', 'access', 'store', 'redaction'],
};

type Refusal = ({ group: string[] } | { regex: string }) & { message: string; allowTypeImports?: boolean };

const TESTS = ['**/*.test.ts', '**/testing/**'];

const foldersIn = (path: string): string[] =>
  readdirSync(new URL(`../${path}`, import.meta.url), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'testing')
    .map(({ name }) => name);

const anyOf = (...folders: string[]): string[] => folders.flatMap((name) => [`#${name}/**`, `**/${name}/**`]);

/** A later override replaces the rule's options, so each is given all that holds for its files. */
function refuse(files: string, always: Refusal[], outsideTests: Refusal[] = []): OxlintOverride[] {
  const rules = (patterns: Refusal[]): OxlintOverride['rules'] => ({
    'no-restricted-imports': ['error', { patterns }],
  });
  const testCode = { group: TESTS, message: 'Only tests import test code.' };
  return [
    { files: [files], rules: rules(always) },
    { files: [files], excludeFiles: TESTS, rules: rules([...always, testCode, ...outsideTests]) },
  ];
}

function providerRules(): OxlintOverride[] {
  const providers = foldersIn('providers').filter((name) => name !== 'kit' && name !== 'catalog');
  const onlyCore = [{ group: anyOf('src', 'server'), message: 'A provider imports only core.' }];
  const others = (names: string[]): Refusal => ({
    regex: `^(#providers/|\\.)(.*/)?(${names.join('|')}|registry\\.ts)(/|$)`,
    message: 'Providers share code through kit/ and catalog/: see docs/architecture.md.',
  });
  return [
    ...refuse('providers/**', onlyCore, [others(providers)]),
    ...refuse('providers/registry.ts', onlyCore),
    // Crossplane's forms for CAST AI are CAST AI's own.
    ...refuse('providers/kubernetes/overlays/crossplane/**', onlyCore, [
      others(providers.filter((name) => name !== 'castai' && name !== 'kubernetes')),
    ]),
  ];
}

const NO_APP = [{ group: anyOf('src'), message: 'The gateway serves the app; it does not import it.' }];

const NO_PROVIDER: Refusal = {
  // A "!" exempts an import from every group, so this one refuses test code again.
  group: ['#providers/*/**', '../**/providers/**', '!#providers/kit/**', '!#providers/catalog/**', ...TESTS],
  message: 'The gateway knows a provider only through providers/provider.ts.',
};

const upwards = (regex: string): Refusal => ({
  regex,
  message: 'The gateway imports downwards only: see LAYERS in scripts/import-rules.ts.',
});

function layerRules(layer: string, depth: number): OxlintOverride[] {
  const layersAbove = ['cli', 'gateway\\.ts', ...Object.keys(LAYERS).slice(0, depth)].join('|');
  const refusals = [upwards(`^(#server/|(\\.\\./)+)(${layersAbove})(/|$)`)];
  if (layer !== 'http') refusals.push(upwards('^@?hono(/|$)'));
  // The demo puts the providers' sandboxes together.
  if (layer !== 'demo') refusals.push(NO_PROVIDER);
  return [...refuse(`server/${layer}/**`, NO_APP, refusals), ...folderRules(layer, refusals)];
}

function folderRules(layer: string, ofLayer: Refusal[]): OxlintOverride[] {
  const order = LAYERS[layer] ?? [];
  return foldersIn(`server/${layer}`).flatMap((folder) => {
    const depth = order.indexOf(folder);
    if (depth < 0) throw new Error(`Add server/${layer}/${folder} to LAYERS in scripts/import-rules.ts.`);
    if (depth === 0) return [];
    const above = upwards(`^(#server/|(\\.\\./)+)(${layer}/)?(${order.slice(0, depth).join('|')})/`);
    return refuse(`server/${layer}/${folder}/**`, NO_APP, [...ofLayer, above]);
  });
}

/** What may import what, as overrides for the linter. */
export const importRules: OxlintOverride[] = [
  ...refuse('core/**', [
    { group: anyOf('src', 'providers', 'server'), message: 'core imports nothing else of ours.' },
    {
      group: ['node:*', 'react', 'react-dom'],
      message: 'core runs in the browser and in Node, without React.',
    },
  ]),
  ...refuse('src/**', [
    { group: [...anyOf('providers', 'server'), 'node:*'], message: 'The browser app imports only core.' },
    {
      group: ['#core/api/**'],
      allowTypeImports: true,
      message: 'Import the type only: the schema would bring zod into the browser.',
    },
  ]),
  ...providerRules(),
  ...refuse('server/**', NO_APP, [NO_PROVIDER]),
  ...Object.keys(LAYERS).flatMap(layerRules),
];
