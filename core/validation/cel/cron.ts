import { celFunc, type CelFunc } from '@bufbuild/cel';
import { parseCron } from '../cron.ts';
import { STRING } from './kit.ts';

/** Ours, not an API server's: what is wrong with a schedule, or the empty string. */
export const cronFunctions: CelFunc[] = [
  celFunc('cronFault', [STRING, STRING], STRING, (expression, dialect) => {
    const parsed = parseCron(expression, dialect === 'unix' ? dialect : 'robfig');
    return 'fault' in parsed ? parsed.fault : '';
  }),
];
