import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const SERVE = ['server/cli/main.ts', 'serve', '--data', '.fleetform/dev', '--log-level', 'warn'];

/** With a fixed port, the app could reach a gateway that is already running, and its real providers. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** For `npm run dev`: runs the sandbox's gateway under `tsx watch` for as long as Vite serves the app. */
export function devGateway(): Plugin {
  let port: number;
  let stop: (() => Promise<unknown>) | undefined;
  return {
    name: 'dev-gateway',
    apply: 'serve',
    async config() {
      port = await freePort();
      // The Host header passes unchanged, so that the gateway takes the page's origin for its own.
      const gateway = { target: `http://127.0.0.1:${port}`, changeOrigin: false };
      return { server: { host: '127.0.0.1', proxy: { '^/(api/|auth/|healthz|metrics)': gateway } } };
    },
    configureServer({ config, httpServer }) {
      httpServer?.once('listening', () => {
        const tsx = fileURLToPath(import.meta.resolve('tsx/cli'));
        const words = [tsx, 'watch', '--clear-screen=false', ...SERVE, '--port', String(port)];
        const child = spawn(process.execPath, words, {
          cwd: config.root,
          stdio: ['ignore', 'inherit', 'inherit'],
        });
        const exited = once(child, 'exit');
        const kill = (): boolean => child.kill();
        process.once('exit', kill);
        stop = () => {
          process.off('exit', kill);
          kill();
          return exited;
        };
      });
    },
    async closeBundle() {
      await stop?.();
    },
    // In production the gateway fills these in.
    transformIndexHtml: (html) => html.replace('{{base}}', '/').replaceAll(/\{\{\w+\}\}/g, ''),
  };
}
