import type { Notice, Status } from '#core/api/resources.ts';
import { inWords } from '../rolls.ts';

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

export const conditionOf = (maintenance: string | undefined): { status: Status; notices: Notice[] } => ({
  status: statusOf(maintenance),
  notices: maintenance === 'AWAIT_USER_UPDATE' ? [IN_MAINTENANCE] : [],
});
