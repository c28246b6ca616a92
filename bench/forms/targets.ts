import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { build, type Rolldown } from 'vite';
import type { Pointer } from '#core/pointer.ts';
import { listenOnLoopback, stopServer } from '#server/testing/ports.ts';
import { apiAt, editPath } from '../../e2e/support/api.ts';
import { startGateway } from '../../e2e/support/gateway.ts';
import { serveSchema } from '../../e2e/support/schema-cluster.ts';
import type { Target } from './measure.ts';
import { workloads, type Workload } from './workloads.ts';

export interface Served {
  target: Target;
  stop: () => Promise<void>;
}

const PEERS_FOLDER = join(import.meta.dirname, 'peers');

/** How each peer names the input of a property. */
export const PEERS: Record<string, (key: string) => string> = {
  rjsf: (key) => `input[id$="_${key}"]`,
  jsonforms: (key) => `input[id^="#/properties/${key}"]`,
};

function inputsOf({ first, typed, last, key }: Workload, select: (path: Pointer) => string) {
  return { first: select(first), typed: select(typed), last: select(last), key };
}

/** The shipped editor: the sandbox's fleet for S, and a CRD on a loopback cluster for the others. */
export async function serveEditor(name: string): Promise<Served> {
  const workload = workloads[name]!;
  const isFleet = name.startsWith('S');
  const prefix = isFleet ? '' : '/spec';
  const inputs = inputsOf(workload, (path) => `[data-field="${prefix}${path}"] input`);
  const target = { name: 'fleetform', ...inputs, linkToLast: prefix + workload.last };
  if (!isFleet) {
    const served = await serveSchema(workload.schema, workload.data);
    const gateway = await startGateway({ config: { connections: [served.connection] } });
    return {
      target: { ...target, url: gateway.url + served.editPath },
      stop: () => gateway.stop().then(served.stop),
    };
  }
  const gateway = await startGateway();
  const url = gateway.url + editPath(await apiAt(gateway.url).find('fleet', 'general'));
  return { target: { ...target, url }, stop: () => gateway.stop() };
}

type Files = Map<string, [type: string, body: string | Uint8Array]>;

const bundles = new Map<string, Files>();

/** A peer's production bundle, as files by path. */
async function bundle(peer: string): Promise<Files> {
  if (!existsSync(join(PEERS_FOLDER, 'node_modules')))
    execFileSync('npm', ['install', '--no-package-lock'], { cwd: PEERS_FOLDER, stdio: ['ignore', 2, 2] });
  const { output } = (await build({
    root: PEERS_FOLDER,
    configFile: false,
    logLevel: 'error',
    oxc: { jsx: { runtime: 'automatic' } },
    build: { write: false, rolldownOptions: { input: join(PEERS_FOLDER, `${peer}.jsx`) } },
  })) as Rolldown.RolldownOutput;

  const tags = output.map((file) =>
    file.type === 'chunk'
      ? `<script type="module" src="/${file.fileName}"></script>`
      : `<link rel="stylesheet" href="/${file.fileName}">`,
  );
  return new Map([
    ['/', ['text/html', `<!doctype html><meta charset="utf-8">${tags.join('')}<div id="app"></div>`]],
    ...output.map((file): [string, [string, string | Uint8Array]] => [
      `/${file.fileName}`,
      file.type === 'chunk' ? ['text/javascript', file.code] : ['text/css', file.source],
    ]),
  ]);
}

export async function servePeer(peer: string, name: string): Promise<Served> {
  const workload = workloads[name]!;
  const files = bundles.get(peer) ?? (await bundle(peer));
  bundles.set(peer, files);
  files.set(`/forms/${name}`, ['application/json', JSON.stringify(workload)]);
  const server = createServer((request, response) => {
    const [type, body] = files.get(request.url!.split('?')[0]!) ?? [];
    response.writeHead(type ? 200 : 404, { 'Content-Type': type ?? 'text/plain' }).end(body);
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}/?form=${name}`;
  const inputs = inputsOf(workload, (path) => PEERS[peer]!(path.split('/').at(-1)!));
  return { target: { name: peer, url, ...inputs }, stop: () => stopServer(server) };
}
