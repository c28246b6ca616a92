import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { delimiter, dirname, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { decodeText, EncodingError } from '#core/decode.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { listAt, objectAt, textAt } from '../../kit/read.ts';

/** One context of a kubeconfig, under the file's own key names, with every path absolute. */
export interface Context {
  name?: string;
  /** What the file calls its cluster. */
  clusterName?: string;
  server: string;
  namespace?: string;
  cluster: JsonObject;
  user: JsonObject;
  userEntry?: KubeconfigUser;
  /** Its OIDC token is not renewed, since that spends the refresh token and rewrites the file. */
  keepsTokens?: boolean;
}

/** The file that defines a user, and its name there. */
export interface KubeconfigUser {
  path: string;
  name: string;
}

interface File {
  path: string;
  content: Json;
}

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';
const PATHS = [
  '/certificate-authority',
  '/client-certificate',
  '/client-key',
  '/tokenFile',
  '/auth-provider/config/idp-certificate-authority',
];

/** `paths` is a list, as in KUBECONFIG. */
function readFiles(paths: string, directory: string): File[] {
  const named = paths
    .split(delimiter)
    .filter(Boolean)
    .map((path) => resolve(directory, path));
  const files = named.filter((path) => existsSync(path)).map(readFile);
  if (files.length === 0) throw new Error(`The kubeconfig ${named.join(', ')} does not exist.`);
  return files;
}

export function contextNames(paths: string, directory: string): string[] {
  const contexts = readFiles(paths, directory).flatMap(({ content }) => listAt(content, '/contexts'));
  return [...new Set(contexts.flatMap((context) => textAt(context, '/name') ?? []))];
}

/** As in kubectl, the first file to define a name wins. */
export function readContext(paths: string, directory: string, chosen?: string): Context {
  const files = readFiles(paths, directory);
  const name = chosen ?? files.map(({ content }) => textAt(content, '/current-context')).find(Boolean);
  if (!name) throw new Error(`The kubeconfig ${paths} has no current context. Name one with "context".`);
  const { entry: context } = findEntry(files, 'context', name);
  const { entry: cluster } = findEntry(files, 'cluster', textAt(context, '/cluster') ?? '');
  const server = textAt(cluster, '/server');
  if (!server || !URL.canParse(server) || !/^https?:/.test(server)) {
    throw new Error(`The cluster of the context "${name}" needs a server address that starts with https://.`);
  }
  const place = {
    name,
    clusterName: textAt(context, '/cluster'),
    server,
    namespace: textAt(context, '/namespace'),
    cluster,
  };
  const userName = textAt(context, '/user');
  if (!userName) return { ...place, user: {} };
  const { path, entry: user } = findEntry(files, 'user', userName);
  return { ...place, user, userEntry: { path, name: userName } };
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

function findEntry(
  files: File[],
  sort: 'context' | 'cluster' | 'user',
  name: string,
): { path: string; entry: JsonObject } {
  const entries = files.flatMap(({ path, content }) =>
    listAt(content, `/${sort}s`)
      .filter(isObject)
      .map((entry) => ({ path, entry })),
  );
  const found = entries.find(({ entry }) => entry.name === name);
  if (found)
    return { ...found, entry: withAbsolutePaths(objectAt(found.entry, `/${sort}`), dirname(found.path)) };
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
