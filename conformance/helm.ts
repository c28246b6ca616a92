import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished, vi } from 'vitest';
import { parseAllDocuments, stringify } from 'yaml';
import { loadConfig } from '#server/base/config/load.ts';
import { folderForTest } from '#server/testing/gateway.ts';
import { programAt } from './git/programs.ts';

export const CHART = resolve(import.meta.dirname, '../deploy/chart');

/** Runs Helm apart from the user's own settings and clusters. Without a kubeconfig, only for what needs no server. */
export async function helm(
  args: string[],
  { values, kubeconfig }: { values?: object; kubeconfig?: string } = {},
) {
  const home = folderForTest();
  const file = join(home, 'values.yaml');
  if (values) writeFileSync(file, stringify(values));
  const env = { HOME: home, KUBECONFIG: kubeconfig ?? join(home, 'none') };
  const all = values ? [...args, '--values', file] : args;
  return (await promisify(execFile)(programAt('HELM_ENV', 'helm'), all, { env })).stdout;
}

/** What the chart makes of these values, by kind. */
export async function render(values: object = {}) {
  const text = await helm(['template', 'fleetform', CHART], { values });
  const manifests = parseAllDocuments(text).map((document) => document.toJS());
  return Object.fromEntries(manifests.map((manifest) => [manifest.kind, manifest]));
}

/** Reads a ConfigMap of the chart as the gateway does, with a Secret's keys in its environment. */
export function configIn({ data }, secret: Record<string, string>) {
  const file = join(folderForTest(), 'fleetform.yaml');
  writeFileSync(file, data['fleetform.yaml']);
  for (const [name, value] of Object.entries(secret)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return loadConfig(file);
}
