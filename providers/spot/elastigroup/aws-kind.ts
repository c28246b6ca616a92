// An AWS Elastigroup can also be rolled, and have its processes suspended.
import type { Action } from '#core/api/kinds.ts';
import type { Notice } from '#core/api/resources.ts';
import { counted } from '#core/form/words.ts';
import { own, type JsonObject } from '#core/json.ts';
import { listed } from '#core/machines/constraints.ts';
import { ProviderError } from '../../kit/errors.ts';
import { strings } from '../../kit/facts.ts';
import { among, block, integer, set } from '../../kit/schema.ts';
import type { Kind } from '../../provider.ts';
import { GROUPS } from '../beanstalk/paths.ts';
import type { SpotClient } from '../client.ts';
import { numberAt, objectsAt, textAt } from '../wire.ts';
import { awsGroup } from './clouds.ts';
import { elastigroupKind } from './kind.ts';
import { groupRolls, ROLL } from './rolls.ts';

export const PROCESSES = {
  AUTO_SCALE: 'Autoscaling',
  AUTO_HEALING: 'Auto-healing',
  OUT_OF_STRATEGY: 'Return to the strategy',
  PREVENTIVE_REPLACEMENT: 'Preventive replacement',
  REVERT_PREFERRED: 'Return to preferred types',
  SCHEDULING: 'Scheduled tasks',
};

const titlesOf = (names: string[]): string =>
  listed(
    names.map((name) => own(PROCESSES, name) ?? name),
    'and',
    Infinity,
  );

const processes = set('Processes', '', among(PROCESSES), { minItems: 1 });

const SUSPEND: Action = {
  name: 'suspend',
  title: 'Suspend processes',
  effect: 'Spot stops doing these for the group. Running instances stay, even unhealthy or surplus ones.',
  impact: 'none',
  parameters: block(
    'Suspension',
    '',
    {
      processes,
      ttlInMinutes: integer('For', '', {
        minimum: 1,
        ui: { unit: 'minutes', whenUnset: 'until they are resumed' },
      }),
    },
    { required: ['processes'] },
  ),
};

const RESUME: Action = {
  name: 'resume',
  title: 'Resume processes',
  effect: 'Spot catches up on what it held back, which can remove or replace instances at once.',
  impact: 'running-nodes',
  parameters: block('Suspension', '', {
    processes: { ...processes, 'x-ui': { whenUnset: 'all that are suspended' } },
  }),
};

interface Suspension {
  name: string;
  until?: string;
}

/** The OpenAPI file lists names, and Spot's SDK reads objects with an end. */
function suspensionsIn(items: JsonObject[]): Suspension[] {
  const timed = items
    .flatMap((item) => objectsAt(item, '/suspensions'))
    .map((entry) => ({ name: textAt(entry, '/name') ?? '', until: textAt(entry, '/expiresAt') }));
  const named = items.flatMap((item) => strings(item.processes));
  return [
    ...timed,
    ...named.filter((name) => !timed.some((entry) => entry.name === name)).map((name) => ({ name })),
  ];
}

function noticesOf(suspensions: Suspension[] | undefined): Notice[] {
  if (!suspensions)
    return [
      {
        severity: 'info',
        title: 'Suspensions not read',
        message: 'Spot did not say whether any process is suspended.',
      },
    ];
  const words = suspensions.map(
    ({ name, until }) =>
      `${own(PROCESSES, name) ?? name}${until ? ` until ${until.slice(0, 16).replace('T', ' ')} UTC` : ''}`,
  );
  return words.length > 0
    ? [{ severity: 'warning', title: 'Suspended', message: `${words.join(', ')}.` }]
    : [];
}

export function awsGroupKind(client: SpotClient): Kind {
  const kind = elastigroupKind(client, { ...awsGroup, actions: [ROLL, SUSPEND, RESUME] });
  const rolls = groupRolls(client);
  const pathOf = (id: string): string[] => [...GROUPS, id, 'suspension'];
  const suspended = async (id: string): Promise<Suspension[]> => suspensionsIn(await client.list(pathOf(id)));

  return {
    ...kind,

    // A list does not ask, since that would be one more call for every group at every refresh.
    async read(parent, id) {
      const [group, suspensions] = await Promise.all([
        kind.read(parent, id),
        suspended(id).catch(() => undefined),
      ]);
      return { ...group, notices: noticesOf(suspensions) };
    },

    async activity(group) {
      const [{ actions, operations }, suspensions] = await Promise.all([
        rolls.activity(group),
        suspended(group.id).catch(() => undefined),
      ]);
      const denied = suspensions?.length === 0 ? 'No process is suspended.' : undefined;
      return { operations, actions: [...actions, SUSPEND, { ...RESUME, denied }] };
    },

    async prepareAction(group, name, parameters) {
      const chosen = strings(parameters.processes);
      if (name === SUSPEND.name) {
        const ttlInMinutes = numberAt(parameters, '/ttlInMinutes');
        const suspensions = chosen.map((process) => ({
          name: process,
          ...(ttlInMinutes !== undefined && { ttlInMinutes }),
        }));
        const request = client.request('POST', pathOf(group.id), { body: { suspensions } });
        return {
          request,
          notes: [
            `Suspends ${titlesOf(chosen)} ${ttlInMinutes === undefined ? 'until resumed' : `for ${counted(ttlInMinutes, 'minute')}`}.`,
          ],
          send: () => client.send(request).then(() => ({ message: 'The processes are suspended.' })),
        };
      }
      if (name !== RESUME.name) return rolls.prepareAction(group, name, parameters);

      const resumed = chosen.length > 0 ? chosen : (await suspended(group.id)).map((entry) => entry.name);
      if (resumed.length === 0) throw new ProviderError('conflict', 'No process is suspended.');
      const request = client.request('DELETE', pathOf(group.id), { body: { processes: resumed } });
      return {
        request,
        notes: [`Resumes ${titlesOf(resumed)}.`],
        effect: { impact: 'running-nodes', likely: true, evicts: true, partial: true, note: RESUME.effect },
        send: () => client.send(request).then(() => ({ message: 'The processes have resumed.' })),
      };
    },
  };
}
