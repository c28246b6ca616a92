import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Provider } from '#providers/provider.ts';
import { signToken, type TokenRequest } from '#server/base/sign-in/tokens.ts';
import { parseConfig } from '#server/base/config/parse.ts';
import { sandboxConfig, type SandboxFlags } from '../demo/config.ts';
import { createGateway } from '../gateway.ts';
import { checkAnswer } from './answers.ts';
import { toyProvider } from './toy-provider.ts';

export const TEST_SECRET = 'a-signing-secret-for-tests-0123456789';

export interface TestGatewayOptions {
  /** Default: the registry's. */
  providers?: Provider[];
  /** As in a configuration file. Without `connections`, each provider's sandbox. */
  config?: { auth?: object; [key: string]: unknown };
  /** In place of `connections`: what `serve` shows with these flags. `{}` is the company. */
  sandbox?: SandboxFlags;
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
  const sections = { ...options.config, auth: { secret: TEST_SECRET, ...options.config?.auth } };
  const config = options.sandbox
    ? sandboxConfig(options.sandbox, sections)
    : parseConfig(
        { connections, ...sections },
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
      const answer = {
        status: response.status,
        headers: response.headers,
        text,
        body: isJson ? JSON.parse(text) : text,
      };
      checkAnswer(gateway.routes, method, path, answer);
      return answer;
    },

    async close() {
      await gateway.close();
      if (!options.dataDirectory) rmSync(dataDirectory, { recursive: true, force: true });
    },
  };
}

/** Every route that a gateway has, for tests that must leave none out. */
export async function allRoutes() {
  const gateway = await startTestGateway({ providers: [toyProvider([]).provider] });
  await gateway.close();
  return gateway.routes;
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
