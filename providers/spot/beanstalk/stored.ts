import { NO_PARENT } from '#core/address.ts';
import type { Notice, Status } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { fact } from '../../kit/facts.ts';
import type { Stored } from '../../provider.ts';
import { rangeFact, spotShareFact } from '../facts.ts';
import { inWords } from '../rolls.ts';
import { identify } from '../stored.ts';
import { ENVIRONMENT_ID } from './paths.ts';

const IN_MAINTENANCE: Notice = {
  severity: 'warning',
  title: 'In maintenance',
  message: 'Make your changes in Beanstalk, then finish maintenance. Finishing replaces every instance.',
};

function statusOf(maintenance: string | undefined): Status {
  if (maintenance === undefined) {
    return { state: 'unknown', label: 'Unknown', message: 'Spot did not give its maintenance status.' };
  }
  const details = { maintenance };
  if (maintenance === 'ACTIVE') return { state: 'ready', label: 'Active', details };
  const label = maintenance === 'AWAIT_USER_UPDATE' ? 'In maintenance' : inWords(maintenance);
  return { state: 'pending', label, details };
}

export function storedGroup(item: JsonObject, maintenance: string | undefined): Stored {
  const group = identify(item);
  const { document } = group;
  return {
    ...group,
    parent: NO_PARENT,
    status: statusOf(maintenance),
    notices: maintenance === 'AWAIT_USER_UPDATE' ? [IN_MAINTENANCE] : [],
    facts: [
      ...fact('Target', getAt(document, '/capacity/target')),
      ...rangeFact('Limits', document, '/capacity/minimum', '/capacity/maximum'),
      ...spotShareFact(document, '/strategy/risk'),
      ...fact('Spot types', getAt(document, '/compute/instanceTypes/spot')),
      ...fact('Region', document.region, { minor: true }),
      ...fact('Environment', getAt(document, ENVIRONMENT_ID), { minor: true }),
    ],
  };
}
