import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isNode, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { decodeText, MISPLACED_SPACE, NON_BREAKING_SPACE } from '#core/decode.ts';
import { isObject, omit } from '#core/json.ts';
import { providers } from '#providers/registry.ts';
import { blamingConfig, ConfigError } from '../errors.ts';
import { parseConfig } from './parse.ts';
import { configFile, type Config, type ConnectionConfig } from './schema.ts';

type Section = keyof typeof configFile.shape;

/** The likely cause of a YAML fault, where the parser's own words do not give it. */
function hintAt(text: string): string {
  if (/^```/m.test(text)) return ' Remove the lines with ``` around it.';
  if (text.includes('\u00a0'))
    return ' The file has a non-breaking space, as web pages leave. Use a plain one.';
  return text.includes('${') ? ' Inside { } or [ ], write "${NAME}" in quotes.' : '';
}

/** Where a non-breaking space stands for a plain one. YAML takes it for a letter, so it may be no fault of syntax. */
function misplacedSpaceIn(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Scalar(_, { type, source = '', range }) {
      if (type === 'PLAIN' && MISPLACED_SPACE.test(source)) offset ??= range?.[0];
    },
  });
  return offset;
}

/** Reads a configuration file. With `only`, other sections are passed over, so their variables need not be set. */
export function loadConfig(file: string, only?: Section[]): Config {
  const bytes = blamingConfig(`${file}: cannot be read. Check the path after --config`, () =>
    readFileSync(file),
  );
  const text = blamingConfig(file, () => decodeText(bytes));
  const lineCounter = new LineCounter();
  // The library's pretty errors quote the line, and the line may hold a secret.
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const start = misplacedSpaceIn(document);
  if (start !== undefined)
    throw new ConfigError(
      `${file}:${lineCounter.linePos(text.indexOf('\u00a0', start)).line}: ${NON_BREAKING_SPACE}`,
    );
  const [fault] = document.errors;
  if (fault) {
    const { line } = lineCounter.linePos(fault.pos[0]);
    throw new ConfigError(`${file}:${line}: is not valid YAML: ${fault.message}.${hintAt(text)}`);
  }
  const input: unknown = blamingConfig(`${file}: is not valid YAML`, () => document.toJS());
  if (!isObject(input))
    throw new ConfigError(`${file}: must be a map of keys, beginning with "connections:".`);

  function lineOf(path: PropertyKey[]): number | undefined {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
    return path.length > 1 ? lineOf(path.slice(0, -1)) : undefined;
  }

  const unwanted = only ? configFile.keyof().options.filter((section) => !only.includes(section)) : [];
  const directory = dirname(resolve(file));
  return parseConfig(omit(input, unwanted), {
    source: file,
    directory,
    providers,
    environment: process.env,
    lineOf,
  });
}

function localConfig(source: string, connections: ConnectionConfig[]): Config {
  return { ...configFile.parse({}), connections, source, directory: process.cwd() };
}

/** One connection for each provider whose own variables are set. */
export function environmentConfig(environment: NodeJS.ProcessEnv): Config {
  const connections = providers.flatMap((provider): ConnectionConfig[] => {
    const settings = blamingConfig(`--from-env: ${provider.title}`, () =>
      provider.fromEnvironment(environment),
    );
    return settings === undefined
      ? []
      : [{ id: provider.id, provider, labels: {}, readOnly: false, sandbox: false, settings }];
  });
  if (connections.length > 0) return localConfig('--from-env', connections);
  const choices = providers.map(({ title, variables }) => `\n  ${title}: ${variables.join(', ')}`);
  throw new ConfigError(
    `--from-env: no provider's variables are set. Set those of at least one:${choices.join('')}`,
  );
}
