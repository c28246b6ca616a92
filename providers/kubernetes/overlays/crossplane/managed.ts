import type { Issue } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, toPointer } from '#core/pointer.ts';
import type { Section } from '#core/schema/annotations.ts';
import { strings } from '../../../kit/facts.ts';
import { impact } from '../../../kit/schema.ts';
import { textAt } from '../../../kit/read.ts';
import { entries, offering } from '../notes.ts';
import { note, under, type Note, type Notes, type WriteEffect } from '../overlay.ts';

// What every Crossplane managed resource has in common.

export const FOR_PROVIDER = '/spec/forProvider';
const EXTERNAL_NAME = toPointer(['metadata', 'annotations', 'crossplane.io/external-name']);
const PAUSED = toPointer(['metadata', 'annotations', 'crossplane.io/paused']);

export const forProvider = (...keys: string[]): string[] => keys.map((key) => `${FOR_PROVIDER}/${key}`);

export const KEEPS_ITS_NAME = {
  rule: 'self == oldSelf',
  message: 'CAST AI cannot rename this, so Crossplane may stop syncing it.',
};

const policy: Notes = under('/policy', {
  '': note('Lookup', '', { ui: { inline: true } }),
  '/resolution': note('If it is missing', '', offering({ Required: 'Fail', Optional: 'Carry on' })),
  '/resolve': note('Look it up', '', offering({ IfNotPresent: 'Once', Always: 'At every reconciliation' })),
});

/** An ID that can also come from another resource, by name or by labels. Crossplane then fills in the ID. */
export const reference = (key: string, title: string, kind: string, effect: Note = {}): Notes => ({
  ...under(`/${key}Ref`, {
    '': note(`${title} by name`, `Takes the ID from this ${kind}.`, effect),
    '/name': note(kind),
    ...policy,
  }),
  ...under(`/${key}Selector`, {
    '': note(`${title} by labels`, `Takes the ID from the ${kind} that matches.`, {
      ui: { order: ['matchLabels'] },
      ...effect,
    }),
    '/matchLabels': entries('Matching labels', '', 'label'),
    '/matchControllerRef': note('Same composite only'),
    ...policy,
  }),
});

export const clusterNotes: Notes = {
  '/clusterId': note(
    'Cluster ID',
    "The cluster's ID at CAST AI. A reference under Crossplane can fill it in.",
    {
      ui: { wide: true },
      ...impact('unknown', { note: 'This points the resource at another cluster.' }),
    },
  ),
  ...reference(
    'clusterId',
    'Cluster',
    'EksClusterId',
    impact('unknown', { note: 'This may point the resource at another cluster.' }),
  ),
};

/** What is asked for in `forProvider` may be given in `initProvider` instead, so there nothing is demanded. */
function forCreationOnly(parameters: Notes): Notes {
  const optional = Object.entries(parameters).map(([path, entry]): [string, Note] => {
    const { 'x-impact': _impact, 'x-effect': _effect, warnings: _warnings, ui, ...rest } = entry;
    const { required: _required, ...drawn } = ui ?? {};
    return [path, { ...rest, ui: drawn }];
  });
  return Object.fromEntries(optional);
}

/** The notes of a managed resource, from those of its provider's parameters. */
export function managedNotes(parameters: Notes): Notes {
  const cluster = (block: string): string =>
    ['clusterId', 'clusterIdRef', 'clusterIdSelector'].map((key) => `has(self.${block}.${key})`).join(' || ');
  return {
    '/metadata': impact('none'),
    '/metadata/name': { title: 'Resource name' },
    '/spec': {
      ui: { inline: true },
      ...impact('none'),
      warnings: [
        {
          rule: `${cluster('forProvider')} || (has(self.initProvider) && (${cluster('initProvider')}))`,
          message: 'CAST AI needs a cluster: give its ID or a reference.',
          fieldPath: '.forProvider.clusterId',
        },
      ],
    },
    ...under(FOR_PROVIDER, {
      ...parameters,
      '': { ...parameters[''], title: 'Settings at CAST AI', ui: { ...parameters['']?.ui, inline: true } },
    }),
    ...under('/spec/initProvider', forCreationOnly(parameters)),
    '/spec/initProvider': note('Initial values', '', {
      ui: { ...parameters['']?.ui, inline: true },
      ...impact('none', { note: 'Initial values count only when the resource is first created at CAST AI.' }),
    }),
    ...under('/spec', {
      '/deletionPolicy': note(
        'When this is deleted',
        '',
        offering({ Delete: 'Delete it at CAST AI', Orphan: 'Leave it at CAST AI' }),
      ),
      '/managementPolicies': entries('What Crossplane may do', '', 'action', {
        ...impact('unknown', {
          note: 'Settings that were held back may now be sent to CAST AI, or stop being sent.',
        }),
      }),
      '/managementPolicies/*': offering({
        '*': 'Everything',
        Observe: 'Observe',
        Create: 'Create',
        Update: 'Update',
        Delete: 'Delete',
        LateInitialize: 'Fill in unset fields',
      }),
      ...under('/providerConfigRef', {
        '': note('Provider configuration', 'Holds the credentials for CAST AI.', impact('unknown')),
        '/name': note('ProviderConfig'),
        ...policy,
      }),
      '/writeConnectionSecretToRef': note(
        'Connection Secret',
        'Where Crossplane writes any connection details.',
      ),
      '/writeConnectionSecretToRef/name': note('Secret name'),
      '/writeConnectionSecretToRef/namespace': note('Secret namespace'),
      '/publishConnectionDetailsTo': note(
        'External secret store',
        'Publishes connection details outside the cluster.',
      ),
      ...under('/publishConnectionDetailsTo', {
        '/name': note('Secret name'),
        '/configRef': note('Store', '', { ui: { inline: true } }),
        ...under('/configRef', { '/name': note('StoreConfig'), ...policy }),
        '/metadata': note('Secret', '', { ui: { inline: true } }),
        '/metadata/type': note('Secret type'),
        '/metadata/labels': entries('Secret labels', '', 'label'),
        '/metadata/annotations': entries('Secret annotations', '', 'annotation'),
      }),
    }),
  };
}

/** The closing sections. `references` are the IDs that other resources can fill in. */
export const managedSections = (...references: string[]): Section[] => [
  {
    title: 'Crossplane',
    fields: [
      ...['deletionPolicy', 'managementPolicies', 'providerConfigRef'].map((key) => `/spec/${key}`),
      ...references.flatMap((key) => forProvider(`${key}Ref`, `${key}Selector`)),
      '/spec/writeConnectionSecretToRef',
      '/spec/publishConnectionDetailsTo',
    ],
    folded: true,
  },
  {
    title: 'Initial values',
    description: 'Used once, at creation, for settings that something else manages afterwards.',
    fields: ['/spec/initProvider'],
    folded: true,
  },
];

/** Management policies other than the default outrank the deletion policy: `ShouldDelete` in crossplane-runtime. */
function deletesAtProvider(document: JsonObject): boolean {
  const actions = strings(getAt(document, '/spec/managementPolicies') ?? ['*']);
  return actions.includes('*')
    ? textAt(document, '/spec/deletionPolicy') !== 'Orphan'
    : actions.includes('Delete');
}

export function deletionOf(document: JsonObject, noun: string): WriteEffect {
  const followsPolicy = strings(getAt(document, '/spec/managementPolicies') ?? ['*']).includes('*');
  const because = followsPolicy
    ? `Its deletion policy is ${textAt(document, '/spec/deletionPolicy') ?? 'Delete'}`
    : 'Its management policies decide';
  return deletesAtProvider(document)
    ? { impact: 'unknown', note: `${because}: the ${noun} is also deleted at CAST AI.` }
    : { impact: 'none', note: `${because}: the ${noun} stays at CAST AI, no longer managed from here.` };
}

/** Two annotations steer Crossplane, where all others are harmless. */
export function annotationEffect(document: JsonObject, before: JsonObject): WriteEffect | undefined {
  if (textAt(document, EXTERNAL_NAME) !== textAt(before, EXTERNAL_NAME))
    return { impact: 'unknown', note: 'Crossplane now writes these settings to another object at CAST AI.' };
  if (textAt(before, PAUSED) === 'true' && textAt(document, PAUSED) !== 'true')
    return {
      impact: 'unknown',
      note: 'Crossplane resumes, and sends CAST AI every change that the pause held back.',
    };
  return undefined;
}

/** A copy that keeps the external name would take over the original's object at the provider. */
export function externalNameIssues(document: JsonObject, before?: JsonObject): Issue[] {
  const [name, earlier] = [textAt(document, EXTERNAL_NAME), textAt(before, EXTERNAL_NAME)];
  if (name === earlier) return [];
  const message = name
    ? `This takes over ${name}, which exists at CAST AI, and overwrites its settings. Remove the annotation to create a new one.`
    : 'Without its external name, Crossplane loses track of it at CAST AI and creates another.';
  return [{ path: EXTERNAL_NAME, message, severity: 'warning' }];
}
