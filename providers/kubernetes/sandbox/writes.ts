import { randomUUID } from 'node:crypto';
import { http, type RequestHandler } from 'msw';
import { equal, isObject, omit, type Json, type JsonObject } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { idOf } from '../client/discovery.ts';
import { objectAt, textAt } from '../../kit/read.ts';
import { createAdmission } from './admission.ts';
import { hoursAgo, type Definition } from './definition.ts';
import { FAULTS, READ_ONLY_NAMESPACE } from './faults.ts';
import { collectionUrl, failure, notFound, type Params } from './replies.ts';
import { NAMESPACES } from './seed/index.ts';
import type { Storage } from './state.ts';

const VERSION = '/metadata/resourceVersion';

const isDryRun = (request: Request): boolean => new URL(request.url).searchParams.has('dryRun');

export function writeHandlers(storage: Storage, definition: Definition): RequestHandler[] {
  const { type, finalizer } = definition;
  const url = collectionUrl(definition);
  const admission = createAdmission(definition);
  let wasOvertaken = false;

  const closed = (namespace: string | undefined): Response | undefined =>
    namespace === READ_ONLY_NAMESPACE
      ? failure(
          403,
          'Forbidden',
          `${idOf(type)} is forbidden: User "fleetform" cannot write in the namespace "${namespace}"`,
        )
      : undefined;

  const outdated = (version: string | undefined, current: JsonObject): Response | undefined =>
    version !== undefined && version !== textAt(current, VERSION)
      ? failure(
          409,
          'Conflict',
          `Operation cannot be fulfilled on ${idOf(type)}: the object has been modified`,
        )
      : undefined;

  function create(sent: JsonObject, namespace: string | undefined, dryRun: boolean): Response {
    if (namespace && !NAMESPACES.includes(namespace))
      return failure(404, 'NotFound', `namespaces "${namespace}" not found`);
    const metadata = {
      ...objectAt(sent, '/metadata'),
      ...(namespace && { namespace }),
      ...(finalizer && { finalizers: [finalizer] }),
      uid: randomUUID(),
      generation: 1,
      creationTimestamp: hoursAgo(0),
    };
    const admitted = admission({ ...omit(sent, ['status']), metadata });
    if (admitted instanceof Response) return admitted;
    const name = textAt(sent, '/metadata/name');
    if (storage.find(definition, namespace, name))
      return failure(409, 'AlreadyExists', `${idOf(type)} "${name}" already exists`);
    return Response.json(dryRun ? admitted : storage.write(admitted), { status: 201 });
  }

  function update(patch: JsonObject, { namespace, name }: Params, dryRun: boolean): Response {
    let current = storage.find(definition, namespace, name);
    if (!current) return notFound(definition, name);
    if (name === FAULTS.busy && !dryRun) {
      wasOvertaken = !wasOvertaken;
      if (wasOvertaken) current = storage.put(setAt(current, '/status/lastProbeTime', hoursAgo(0)));
    }
    const admitted =
      outdated(textAt(patch, VERSION), current) ??
      admission(patched(current, omit(patch, ['status'])), current);
    if (admitted instanceof Response) return admitted;
    if (dryRun || equal(admitted, current)) return Response.json(admitted);

    const generation =
      Number(objectAt(current, '/metadata').generation) + Number(!equal(admitted.spec, current.spec));
    const managedFields = [{ manager: 'fleetform', operation: 'Update', time: hoursAgo(0) }];
    const stored = storage.write(patched(admitted, { metadata: { generation, managedFields } }));
    if (name === FAULTS.lostReply)
      return failure(504, 'Timeout', 'the request did not complete in the allotted time');
    return Response.json(stored);
  }

  function remove(options: JsonObject, { namespace, name }: Params): Response {
    const current = storage.find(definition, namespace, name);
    if (!current) return notFound(definition, name);
    const refusal = outdated(textAt(options, '/preconditions/resourceVersion'), current);
    if (refusal) return refusal;
    if (options.dryRun) return Response.json(current);
    if (finalizer)
      return Response.json(storage.write(setAt(current, '/metadata/deletionTimestamp', hoursAgo(0))));
    storage.remove(current);
    return Response.json({ kind: 'Status', status: 'Success' });
  }

  return [
    http.post<Params, JsonObject>(
      url,
      async ({ request, params: { namespace } }) =>
        closed(namespace) ?? create(await request.json(), namespace, isDryRun(request)),
    ),
    http.patch<Params, JsonObject>(`${url}/:name`, async ({ request, params }) => {
      if (request.headers.get('Content-Type') !== 'application/merge-patch+json') {
        return failure(415, 'UnsupportedMediaType', 'the body of the request was in an unknown format');
      }
      return closed(params.namespace) ?? update(await request.json(), params, isDryRun(request));
    }),
    http.delete<Params, JsonObject>(
      `${url}/:name`,
      async ({ request, params }) => closed(params.namespace) ?? remove(await request.json(), params),
    ),
  ];
}

/** Applies an RFC 7386 merge patch. */
export function patched(target: Json | undefined, patch: JsonObject): JsonObject {
  const entries = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) entries.delete(key);
    else entries.set(key, isObject(value) ? patched(entries.get(key), value) : value);
  }
  return Object.fromEntries(entries);
}
