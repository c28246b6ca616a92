import { http, type RequestHandler } from 'msw';
import type { Json } from '#core/json.ts';
import { apiVersionOf } from '../client/discovery.ts';
import { textAt } from '../../kit/read.ts';
import { READ_ONLY_NAMESPACE } from './faults.ts';
import { definitions, schemaOf } from './kinds/index.ts';
import { SERVER } from './replies.ts';

/** What the cluster says about itself: its API groups, their schemas, and what the account may do. */
export function discoveryHandlers(): RequestHandler[] {
  const groupVersions = [...new Set(definitions.map(({ type }) => apiVersionOf(type)))];
  const groups = groupVersions.map((groupVersion) => {
    const [name, version] = groupVersion.split('/');
    return { name, versions: [{ groupVersion, version }], preferredVersion: { groupVersion, version } };
  });
  const paths = groupVersions.map((name) => [
    `apis/${name}`,
    { serverRelativeURL: `/openapi/v3/apis/${name}?hash=1` },
  ]);

  return [
    http.get(`${SERVER}/apis`, () => Response.json({ kind: 'APIGroupList', groups })),
    http.get(`${SERVER}/openapi/v3`, () => Response.json({ paths: Object.fromEntries(paths) })),
    ...groupVersions.flatMap(groupHandlers),
    http.post(`${SERVER}/apis/authorization.k8s.io/v1/selfsubjectaccessreviews`, async ({ request }) => {
      const asked = (await request.json()) as Json;
      const namespace = textAt(asked, '/spec/resourceAttributes/namespace');
      const resource = textAt(asked, '/spec/resourceAttributes/resource');
      // One namespace is closed, so a namespaced kind is not open across the cluster.
      const mayWrite = namespace
        ? namespace !== READ_ONLY_NAMESPACE
        : definitions.some(({ type }) => type.plural === resource && !type.namespaced);
      const isRead = ['get', 'list', 'watch'].includes(textAt(asked, '/spec/resourceAttributes/verb') ?? '');
      const status = { allowed: isRead || mayWrite };
      return Response.json({ kind: 'SelfSubjectAccessReview', status }, { status: 201 });
    }),
  ];
}

function groupHandlers(groupVersion: string): RequestHandler[] {
  const members = definitions.filter(({ type }) => apiVersionOf(type) === groupVersion);
  const resources = members.map(({ type: { plural, kind, namespaced } }) => ({
    name: plural,
    kind,
    namespaced,
  }));
  const schemas = members.map((definition) => {
    const { group, version, kind } = definition.type;
    return [kind, { ...schemaOf(definition), 'x-kubernetes-group-version-kind': [{ group, version, kind }] }];
  });
  return [
    http.get(`${SERVER}/apis/${groupVersion}`, () =>
      Response.json({ kind: 'APIResourceList', groupVersion, resources }),
    ),
    http.get(`${SERVER}/openapi/v3/apis/${groupVersion}`, () =>
      Response.json({ openapi: '3.0.0', components: { schemas: Object.fromEntries(schemas) } }),
    ),
  ];
}
