import { isObject, own } from '#core/json.ts';
import type { Provider } from '#providers/provider.ts';
import { complaintsOf, describeComplaint, plainWords, type Complaint } from '../complaints.ts';
import { ConfigError } from '../errors.ts';
import { configFile, type Config, type ConnectionConfig } from './schema.ts';

export interface ParseContext {
  source: string;
  directory: string;
  providers: Provider[];
  environment: NodeJS.ProcessEnv;
  lineOf?: (path: PropertyKey[]) => number | undefined;
}

type Complain = (...complaints: Complaint[]) => void;

/** Fills `${NAME}` into parsed values, so that nothing a variable holds is ever read as YAML. `$${` is a plain `${`. */
function expand(
  value: unknown,
  path: PropertyKey[],
  environment: NodeJS.ProcessEnv,
  complain: Complain,
): unknown {
  if (Array.isArray(value)) {
    return value.map((item, index) => expand(item, [...path, index], environment, complain));
  }
  if (isObject(value)) {
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([key, item]) => [key, expand(item, [...path, key], environment, complain)]),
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
    complain({ path, message });
    return match;
  });
}

function readConnection(
  entry: ReturnType<typeof configFile.parse>['connections'][number],
  path: PropertyKey[],
  providers: Provider[],
  complain: Complain,
): ConnectionConfig[] {
  const { id, provider: providerId, readOnly, sandbox, ...rest } = entry;
  const provider = providers.find((candidate) => candidate.id === providerId);
  if (!provider) {
    const known = providers.map((candidate) => candidate.id).join(', ');
    complain({
      path: [...path, 'provider'],
      message: `"${providerId}" is not a provider: use one of ${known}`,
    });
    return [];
  }
  if (sandbox) {
    const message = 'has no use in a sandbox connection: remove it, or remove "sandbox: true"';
    complain(...Object.keys(rest).map((key) => ({ path: [...path, key], message })));
    return [{ id, provider, readOnly, sandbox, settings: provider.sandbox.settings }];
  }
  const settings = provider.settings.safeParse(rest, { error: plainWords });
  if (!settings.success) complain(...complaintsOf(settings.error, path));
  return [{ id, provider, readOnly, sandbox, settings: settings.data }];
}

/** Checks a configuration, and reports everything that is wrong with it at each stage in one error. */
export function parseConfig(input: unknown, context: ParseContext): Config {
  const { source, directory, providers, environment, lineOf } = context;
  const complaints: Complaint[] = [];
  const complain: Complain = (...found) => complaints.push(...found);
  const failure = (): ConfigError => {
    const lines = complaints.map((complaint) => {
      const line = lineOf?.(complaint.path);
      return `${source}${line === undefined ? '' : `:${line}`}: ${describeComplaint(complaint)}`;
    });
    return new ConfigError(lines.join('\n'));
  };

  const expanded = expand(input, [], environment, complain);
  if (complaints.length > 0) throw failure();

  const file = configFile.safeParse(expanded, { error: plainWords });
  if (!file.success) {
    complain(...complaintsOf(file.error));
    throw failure();
  }

  const connections = file.data.connections.flatMap((entry, index) =>
    readConnection(entry, ['connections', index], providers, complain),
  );
  if (complaints.length > 0) throw failure();
  return { ...file.data, connections, source, directory };
}
