import type { ProviderRequest } from '#core/api/writes.ts';
import type { Issue } from '#core/issue.ts';
import type { Json, JsonObject } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import type { Reply } from '../kit/http.ts';
import type { Kind, Prepared } from '../provider.ts';
import { apiVersionOf, pathOf, type ResourceType } from './client/discovery.ts';
import { Refusal, warningsOf } from './client/refusals.ts';
import type { Cluster } from './cluster.ts';
import { envelopeIssues, patchBetween } from './manifest.ts';
import type { Overlay } from './overlays/overlay.ts';
import { textAt } from '../kit/read.ts';
import { issueOf } from './schema/causes.ts';

interface Target {
  cluster: Cluster;
  type: ResourceType;
  overlay: Overlay | undefined;
  namespaceOf: (parent: string) => string | undefined;
  onWritten: () => void;
}

const STRICT = { fieldManager: 'fleetform', fieldValidation: 'Strict' };
const MERGE_PATCH = { 'Content-Type': 'application/merge-patch+json' };

const UNKNOWN_DELETION: Prepared<unknown>['effect'] = {
  impact: 'unknown',
  note: 'Its controller decides what else goes with it.',
};

export function createWrites(
  target: Target,
): Pick<Kind, 'prepareCreate' | 'prepareUpdate' | 'prepareDelete'> {
  const { cluster, type, overlay, namespaceOf } = target;
  const { api } = cluster;

  async function call(request: ProviderRequest, safe: boolean): Promise<Reply> {
    try {
      return await api.http(request, { safe, headers: request.method === 'PATCH' ? MERGE_PATCH : {} });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The refusal may come from a CRD that has just changed.
      cluster.schemas.refresh();
      const schema = await cluster.schemas.of(type).catch(() => ({}));
      const issues = error.causes.map((cause) => issueOf(schema, cause));
      throw new Refusal(error.causes, issues);
    } finally {
      if (!safe) {
        cluster.writes += 1;
        target.onWritten();
      }
    }
  }

  async function rehearse(request: ProviderRequest, body: Json): Promise<Issue[]> {
    const url = new URL(request.url);
    url.searchParams.set('dryRun', 'All');
    try {
      return warningsOf(await call({ ...request, url: url.href, body }, true));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!error.message.includes('does not support dry run')) return error.issues;
      const message =
        'An admission webhook does not allow dry runs, so the cluster checks this only when it is applied.';
      return [{ path: '', message, severity: 'warning' }];
    }
  }

  return {
    async prepareCreate(parent, document) {
      const namespace = namespaceOf(parent);
      const body = { apiVersion: apiVersionOf(type), kind: type.kind, ...document };
      const request = { method: 'POST', url: api.url(pathOf(type, namespace), STRICT), body };
      return {
        request,
        issues: [...envelopeIssues(document, type, { namespace }), ...(overlay?.review?.(document) ?? [])],
        rehearse: () => rehearse(request, body),
        async send() {
          const { json } = await call(request, false);
          return { id: textAt(json, '/metadata/name') ?? textAt(document, '/metadata/name') ?? '' };
        },
      };
    },

    async prepareUpdate({ parent, id, document: before, version }, document) {
      const namespace = namespaceOf(parent);
      const patch = patchBetween(before, { apiVersion: apiVersionOf(type), kind: type.kind, ...document });
      const request = {
        method: 'PATCH',
        url: api.url([...pathOf(type, namespace), id], STRICT),
        body: setAt(patch, '/metadata/resourceVersion', version),
      };
      return {
        request,
        issues: [
          ...envelopeIssues(document, type, { namespace, name: id }),
          ...(overlay?.review?.(document, before) ?? []),
        ],
        effect: await overlay?.updateEffect?.(document, before, cluster),
        // Without the version, so that a controller writing the status meanwhile does not spoil a review.
        rehearse: () => rehearse(request, patch),
        async send() {
          await call(request, false);
        },
      };
    },

    async prepareDelete({ parent, id, document, version }) {
      const options: JsonObject = { apiVersion: 'v1', kind: 'DeleteOptions' };
      const request = {
        method: 'DELETE',
        url: api.url([...pathOf(type, namespaceOf(parent)), id]),
        body: setAt(options, '/preconditions/resourceVersion', version),
      };
      return {
        request,
        effect: overlay?.deleteEffect(document) ?? UNKNOWN_DELETION,
        // The server ignores the query of a DELETE that has a body: the dry run must be in the body.
        rehearse: () => rehearse(request, { ...options, dryRun: ['All'] }),
        async send() {
          const { json } = await call(request, false);
          return { pending: textAt(json, '/metadata/deletionTimestamp') !== undefined };
        },
      };
    },
  };
}
