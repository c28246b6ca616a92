import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { delimiter, dirname, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { decodeText, EncodingError } from '#core/decode.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { listAt, objectAt, textAt } from '../read.ts';

/** One context of a kubeconfig, under the file's own key names, with every path absolute. */
export interface Context {
  name?: string;
  server: string;
  namespace?: string;
  cluster: JsonObject;
  user: JsonObject;
}

interface File {
  path: string;
  content: Json;
}

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';
const PATHS = ['/certificate-authority', '/client-certificate', '/client-key', '/tokenFile'];

/** `paths` is a list, as in KUBECONFIG. As in kubectl, the first file to define a name wins. */
export function readContext(paths: string, directory: string, chosen?: string): Context {
  const named = paths
    .split(delimiter)
    .filter(Boolean)
    .map((path) => resolve(directory, path));
  const files = named.filter((path) => existsSync(path)).map(readFile);
  if (files.length === 0) throw new Error(`The kubeconfig ${named.join(', ')} does not exist.`);

  const name = chosen ?? files.map(({ content }) => textAt(content, '/current-context')).find(Boolean);
  if (!name) throw new Error(`The kubeconfig ${paths} has no current context. Name one with "context".`);
  const context = findEntry(files, 'context', name);
  const cluster = findEntry(files, 'cluster', textAt(context, '/cluster') ?? '');
  const server = textAt(cluster, '/server');
  if (!server || !URL.canParse(server) || !/^https?:/.test(server)) {
    throw new Error(`The cluster of the context "${name}" needs a server address that starts with https://.`);
  }
  const userName = textAt(context, '/user');
  const user = userName ? findEntry(files, 'user', userName) : {};
  return { name, server, namespace: textAt(context, '/namespace'), cluster, user };
}

function textOf(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (cause) {
    throw cause instanceof EncodingError ? new Error(`In the kubeconfig ${path}, ${cause.message}.`) : cause;
  }
}

function readFile(path: string): File {
  const document = parseDocument(textOf(path));
  const [error] = document.errors;
  // The parser's own message quotes the line, which may hold a token.
  if (error) throw new Error(`The kubeconfig ${path} is not valid YAML (line ${error.linePos?.[0].line}).`);
  return { path, content: document.toJS() as Json };
}

function findEntry(files: File[], sort: 'context' | 'cluster' | 'user', name: string): JsonObject {
  const entries = files.flatMap(({ path, content }) =>
    listAt(content, `/${sort}s`)
      .filter(isObject)
      .map((entry) => ({ path, entry })),
  );
  const found = entries.find(({ entry }) => entry.name === name);
  if (found) return withAbsolutePaths(objectAt(found.entry, `/${sort}`), dirname(found.path));
  const names = entries.map(({ entry }) => textAt(entry, '/name')).join(', ');
  throw new Error(`The kubeconfig has no ${sort} named "${name}". It has: ${names || 'none'}.`);
}

function withAbsolutePaths(entry: JsonObject, directory: string): JsonObject {
  // A bare command is looked up in PATH.
  const pointers = textAt(entry, '/exec/command')?.includes('/') ? [...PATHS, '/exec/command'] : PATHS;
  return pointers.reduce((result, pointer) => {
    const path = getAt(result, pointer);
    return typeof path === 'string' && path ? setAt(result, pointer, resolve(directory, path)) : result;
  }, entry);
}

/** The pod's own service account. */
export function inClusterContext(environment: NodeJS.ProcessEnv, account = SERVICE_ACCOUNT): Context {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = environment;
  if (!host || !port) {
    throw new Error(
      'inCluster needs KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT, which a pod is given.',
    );
  }
  if (!existsSync(`${account}/token`)) {
    throw new Error(`inCluster needs the service account's token, which is not mounted at ${account}.`);
  }
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const namespaceFile = `${account}/namespace`;
  return {
    server,
    namespace: existsSync(namespaceFile) ? readFileSync(namespaceFile, 'utf8').trim() : undefined,
    cluster: { server, 'certificate-authority': `${account}/ca.crt` },
    user: { tokenFile: `${account}/token` },
  };
}
