import { contextNames } from './client/kubeconfig.ts';
import type { Settings } from './settings.ts';

/** `*` stands for any text, colons and slashes too. */
function matches(pattern: string, name: string): boolean {
  const literals = pattern.split('*').map((text) => text.replaceAll(/[^\w]/g, '\\$&'));
  return new RegExp(`^${literals.join('.*')}$`, 's').test(name);
}

/** The settings of one connection for each context that `contexts` selects, by the context's name. */
export function splitContexts(
  { contexts, ...settings }: Settings,
  directory: string,
): Map<string, Settings> | undefined {
  if (!contexts || !settings.kubeconfig) return undefined;
  const names = contextNames(settings.kubeconfig, directory);
  const unmatched = contexts.find((pattern) => !names.some((name) => matches(pattern, name)));
  if (unmatched !== undefined)
    throw new Error(
      `No context of the kubeconfig matches "${unmatched}". It has: ${names.join(', ') || 'none'}.`,
    );
  const chosen = names.filter((name) => contexts.some((pattern) => matches(pattern, name)));
  return new Map(chosen.map((context) => [context, { ...settings, context }]));
}
