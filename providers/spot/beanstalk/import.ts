import type { Starter } from '#core/api/kinds.ts';
import type { Issue } from '#core/issue.ts';
import { isObject, own, unionOfKeys, withoutNulls, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { ProviderError } from '../../kit/errors.ts';
import { block, text } from '../../kit/schema.ts';
import type { SpotClient } from '../client.ts';
import { awsRegion } from '../schemas/aws/ec2.ts';
import { beanstalkSchema } from '../schemas/beanstalk/index.ts';
import { documentOf, textAt, writable } from '../wire.ts';
import { ENVIRONMENT_ID, GROUPS } from './paths.ts';

export const FROM_ENVIRONMENT: Starter = {
  name: 'environment',
  title: 'Import a Beanstalk environment',
  description: 'Spot drafts the group from the environment. Nothing changes until you apply the draft.',
  required: true,
  parameters: block(
    'Environment',
    '',
    {
      region: { ...awsRegion, 'x-ui': { ...awsRegion['x-ui'], wide: true } },
      environmentName: text('Environment name', '', { minLength: 1 }),
      environmentId: text('Environment ID', 'In place of the name.', {
        minLength: 1,
        ui: { placeholder: 'e-…' },
      }),
    },
    { required: ['region'] },
  ),
};

export async function importEnvironment(client: SpotClient, parameters: JsonObject): Promise<JsonObject> {
  const [region, environmentId, environmentName] = ['/region', '/environmentId', '/environmentName'].map(
    (at) => textAt(parameters, at),
  );
  if (!environmentId && !environmentName) {
    const message = "Give the environment's name or its id.";
    throw new ProviderError('invalid', message, {
      issues: [{ path: '/environmentName', message, severity: 'error' }],
    });
  }
  const query = environmentId ? { region, environmentId } : { region, environmentName };
  return documentOf(await client.get([...GROUPS, 'beanstalk', 'import'], query));
}

/** `over` wins, also over the other side of an either/or pair. `filled` collects what came from `under` alone. */
function overlay(
  schema: Schema,
  under: JsonObject,
  over: JsonObject,
  at: Pointer,
  filled: Pointer[],
): JsonObject {
  const displaced = (schema['x-ui']?.choices ?? [])
    .filter(({ among }) => among.some((key) => (own(over, key) ?? null) !== null))
    .flatMap(({ among }) => among);
  const entries = unionOfKeys(over, under).flatMap((key): [string, Json][] => {
    const [field = {}, below, above] = [own(schema.properties, key), own(under, key), own(over, key)];
    const pointer = childPointer(at, key);
    if (isObject(below) && isObject(above)) return [[key, overlay(field, below, above, pointer, filled)]];
    if (above !== undefined) return [[key, above]];
    if (below === undefined || displaced.includes(key)) return [];
    if (!field.writeOnly) filled.push(pointer);
    return [[key, below]];
  });
  return Object.fromEntries(entries);
}

/** We do not know that Spot refuses a second group for one environment, so this only warns. */
async function alreadyRun(client: SpotClient, draft: JsonObject): Promise<Issue[]> {
  const environment = textAt(draft, ENVIRONMENT_ID);
  if (environment === undefined) return [];
  const other = (await client.list(GROUPS)).find((group) => textAt(group, ENVIRONMENT_ID) === environment);
  if (!other) return [];
  const message = `The group "${textAt(other, '/name')}" (${textAt(other, '/id')}) already runs this environment. Two groups would compete for its instances: edit that one, or delete it first.`;
  return [{ path: ENVIRONMENT_ID, message, severity: 'warning' }];
}

/** A draft loses its secrets on the way to the browser, so a create imports again and lays the draft over that. */
export async function groupToCreate(
  client: SpotClient,
  draft: JsonObject,
): Promise<{ group: JsonObject; issues: Issue[] }> {
  const source = { region: draft.region ?? null, environmentId: getAt(draft, ENVIRONMENT_ID) ?? null };
  const filled: Pointer[] = [];
  const [imported, taken] = await Promise.all([importEnvironment(client, source), alreadyRun(client, draft)]);
  const group = withoutNulls(overlay(beanstalkSchema, imported, writable(draft), '', filled));
  const message = "This is left out, so the environment's own value is used.";
  return {
    group,
    issues: [...taken, ...filled.map((path): Issue => ({ path, message, severity: 'warning' }))],
  };
}
