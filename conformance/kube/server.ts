import { spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse, stringify } from 'yaml';
import { readUpstream } from '../upstream.ts';
import { createAuthority } from './pki.ts';

export const PUBLISHED_CRDS = [
  'infrastructure.cluster.x-k8s.io_ionoscloudclusters.yaml',
  'infrastructure.cluster.x-k8s.io_ionoscloudmachinetemplates.yaml',
  'castai.upbound.io_nodeconfigurations.yaml',
  'castai.upbound.io_nodetemplates.yaml',
  'karpenter.sh_nodepools.yaml',
  'karpenter.k8s.aws_ec2nodeclasses.yaml',
];

/** Installed only by the tests that need them. */
export const MORE_CRDS = [
  'karpenter.azure.com_aksnodeclasses.yaml',
  'cluster.x-k8s.io_machinedeployments.yaml',
];

export const publishedCrd = (file: string) =>
  parse(readUpstream(`${MORE_CRDS.includes(file) ? 'more-crds' : 'crds'}/${file}`));

export const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
const RBAC = 'rbac.authorization.k8s.io';

export type KubeServer = Awaited<ReturnType<typeof startKubeServer>>;

/**
 * Starts an empty kube-apiserver and etcd on loopback, from $K8S_ENV/bin. There are no controllers, so nothing fills
 * in a status or clears a finalizer. `admin` may do anything; `viewer` may read the well-known kinds, namespaces
 * and nodes, but neither CRDs nor Secrets.
 */
export async function startKubeServer({ crds = PUBLISHED_CRDS, flags = [] as string[] } = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'fleetform-kube-'));
  const authority = createAuthority(directory);
  const serving = authority.issue('server', '/CN=kube-apiserver', 'subjectAltName=IP:127.0.0.1');
  const tokens = { admin: randomBytes(24).toString('hex'), viewer: randomBytes(24).toString('hex') };
  const tokenFile = join(directory, 'tokens.csv');
  writeFileSync(
    tokenFile,
    `${tokens.admin},admin,admin,"system:masters"\n${tokens.viewer},viewer,viewer,"viewers"\n`,
  );
  const [clientPort, peerPort, port] = await freePorts(3);
  const [etcd, peer] = [`http://127.0.0.1:${clientPort}`, `http://127.0.0.1:${peerPort}`];
  const url = `https://127.0.0.1:${port}`;

  const running = new Map<string, ChildProcess>();
  const killAll = () => running.forEach((child) => child.kill('SIGKILL'));
  process.once('exit', killAll);

  function launch(name: string, args: string[]) {
    const program = join(process.env.K8S_ENV ?? join(tmpdir(), 'k8s-env'), 'bin', name);
    if (!existsSync(program)) throw new Error(`${program} is missing. .ci/run installs it; or set K8S_ENV.`);
    const log = openSync(join(directory, `${name}.log`), 'w');
    running.set(name, spawn(program, args, { stdio: ['ignore', log, log] }));
  }

  async function stop() {
    const alive = [...running.values()].filter((child) => child.exitCode === null && !child.signalCode);
    killAll();
    await Promise.all(alive.map((child) => once(child, 'exit')));
    process.off('exit', killAll);
    rmSync(directory, { recursive: true, force: true });
  }

  /** One call, as the admin unless a token is given. A PATCH is a merge patch. */
  async function request(method: string, path: string, body?: unknown, token = tokens.admin) {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const headers = { Authorization: `Bearer ${token}`, 'Content-Type': type };
    const outgoing = httpsRequest(url + path, { method, headers, ca: authority.pem, agent: false });
    const [reply] = (await once(outgoing.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
    const answer = await text(reply);
    return { status: reply.statusCode!, body: answer.startsWith('{') ? JSON.parse(answer) : answer };
  }

  /** Like `request`, but gives the body and throws unless the call succeeds. */
  async function call(method: string, path: string, body?: unknown) {
    const reply = await request(method, path, body);
    if (reply.status >= 300)
      throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  async function waitFor(path: string, { token = tokens.admin, holding = '' } = {}) {
    for (const deadline = Date.now() + 100_000; Date.now() < deadline; await sleep(200)) {
      const reply = await request('GET', path, undefined, token).catch(() => undefined);
      if (reply?.status === 200 && JSON.stringify(reply.body).includes(holding)) return;
      for (const [name, { exitCode }] of running) {
        const log = join(directory, `${name}.log`);
        if (exitCode !== null) throw new Error(`${name} exited:\n${readFileSync(log, 'utf8').slice(-2000)}`);
      }
    }
    throw new Error(`kube-apiserver did not come to serve ${path}.`);
  }

  /** Creates CRDs, and returns when discovery and OpenAPI have them. */
  async function install(...definitions: ReturnType<typeof publishedCrd>[]) {
    for (const definition of definitions) await call('POST', CRDS, definition);
    for (const { spec } of definitions) {
      for (const { name } of spec.versions) {
        const holding = `"kind":"${spec.names.kind}"`;
        await waitFor(`/apis/${spec.group}/${name}`, { holding });
        await waitFor(`/openapi/v3/apis/${spec.group}/${name}`, { holding });
      }
    }
  }

  /** Lets a user do what the rules say, in one namespace or everywhere. */
  async function grant(user: string, rules: object[], namespace?: string) {
    const metadata = { name: `${user}-${randomBytes(3).toString('hex')}` };
    await call('POST', `/apis/${RBAC}/v1/clusterroles`, { metadata, rules });
    await call('POST', `/apis/${RBAC}/v1/${namespace ? `namespaces/${namespace}/` : 'cluster'}rolebindings`, {
      metadata,
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: metadata.name },
      subjects: [{ apiGroup: RBAC, kind: 'User', name: user }],
    });
  }

  /** Writes a kubeconfig for this server with the given `user` entry, and gives its path. */
  function kubeconfig(name: string, user: object, namespace = 'default') {
    const path = join(directory, `${name}.kubeconfig`);
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'test',
      clusters: [
        { name: 'test', cluster: { server: url, 'certificate-authority-data': btoa(authority.pem) } },
      ],
      users: [{ name, user }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: name, namespace } }],
    };
    writeFileSync(path, stringify(config));
    return path;
  }

  try {
    launch('etcd', [
      '--name=test',
      `--data-dir=${join(directory, 'etcd')}`,
      `--listen-client-urls=${etcd}`,
      `--advertise-client-urls=${etcd}`,
      `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`,
      `--initial-cluster=test=${peer}`,
    ]);
    launch('kube-apiserver', [
      `--etcd-servers=${etcd}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      `--secure-port=${port}`,
      '--endpoint-reconciler-type=none',
      '--service-cluster-ip-range=10.0.0.0/24',
      `--tls-cert-file=${serving.certificateFile}`,
      `--tls-private-key-file=${serving.keyFile}`,
      `--client-ca-file=${authority.file}`,
      `--token-auth-file=${tokenFile}`,
      '--authorization-mode=RBAC',
      '--anonymous-auth=false',
      `--service-account-issuer=${url}`,
      `--service-account-key-file=${serving.certificateFile}`,
      `--service-account-signing-key-file=${serving.keyFile}`,
      '--disable-admission-plugins=ServiceAccount',
      '--profiling=false',
      ...flags,
    ]);
    await waitFor('/readyz');
    await waitFor('/api/v1/namespaces/default');
    const verbs = ['get', 'list', 'watch'];
    const groups = PUBLISHED_CRDS.map((file) => file.split('_')[0]);
    await grant('viewer', [
      { apiGroups: [''], resources: ['namespaces', 'nodes'], verbs },
      { apiGroups: [...new Set(groups)], resources: ['*'], verbs },
    ]);
    await install(...crds.map(publishedCrd));
    await waitFor('/api/v1/namespaces/default', { token: tokens.viewer });
  } catch (error) {
    await stop();
    throw error;
  }

  const kubeconfigs = {
    admin: kubeconfig('admin', { token: tokens.admin }),
    viewer: kubeconfig('viewer', { token: tokens.viewer }),
  };
  return {
    url,
    directory,
    authority,
    tokens,
    kubeconfigs,
    kubeconfig,
    request,
    call,
    install,
    grant,
    launch,
    stop,
  };
}

async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}
