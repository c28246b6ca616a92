import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { idOf } from '../client/discovery.ts';
import type { Definition } from './definition.ts';

export const SERVER = 'https://kubernetes.sandbox.invalid';

export function status(code: number, reason: string, message: string, details?: JsonObject): JsonObject {
  return {
    kind: 'Status',
    apiVersion: 'v1',
    status: 'Failure',
    code,
    reason,
    message,
    ...(details && { details }),
  };
}

export function failure(...parts: Parameters<typeof status>): Response {
  return Response.json(status(...parts), { status: parts[0] });
}

export const notFound = ({ type }: Definition, name: string | undefined): Response =>
  failure(404, 'NotFound', `${idOf(type)} "${name}" not found`);

export const wantsTable = (request: Request): boolean =>
  request.headers.get('Accept')?.includes('as=Table') ?? false;

/** As on a real server, a missing cell is null and an object is JSON text. */
export function table({ columns }: Definition, objects: JsonObject[], metadata: JsonObject = {}): JsonObject {
  const asCell = (value: Json | undefined): Json =>
    isObject(value) ? JSON.stringify(value) : (value ?? null);
  return {
    kind: 'Table',
    apiVersion: 'meta.k8s.io/v1',
    metadata,
    columnDefinitions: columns.map(({ name, priority = 0 }) => ({ name, priority, type: 'string' })),
    rows: objects.map((object) => ({ cells: columns.map((column) => asCell(column.cell(object))), object })),
  };
}

/** The URL of a kind's collection, as a pattern with `:namespace` where it has one. */
export function collectionUrl({ type }: Definition, namespaced = type.namespaced): string {
  return `${SERVER}/apis/${type.group}/${type.version}/${namespaced ? 'namespaces/:namespace/' : ''}${type.plural}`;
}

export type Params = { namespace?: string; name?: string };
