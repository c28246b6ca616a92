import { http, type RequestHandler } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { textAt } from '../../kit/read.ts';
import type { Definition } from './definition.ts';
import { definitions } from './kinds/index.ts';
import { machineDeployments, machinesOf } from './kinds/machine-deployment.ts';
import { collectionUrl, notFound, SERVER, status, table, wantsTable, type Params } from './replies.ts';
import { NAMESPACES } from './seed/index.ts';
import { uidOf, type Storage } from './state.ts';

const WATCH_TICK_MS = 250;
const machines = { ...machineDeployments, type: { ...machineDeployments.type, plural: 'machines' } };

export function readHandlers(storage: Storage): RequestHandler[] {
  return [
    http.get(`${SERVER}/api/v1/namespaces`, () =>
      Response.json({ items: NAMESPACES.map((name) => ({ metadata: { name } })) }),
    ),
    // Every node of the sandbox has a pool, so the adapter's label selector leaves none out.
    http.get(`${SERVER}/api/v1/nodes`, ({ request }) => {
      const { nodes, revision } = storage.state;
      if (new URL(request.url).searchParams.has('watch'))
        return watch(storage, request, () => storage.state.nodes);
      return Response.json({ metadata: { resourceVersion: String(revision) }, items: nodes });
    }),
    http.get<Params>(collectionUrl(machines), ({ params }) =>
      Response.json({ items: storage.list(machineDeployments, params.namespace).flatMap(machinesOf) }),
    ),
    ...definitions.flatMap((definition) => [
      ...[...new Set([collectionUrl(definition), collectionUrl(definition, false)])].map((url) =>
        http.get<Params>(url, ({ request, params }) =>
          collection(storage, definition, request, params.namespace),
        ),
      ),
      http.get<Params>(`${collectionUrl(definition)}/:name`, ({ request, params: { namespace, name } }) => {
        const object = storage.find(definition, namespace, name);
        if (!object) return notFound(definition, name);
        return Response.json(wantsTable(request) ? table(definition, [object]) : object);
      }),
    ]),
  ];
}

function collection(
  storage: Storage,
  definition: Definition,
  request: Request,
  namespace?: string,
): Response {
  const query = new URL(request.url).searchParams;
  if (query.has('watch')) {
    const shown = (object: JsonObject): JsonObject =>
      wantsTable(request) ? table(definition, [object]) : object;
    return watch(storage, request, () => storage.list(definition, namespace), shown);
  }
  const objects = storage.list(definition, namespace);
  const start = Number(query.get('continue'));
  const end = start + Number(query.get('limit') ?? Infinity);
  const metadata = {
    resourceVersion: String(storage.state.revision),
    continue: end < objects.length ? String(end) : '',
  };
  const items = objects.slice(start, end);
  return Response.json(wantsTable(request) ? table(definition, items, metadata) : { metadata, items });
}

/** The sandbox keeps no past versions, so a watch from any but the present one has expired, as it has after a reset. */
function watch(
  storage: Storage,
  request: Request,
  list: () => JsonObject[],
  shown = (object: JsonObject): JsonObject => object,
): Response {
  const { state } = storage;
  let known = list();
  const isExpired = new URL(request.url).searchParams.get('resourceVersion') !== String(state.revision);
  const idOf = (object: JsonObject): unknown => uidOf(object) || textAt(object, '/metadata/name');
  const lacks = (objects: JsonObject[], object: JsonObject): boolean =>
    !objects.map(idOf).includes(idOf(object));
  let timer: NodeJS.Timeout | undefined;

  const events = new ReadableStream<Uint8Array>({
    start(stream) {
      const send = (type: string, object: JsonObject): void =>
        stream.enqueue(new TextEncoder().encode(`${JSON.stringify({ type, object })}\n`));
      const tick = (): void => {
        if (isExpired || storage.state !== state) {
          send('ERROR', status(410, 'Expired', 'too old resource version'));
          clearInterval(timer);
          stream.close();
          return;
        }
        const now = list();
        if (now === known) return;
        for (const object of now.filter((current) => !known.includes(current))) {
          send(lacks(known, object) ? 'ADDED' : 'MODIFIED', shown(object));
        }
        for (const object of known.filter((earlier) => lacks(now, earlier))) send('DELETED', shown(object));
        known = now;
      };
      timer = setInterval(tick, WATCH_TICK_MS).unref();
      request.signal.addEventListener('abort', () => clearInterval(timer));
    },
    cancel: () => clearInterval(timer),
  });
  return new Response(events, { headers: { 'Content-Type': 'application/json' } });
}
