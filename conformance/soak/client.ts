import { setTimeout as sleep } from 'node:timers/promises';

/** Every secret that the soak types starts with this. */
export const SECRET_MARK = 'SoakSecret';

const RESTART_PAUSE_MS = 500;

/** A client that survives the gateway's death, which it reports as status 0, and looks for secrets in each reply. */
export function createClient(url: string, token?: string) {
  const leaks: string[] = [];
  const signedIn = token === undefined ? {} : { Authorization: `Bearer ${token}` };
  async function call(method: string, path: string, body?: object, headers = {}) {
    try {
      const init = {
        method,
        body: JSON.stringify(body),
        headers: { 'Content-Type': 'application/json', ...signedIn, ...headers },
      };
      const reply = await fetch(`${url}/api/v1/${path}`, init);
      const text = await reply.text();
      if (text.includes(SECRET_MARK)) leaks.push(`${method} ${path}`);
      return { status: reply.status, body: JSON.parse(text || '{}') };
    } catch {
      await sleep(RESTART_PAUSE_MS);
      return { status: 0, body: { code: 'gateway-down' } };
    }
  }
  return {
    call,
    leaks,
    /** Reads until it gets an answer. */
    async read(path: string) {
      for (let attempt = 0; attempt < 200; attempt++) {
        const { status, body } = await call('GET', path);
        if (status === 200) return body;
        await sleep(100);
      }
      throw new Error(`${path} could not be read.`);
    },
  };
}

export type Client = ReturnType<typeof createClient>;
