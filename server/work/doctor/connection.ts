import { counted, formatCount } from '#core/form/words.ts';
import type { Json } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import { textsIn } from '#core/redaction/documents.ts';
import { joinWords } from '#core/validation/wording.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import type { Connection, Kind, Stored } from '#providers/provider.ts';
import type { ConnectionConfig } from '#server/base/config/schema.ts';
import { failureOf } from './causes.ts';
import type { Deadline } from './deadline.ts';
import { differencesIn } from './differences.ts';
import { permissionChecks } from './permissions.ts';
import { notChecked, ok, warning, type Check } from './report.ts';
import { sampleOf, type Sample } from './sample.ts';

export interface Visit {
  configured: ConnectionConfig;
  adapter: Connection;
  deadline: Deadline;
  /** The error behind a message that an adapter passed on. */
  errorSaying(message: string): ProviderError | undefined;
}

interface SampledKind extends Sample {
  kind: Kind;
  name: string;
  isPrivate: boolean;
}

const STEPS = {
  list: 'Cannot be listed.',
  open: 'Listed, but cannot be opened.',
  form: 'The form cannot be built.',
};

/** A discovered kind's title comes from the provider, so only an adapter's own titles are used. */
function nameOf(
  { provider, settings }: ConnectionConfig,
  { summary }: Kind,
): { name: string; isPrivate: boolean } {
  const offline = provider.offlineKinds.find(({ id }) => id === summary.id);
  if (offline) return { name: offline.pluralTitle, isPrivate: false };
  return provider.diagnosis?.nameOf?.(summary.id, settings) ?? { name: 'A kind', isPrivate: true };
}

const distinct = (checks: Check[]): Check[] =>
  [...groupBy(checks, ({ summary }) => summary).values()].map(([first]) => first);

function failuresOf({ configured }: Visit, { name, failures, isReachable, parents }: SampledKind): Check[] {
  const unlisted = failures.filter(({ step }) => step === 'list').length;
  const inPart = `${unlisted} of ${parents.asked} lists failed.`;
  return distinct(
    failures.map(({ step, error }) => {
      const check = failureOf(name, error, configured.provider.diagnosis);
      return {
        ...check,
        summary: `${step === 'list' && isReachable ? inPart : STEPS[step]} ${check.summary}`,
      };
    }),
  );
}

function comparisonOf({ configured }: Visit, sampled: SampledKind): Check[] {
  const { name, schema, resources, listed, parents, isPrivate } = sampled;
  if (!schema || resources.length === 0) return [];
  const values = [configured.id, ...textsIn(configured.settings as Json)];
  const differences = differencesIn(schema, resources, { values, isPrivate });
  const read = [
    `${formatCount(listed)} read`,
    parents.asked < parents.all ? ` from ${parents.asked} of ${formatCount(parents.all)} lists` : '',
    resources.length < listed ? `, ${resources.length} sampled` : '',
  ].join('');
  const check =
    differences.length === 0
      ? ok(name, `${read}; ${resources.length === 1 ? 'it fits' : 'all fit'} the schema.`)
      : warning(name, `${read}; ${counted(differences.length, 'difference')} from the schema:`);
  return [{ ...check, sampled: resources.length, differences }];
}

type Probe = (kind: Kind, resource: Stored) => Promise<{ unavailable?: string }> | undefined;

/** Tries a further read on one resource of each kind that has it. */
async function tryOnEach(
  visit: Visit,
  kinds: SampledKind[],
  { subject, without, probe }: { subject: string; without: string; probe: Probe },
): Promise<Check[]> {
  const outcomes = await Promise.all(
    kinds.map(async ({ kind, name, resources: [resource] }) => {
      if (!resource) return [];
      try {
        const answer = await visit.deadline.race(async () => probe(kind, resource));
        if (answer?.unavailable === undefined) return answer ? [{ name, failure: undefined }] : [];
        throw visit.errorSaying(answer.unavailable) ?? new ProviderError('bad-reply', answer.unavailable);
      } catch (error) {
        return [{ name, failure: failureOf(subject, error, visit.configured.provider.diagnosis) }];
      }
    }),
  );
  return [...groupBy(outcomes.flat(), ({ failure }) => failure?.summary).values()].map((same) => {
    const [{ failure }] = same;
    const names = joinWords(
      same.map(({ name }) => name),
      'and',
    );
    if (!failure) return ok(subject, `Can be read; tried on ${counted(same.length, 'kind')}.`);
    return { ...failure, status: 'warning', summary: `${names} ${without}. ${failure.summary}` };
  });
}

async function rightsOf({ configured, adapter, deadline }: Visit): Promise<Check[]> {
  const { provider, readOnly } = configured;
  const ask = adapter.permissions?.bind(adapter);
  if (ask) {
    return deadline
      .race(() => ask({ writes: !readOnly }))
      .then(permissionChecks, (error: unknown) => [failureOf('Permissions', error, provider.diagnosis)]);
  }
  if (readOnly) return [];
  return [
    notChecked('Writes', `Not checked: only a write would tell. ${provider.diagnosis?.toWrite ?? ''}`.trim()),
  ];
}

function emptinessOf({ configured }: Visit, kinds: SampledKind[]): Check[] {
  const empty = kinds.filter(({ listed, failures }) => listed === 0 && failures.length === 0);
  if (empty.length === kinds.length)
    return [
      warning('Resources', `None were found. ${configured.provider.diagnosis?.whenEmpty ?? ''}`.trim()),
    ];
  if (empty.length === 0) return [];
  const names = empty.map(({ name, parents }) =>
    parents.asked < parents.all ? `${name} (in ${parents.asked} of ${formatCount(parents.all)} lists)` : name,
  );
  return [notChecked('Other schemas', `Not checked, as there are no ${joinWords(names, 'or')} to compare.`)];
}

/** Reads every kind of one connection, and asks what it may do. */
export async function checkConnection(visit: Visit): Promise<Check[]> {
  const { configured, adapter, deadline } = visit;
  const { diagnosis } = configured.provider;
  let served: Kind[];
  try {
    served = await deadline.race(() => adapter.kinds());
  } catch (error) {
    return [failureOf('Connection', error, diagnosis)];
  }

  const [kinds, rights] = await Promise.all([
    Promise.all(
      served.map(async (kind) => ({
        kind,
        ...nameOf(configured, kind),
        ...(await sampleOf(kind, deadline)),
      })),
    ),
    rightsOf(visit),
  ]);
  const isAccepted =
    kinds.length === 0 ||
    kinds.some(({ isReachable }) => isReachable) ||
    rights.some(({ status, permissions }) => status === 'ok' || permissions);
  if (!isAccepted) {
    const errors = kinds.flatMap(({ failures }) => failures.map(({ error }) => error));
    return distinct(errors.map((error) => failureOf('Connection', error, diagnosis)));
  }

  const further = await Promise.all([
    tryOnEach(visit, kinds, {
      subject: 'Nodes',
      without: 'will show no nodes and no cost',
      probe: (kind, resource) => kind.nodes?.(resource),
    }),
    tryOnEach(visit, kinds, {
      subject: 'Operations',
      without: 'will not show what is under way',
      probe: (kind, resource) => kind.activity?.(resource),
    }),
  ]);
  return [
    ok(
      'Connection',
      configured.sandbox ? 'A sandbox: nothing real was called.' : 'It answers, and accepts the credentials.',
    ),
    ...kinds.flatMap((kind) => [...comparisonOf(visit, kind), ...failuresOf(visit, kind)]),
    ...emptinessOf(visit, kinds),
    ...further.flat(),
    ...rights,
  ];
}
