import type { Diagnosis } from '../kit/diagnosis.ts';
import { overlayFor } from './overlays/index.ts';
import type { Settings } from './settings.ts';

/** The adapter's messages quote files and plugins, so each is matched to a text that does not. The first match counts. */
const CAUSES: [RegExp, string][] = [
  [
    /^The kubeconfig gave no credential: its OIDC token is due/,
    'The OIDC token in the kubeconfig has expired. The gateway would renew it, but that rewrites the file, so doctor does not. Run any kubectl command, and try again.',
  ],
  [
    /^The kubeconfig gave no credential: the credential plugin .* is not installed/,
    "The kubeconfig's credential plugin is not installed, or not on PATH.",
  ],
  [
    /^The kubeconfig gave no credential: the credential plugin .* did not finish/,
    "The kubeconfig's credential plugin did not finish in time. It may be waiting for someone to sign in.",
  ],
  [
    /^The kubeconfig gave no credential: the credential plugin/,
    "The kubeconfig's credential plugin gave no credential. Sign in to your cloud again, and see that kubectl works.",
  ],
  [
    /^The kubeconfig gave no credential: ENOENT/,
    'The kubeconfig names a token, certificate or key file that does not exist.',
  ],
  [
    /^The kubeconfig gave no credential: HTTP protocol is not allowed/,
    "The kubeconfig's server is plain HTTP. Use https, or allow that with insecure-skip-tls-verify: true.",
  ],
  [
    /^The kubeconfig gave no credential/,
    'The kubeconfig gave no credential. See that kubectl works with it.',
  ],
  [
    /^The cluster does not serve/,
    "The cluster does not serve this kind. Install its CRD, or take it out of the connection's kinds.",
  ],
  [
    /^The cluster has no \/openapi\/v3/,
    'The cluster has no /openapi/v3, or a proxy hides it. Forms need it, and Kubernetes 1.27 and later have it.',
  ],
  [/^The cluster publishes no schema/, 'The cluster publishes no schema for this kind.'],
  [
    /lacks the permission|^The cluster says: .* is forbidden/,
    "The cluster's RBAC rules do not allow it (403).",
  ],
];

export function nameOf(kind: string, { kinds = [] }: Settings): { name: string; isPrivate: boolean } {
  return overlayFor(kind)
    ? { name: kind.slice(0, kind.indexOf('.')), isPrivate: false }
    : { name: `kinds[${kinds.indexOf(kind)}]`, isPrivate: true };
}

export const diagnosis: Diagnosis<Settings> = {
  whenRefused: 'The token or certificate may have expired, or be for another cluster.',
  whenEmpty: 'Check that this is the right cluster. A kind that Fleetform does not know goes under kinds.',
  explain: ({ message }) => CAUSES.find(([pattern]) => pattern.test(message))?.[1],
  nameOf,
};
