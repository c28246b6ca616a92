import { http, type RequestHandler } from 'msw';
import { SERVER } from './replies.ts';

/** The repository that the sandbox's Argo CD and Flux say that they follow. */
export const REPOSITORY_URL = 'https://git.sandbox.invalid/platform/capacity.git';

const application = {
  metadata: { name: 'shop-capacity', namespace: 'argocd' },
  spec: { source: { repoURL: REPOSITORY_URL, targetRevision: 'HEAD', path: 'karpenter/shop-prod' } },
};

const kustomization = {
  spec: { path: './crossplane/analytics', sourceRef: { kind: 'GitRepository', name: 'clusters' } },
};

/** The settings of those two tools, which only answer reads. */
export const gitOpsHandlers = (): RequestHandler[] => [
  http.get(`${SERVER}/apis/argoproj.io/v1alpha1/applications`, ({ request }) => {
    const isAsked =
      new URL(request.url).searchParams.get('fieldSelector') === `metadata.name=${application.metadata.name}`;
    return Response.json({ items: isAsked ? [application] : [] });
  }),
  http.get(
    `${SERVER}/apis/kustomize.toolkit.fluxcd.io/v1/namespaces/flux-system/kustomizations/analytics`,
    () => Response.json(kustomization),
  ),
  http.get(`${SERVER}/apis/source.toolkit.fluxcd.io/v1/namespaces/flux-system/gitrepositories/clusters`, () =>
    Response.json({ spec: { url: REPOSITORY_URL, ref: { branch: 'main' } } }),
  ),
];
