import { setTimeout as sleep } from 'node:timers/promises';
import { omit, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { textOf } from '../../kit/facts.ts';
import { proxyError } from '../../kit/imitation.ts';
import { API_KEY } from '../values.ts';

const SLOW_SAVE_MS = 4000;
const QUOTA = 64;

export const refuse = (status: number, message: string): Response => Response.json({ message }, { status });

type Fault = (body: JsonObject, save: (body: JsonObject) => Response) => Response | Promise<Response>;

/** Fleets with these names misbehave when they are updated. */
export const FAULTS: Record<string, Fault> = {
  'echoes-key': (body, save) => {
    const key = textOf(getAt(body, API_KEY));
    return key === undefined ? save(body) : refuse(400, `Hetzner rejected the API key ${key}`);
  },
  'refuses-limit': (body, save) =>
    Number(getAt(body, '/limits/cpu')) > QUOTA
      ? refuse(400, `limits.cpu is above the organization's quota of ${QUOTA}`)
      : save(body),
  'ignores-limit': (body, save) => save({ ...omit(body, ['limits']), limits: { cpu: 16 } }),
  'slow-save': (body, save) => sleep(SLOW_SAVE_MS).then(() => save(body)),
  'failing-save': () => proxyError(502, 'Bad Gateway'),
  'lost-reply': (body, save) => {
    save(body);
    return proxyError(504, 'Gateway Timeout');
  },
};
