import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { SignJWT } from 'jose';
import { build } from 'vite';

const KEY_ID = 'portal';

export interface Portal {
  origin: string;
  /** The configuration of a sandbox gateway that trusts this portal. */
  gatewayConfig: object;
  /** Says where that gateway listens. */
  connect(gateway: string): void;
  close(): void;
}

/** A real portal signs for the person who is signed in to it, with their role and their scopes. */
function signToken(secret: string): Promise<string> {
  return new SignJWT({ role: 'editor', scopes: ['cloudfleet'] })
    .setProtectedHeader({ alg: 'HS256', kid: KEY_ID })
    .setAudience('fleetform')
    .setSubject('portal-user@example.com')
    .setExpirationTime('5m')
    .sign(new TextEncoder().encode(secret));
}

async function bundleScript(alias: Record<string, string>): Promise<string> {
  const built = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: { input: join(import.meta.dirname, 'page.tsx') },
    },
  });
  if (!('output' in built)) throw new Error("The portal's script was not built.");
  return built.output[0].code;
}

/**
 * The portal's back end. It is on `localhost` and the gateway on `127.0.0.1`: to a browser, two sites.
 * `alias` swaps packages in its script, such as React for an older one.
 */
export async function startPortal(port: number, alias: Record<string, string> = {}): Promise<Portal> {
  const secret = randomBytes(32).toString('hex');
  const script = await bundleScript(alias);
  const read = (name: string): Promise<string> => readFile(join(import.meta.dirname, name), 'utf8');
  let gateway = '';

  const app = new Hono()
    .get('/', async (http) => {
      const policy = `default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self' ${gateway}; connect-src 'self' ${gateway}; frame-src ${gateway}`;
      return http.html((await read('index.html')).replaceAll('{{gateway}}', gateway), 200, {
        'Content-Security-Policy': policy,
      });
    })
    .get('/page.css', async (http) => http.body(await read('page.css'), 200, { 'Content-Type': 'text/css' }))
    .get('/page.js', (http) => http.body(script, 200, { 'Content-Type': 'text/javascript' }))
    .post('/token', async (http) => http.text(await signToken(secret), 200, { 'Cache-Control': 'no-store' }));

  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port, overrideGlobalObjects: false });
  await once(server, 'listening');
  const origin = `http://localhost:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    gatewayConfig: {
      connections: [{ id: 'cloudfleet', provider: 'cloudfleet', sandbox: true }],
      auth: { keys: [{ id: KEY_ID, secret, maxRole: 'editor', scopes: ['cloudfleet'] }] },
      embed: { origins: [origin] },
    },
    connect: (url) => (gateway = url),
    close: () => server.close(),
  };
}
