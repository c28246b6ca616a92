import { createHash } from 'node:crypto';
import { once } from 'node:events';

/** A number below `limit` that depends only on the seed and on what it is for, not on the order of events. */
export function draw(seed: number, purpose: string, limit: number): number {
  return createHash('sha256').update(`${seed} ${purpose}`).digest().readUInt32BE() % limit;
}

type Fault = (request: Request, imitate: () => Promise<Response>) => Promise<Response>;

const html = () =>
  new Response('<html><title>502 Bad Gateway</title></html>', {
    status: 502,
    headers: { 'Content-Type': 'text/html' },
  });

async function hang({ signal }: Request): Promise<Response> {
  if (!signal.aborted) await once(signal, 'abort');
  return html();
}

const QUICK_FAULTS: Record<string, Fault> = {
  '429': async () => new Response(null, { status: 429, headers: { 'Retry-After': '1' } }),
  '500 that quotes the request': async (request) =>
    Response.json({ message: `Cannot handle ${await request.text()}` }, { status: 500 }),
  '500 after it landed': (_, imitate) => imitate().then(() => new Response(null, { status: 500 })),
  HTML: async () => html(),
  'HTML after it landed': (_, imitate) => imitate().then(html),
  async 'cut-off body'(_, imitate) {
    const whole = await (await imitate()).text();
    return new Response(whole.slice(0, whole.length / 2), {
      headers: { 'Content-Type': 'application/json' },
    });
  },
};
const HANGS: Record<string, Fault> = {
  hang,
  'hang after it landed': (request, imitate) => imitate().then(() => hang(request)),
};

/** One call in so many is spoilt. A hang lasts until the gateway gives up, so it is rarer. */
const ODDS = { write: 5, read: 25, hang: 12 };

/** Stands between a gateway and a provider, and spoils some of the calls while it is `active`. */
export function createSaboteur(seed: number, { hangs = true } = {}) {
  const calls = { read: 0, write: 0 };
  let spoilt = 0;
  const saboteur = {
    active: false,
    dealt: {} as Record<string, number>,
    around(this: void, request: Request, imitate: () => Promise<Response>): Promise<Response> {
      const sort = request.method === 'GET' ? 'read' : 'write';
      if (!saboteur.active || draw(seed, `${sort} ${calls[sort]++}`, ODDS[sort]) !== 0) return imitate();
      // In turn, so that even a short run meets every fault.
      const turn = spoilt++;
      const isHang = hangs && turn % ODDS.hang === ODDS.hang - 1;
      const faults = Object.entries(isHang ? HANGS : QUICK_FAULTS);
      const [name, fault] = faults[(isHang ? Math.floor(turn / ODDS.hang) : turn) % faults.length]!;
      saboteur.dealt[name] = (saboteur.dealt[name] ?? 0) + 1;
      return fault(request, imitate);
    },
  };
  return saboteur;
}

export const QUICK_FAULT_NAMES = Object.keys(QUICK_FAULTS);
export const FAULT_NAMES = Object.keys({ ...QUICK_FAULTS, ...HANGS });
