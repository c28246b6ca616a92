import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { isObject, own, unionOfKeys, type Json, type JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { listenOnLoopback, stopServer } from '#server/testing/ports.ts';

const GROUP = 'example.com';
const API = `/apis/${GROUP}/v1`;
const TYPE = { group: GROUP, version: 'v1', kind: 'Widget' };

let served = 0;

function mergePatch(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const base = isObject(target) ? target : {};
  const keys = unionOfKeys(base, patch).filter((key) => own(patch, key) !== null);
  return Object.fromEntries(
    keys.map((key) => [
      key,
      Object.hasOwn(patch, key) ? mergePatch(own(base, key), patch[key]!) : base[key]!,
    ]),
  );
}

/**
 * A cluster that has one resource of a kind with any schema. The cluster checks nothing: it is for
 * trying the form on shapes and sizes that no real kind has.
 */
export async function serveSchema(schema: Schema, spec: JsonObject) {
  const metadata = { name: 'sample', uid: 'sample', resourceVersion: '1' };
  const cluster = {
    schema,
    object: { apiVersion: `${GROUP}/v1`, kind: TYPE.kind, metadata, spec } as JsonObject,
  };
  const table = () => ({
    apiVersion: 'meta.k8s.io/v1',
    kind: 'Table',
    metadata,
    columnDefinitions: [],
    rows: [{ cells: [], object: cluster.object }],
  });
  const version = { groupVersion: `${GROUP}/v1`, version: 'v1' };

  const app = new Hono()
    .get('/apis', (c) =>
      c.json({ groups: [{ name: GROUP, versions: [version], preferredVersion: version }] }),
    )
    .get(API, (c) => c.json({ resources: [{ name: 'widgets', kind: TYPE.kind, namespaced: false }] }))
    .get('/openapi/v3', (c) =>
      c.json({ paths: { [API.slice(1)]: { serverRelativeURL: `/openapi/v3${API}` } } }),
    )
    .get(`/openapi/v3${API}`, (c) => {
      const Widget = {
        type: 'object',
        properties: { spec: cluster.schema },
        'x-kubernetes-group-version-kind': [TYPE],
      };
      return c.json({ components: { schemas: { Widget } } });
    })
    .post('/apis/authorization.k8s.io/*', (c) => c.json({ status: { allowed: true } }, 201))
    .get(`${API}/widgets`, (c) => (c.req.query('watch') ? c.body(new ReadableStream()) : c.json(table())))
    .get(`${API}/widgets/sample`, (c) =>
      c.json(c.req.header('Accept')?.includes('Table') ? table() : cluster.object),
    )
    .patch(`${API}/widgets/sample`, async (c) => {
      const patched = mergePatch(cluster.object, await c.req.json()) as JsonObject;
      if (!c.req.query('dryRun')) cluster.object = patched;
      return c.json(patched);
    });

  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  const connection = {
    id: `test-${++served}`,
    provider: 'kubernetes',
    url,
    credentials: { token: 'schema-cluster-token' },
    kinds: [`widgets.${GROUP}`],
  };
  return {
    connection,
    editPath: `/resources/${connection.id}/widgets.${GROUP}/-/sample/edit`,
    spec: () => cluster.object.spec,
    changeElsewhere: (newer: JsonObject) => {
      cluster.object = { ...cluster.object, metadata: { ...metadata, resourceVersion: '2' }, spec: newer };
    },
    stop: () => stopServer(server),
  };
}
