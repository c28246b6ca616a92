import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Provider } from '#providers/provider.ts';
import { signToken, type TokenRequest } from '../auth/tokens.ts';
import { parseConfig } from '../config/parse.ts';
import { createGateway } from '../gateway.ts';

export const TEST_SECRET = 'a-signing-secret-for-tests-0123456789';

export interface TestGatewayOptions {
  /** Default: the registry's. */
  providers?: Provider[];
  /** As in a configuration file. Without `connections`, each provider's sandbox. */
  config?: { auth?: object; [key: string]: unknown };
  /** Kept on close, for a test that restarts. Default: a temporary folder. */
  dataDirectory?: string;
  appDirectory?: string;
}

export interface TestRequest {
  body?: unknown;
  token?: string;
  headers?: Record<string, string>;
}

export type TestGateway = Awaited<ReturnType<typeof startTestGateway>>;

/** The whole gateway in this process, without a socket, once its index has filled. */
export async function startTestGateway(options: TestGatewayOptions = {}) {
  const providers = options.providers ?? (await import('#providers/registry.ts')).providers;
  const dataDirectory = options.dataDirectory ?? mkdtempSync(join(tmpdir(), 'fleetform-test-'));
  const connections = providers.map(({ id, sandbox }) => ({
    id: sandbox.connectionId,
    provider: id,
    sandbox: true,
  }));
  const config = parseConfig(
    { connections, ...options.config, auth: { secret: TEST_SECRET, ...options.config?.auth } },
    { source: 'test', directory: dataDirectory, providers, environment: {} },
  );
  const logLines: string[] = [];
  const log = { destination: { write: (line: string) => void logLines.push(line) } };
  const gateway = await createGateway({ config, dataDirectory, log, appDirectory: options.appDirectory });
  await gateway.services.estate.look(config.connections.map(({ id }) => id));

  return {
    ...gateway,
    logLines,
    token: (request: Partial<TokenRequest> = {}) =>
      signToken(TEST_SECRET, {
        subject: 'tester@example.com',
        role: 'editor',
        scopes: ['*'],
        ttlSeconds: 600,
        ...request,
      }),

    request: async (method: string, path: string, { body, token, headers }: TestRequest = {}) => {
      const response = await gateway.app.request(path, {
        method,
        body: body === undefined ? undefined : JSON.stringify(body),
        headers: {
          ...(body !== undefined && { 'Content-Type': 'application/json' }),
          ...(token !== undefined && { Authorization: `Bearer ${token}` }),
          ...headers,
        },
      });
      const text = await response.text();
      const isJson = text !== '' && response.headers.get('Content-Type')?.includes('json');
      return {
        status: response.status,
        headers: response.headers,
        text,
        body: isJson ? JSON.parse(text) : text,
      };
    },

    async close() {
      await gateway.close();
      if (!options.dataDirectory) rmSync(dataDirectory, { recursive: true, force: true });
    },
  };
}

/** A gateway that closes when the current test ends. */
export async function gatewayForTest(options: TestGatewayOptions = {}): Promise<TestGateway> {
  const gateway = await startTestGateway(options);
  onTestFinished(() => gateway.close());
  return gateway;
}

/** A folder that is removed when the current test ends. */
export function folderForTest(): string {
  const folder = mkdtempSync(join(tmpdir(), 'fleetform-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
