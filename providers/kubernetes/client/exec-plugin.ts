import { execFile, type ExecFileException } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import type { JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { listAt, objectAt, textAt } from '../../kit/read.ts';

const TIMEOUT_SECONDS = 15;

const pluginSchema = z.object({
  apiVersion: z.string().default('client.authentication.k8s.io/v1'),
  command: z.string(),
  args: z.array(z.string()).nullish(),
  env: z.array(z.object({ name: z.string(), value: z.string() })).nullish(),
  installHint: z.string().nullish(),
  provideClusterInfo: z.boolean().nullish(),
});

const statusSchema = z
  .object({
    token: z.string().optional(),
    clientCertificateData: z.string().optional(),
    clientKeyData: z.string().optional(),
    expirationTimestamp: z.string().nullish(),
  })
  .refine(({ token, clientCertificateData }) => token ?? clientCertificateData);

export type ExecCredential = z.infer<typeof statusSchema>;
type Plugin = z.infer<typeof pluginSchema>;

/**
 * Runs a kubeconfig's credential plugin. The client library's own runner has no time limit, leaves standard input
 * open for a prompt to wait on, and does not set KUBERNETES_EXEC_INFO.
 */
export async function runExecPlugin(user: JsonObject, cluster: JsonObject): Promise<ExecCredential> {
  const parsed = pluginSchema.safeParse(objectAt(user, '/exec'));
  if (!parsed.success)
    throw new Error(`its exec entry is malformed at ${parsed.error.issues[0]?.path.join('.')}`);
  const plugin = parsed.data;
  const output = await run(plugin, {
    ...process.env,
    ...Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify({
      apiVersion: plugin.apiVersion,
      kind: 'ExecCredential',
      spec: { interactive: false, ...(plugin.provideClusterInfo && { cluster: await clusterInfo(cluster) }) },
    }),
  });
  try {
    return z.object({ status: statusSchema }).parse(JSON.parse(output)).status;
  } catch {
    // The output is not quoted, since it may hold the credential.
    throw new Error(`the credential plugin ${plugin.command} printed no token or certificate`);
  }
}

async function clusterInfo(cluster: JsonObject): Promise<object> {
  const keys = ['server', 'tls-server-name', 'insecure-skip-tls-verify', 'proxy-url', 'disable-compression'];
  const authority = textAt(cluster, '/certificate-authority');
  const extension = listAt(cluster, '/extensions').find(
    (entry) => textAt(entry, '/name') === 'client.authentication.k8s.io/exec',
  );
  return {
    ...Object.fromEntries(keys.map((key) => [key, cluster[key] || undefined])),
    'certificate-authority-data':
      textAt(cluster, '/certificate-authority-data') ?? (authority && (await readFile(authority, 'base64'))),
    config: getAt(extension, '/extension'),
  };
}

function run(plugin: Plugin, env: NodeJS.ProcessEnv): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { env, timeout: TIMEOUT_SECONDS * 1000, killSignal: 'SIGKILL' } as const;
    const child = execFile(plugin.command, plugin.args ?? [], options, (error, stdout, stderr) => {
      if (error)
        reject(new Error(`the credential plugin ${plugin.command} ${faultOf(plugin, error, stderr)}`));
      else resolve(stdout);
    });
    child.stdin?.end();
  });
}

function faultOf(plugin: Plugin, error: ExecFileException, stderr: string): string {
  if (error.code === 'ENOENT')
    return `is not installed${plugin.installHint ? `: ${plugin.installHint}` : ''}`;
  if (error.killed) return `did not finish within ${TIMEOUT_SECONDS} seconds`;
  return `failed (${error.code ?? error.signal})${stderr.trim() ? `: ${stderr.trim()}` : ''}`;
}
