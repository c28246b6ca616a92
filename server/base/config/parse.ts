import { isObject, own } from '#core/json.ts';
import type { Provider } from '#providers/provider.ts';
import { inputErrorsOf, describeInputError, plainWords, type InputError } from '../input-errors.ts';
import { ConfigError, messageOf } from '../errors.ts';
import { clusterErrors } from './clusters.ts';
import { misspeltLabels } from './policies.ts';
import { configFile, type Config, type ConnectionConfig } from './schema.ts';

export interface ParseContext {
  source: string;
  directory: string;
  providers: Provider[];
  environment: NodeJS.ProcessEnv;
  lineOf?: (path: PropertyKey[]) => number | undefined;
}

type ReportErrors = (...errors: InputError[]) => void;

/** Fills `${NAME}` into parsed values, so that nothing a variable holds is ever read as YAML. `$${` is a plain `${`. */
function expand(
  value: unknown,
  path: PropertyKey[],
  environment: NodeJS.ProcessEnv,
  report: ReportErrors,
): unknown {
  if (Array.isArray(value)) {
    return value.map((item, index) => expand(item, [...path, index], environment, report));
  }
  if (isObject(value)) {
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([key, item]) => [key, expand(item, [...path, key], environment, report)]),
    );
  }
  if (typeof value !== 'string') return value;
  return value.replaceAll(/\$\$\{|\$\{(?:(\w+)\})?/g, (match, name: string | undefined) => {
    if (match === '$${') return '${';
    const filled = name === undefined ? undefined : own(environment, name);
    if (filled) return filled;
    const message =
      name === undefined
        ? 'has a "${" that is not a variable: write ${NAME}, or $${ for the characters themselves'
        : `the environment variable ${name} is ${filled === '' ? 'empty' : 'not set'}: set it, or write the value here`;
    report({ path, message });
    return match;
  });
}

function readConnection(
  entry: ReturnType<typeof configFile.parse>['connections'][number],
  path: PropertyKey[],
  { providers, directory }: ParseContext,
  report: ReportErrors,
): ConnectionConfig[] {
  const { id, provider: providerId, labels, readOnly, sandbox, ...rest } = entry;
  const provider = providers.find((candidate) => candidate.id === providerId);
  if (!provider) {
    const known = providers.map((candidate) => candidate.id).join(', ');
    report({
      path: [...path, 'provider'],
      message: `"${providerId}" is not a provider: use one of ${known}`,
    });
    return [];
  }
  if (sandbox) {
    const message =
      'has no use in a sandbox connection, which takes only labels and readOnly: remove it, or remove "sandbox: true"';
    report(...Object.keys(rest).map((key) => ({ path: [...path, key], message })));
    return [{ id, provider, labels, readOnly, sandbox, settings: provider.sandbox.settings }];
  }
  const settings = provider.settings.safeParse(rest, { error: plainWords });
  if (!settings.success) {
    report(...inputErrorsOf(settings.error, path));
    return [];
  }
  const connection = { id, provider, labels, readOnly, sandbox, settings: settings.data };
  try {
    const parts = provider.split?.(settings.data, directory);
    if (!parts) return [connection];
    return [...parts].map(([suffix, own]) => ({ ...connection, id: `${id}.${suffix}`, settings: own }));
  } catch (error) {
    report({ path, message: messageOf(error) });
    return [];
  }
}

/** Checks a configuration, and reports everything that is wrong with it at each stage in one error. */
export function parseConfig(input: unknown, context: ParseContext): Config {
  const { source, directory, environment, lineOf } = context;
  const errors: InputError[] = [];
  const report: ReportErrors = (...found) => errors.push(...found);
  const failure = (): ConfigError => {
    const lines = errors.map((fault) => {
      const line = lineOf?.(fault.path);
      return `${source}${line === undefined ? '' : `:${line}`}: ${describeInputError(fault)}`;
    });
    return new ConfigError(lines.join('\n'));
  };

  const expanded = expand(input, [], environment, report);
  if (errors.length > 0) throw failure();

  const file = configFile.safeParse(expanded, { error: plainWords });
  if (!file.success) {
    report(...inputErrorsOf(file.error));
    throw failure();
  }

  const connections: ConnectionConfig[] = [];
  for (const [index, entry] of file.data.connections.entries()) {
    const path = ['connections', index];
    for (const connection of readConnection(entry, path, context, report)) {
      if (connections.some(({ id }) => id === connection.id))
        report({
          path,
          message: `gives the id "${connection.id}", which an earlier entry gives too: choose another`,
        });
      connections.push({ ...connection, entry: index });
    }
  }
  if (errors.length > 0) throw failure();

  report(
    ...clusterErrors(
      file.data.clusters,
      connections.map(({ id }) => id),
    ),
    ...misspeltLabels(file.data.policies, [...connections, ...file.data.clusters]),
  );
  if (errors.length > 0) throw failure();
  return { ...file.data, connections, source, directory };
}
