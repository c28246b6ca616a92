import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { listAt, textAt } from '../../kit/read.ts';
import type { Api } from './api.ts';

/** Asks for the CRD's printer columns, which an account that may not read the CRD gets in no other way. */
export const AS_TABLE = 'application/json;as=Table;v=v1;g=meta.k8s.io,application/json';
export const WITH_OBJECTS = { includeObject: 'Object' };

export interface Row {
  object: JsonObject;
  columns: Json[];
  cells: Json[];
}

export interface Listing {
  rows: Row[];
  columns: Json[];
  resourceVersion: string | undefined;
}

/** The rows of a table, or of the plain list or object that a proxy may send in its place. */
export function rowsOf(reply: JsonObject, knownColumns: Json[] = []): Row[] {
  if (reply.apiVersion !== 'meta.k8s.io/v1') {
    const objects = textAt(reply, '/metadata/name') ? [reply] : listAt(reply, '/items').filter(isObject);
    return objects.map((object) => ({ object, columns: [], cells: [] }));
  }
  // A watch names the columns only in its first event.
  const stated = listAt(reply, '/columnDefinitions');
  const columns = stated.length > 0 ? stated : knownColumns;
  return listAt(reply, '/rows')
    .filter(isObject)
    .flatMap((row) =>
      isObject(row.object) ? { object: row.object, columns, cells: listAt(row, '/cells') } : [],
    );
}

export async function listRows(api: Api, path: string[]): Promise<Listing> {
  const pages = await api.pages(path, WITH_OBJECTS, AS_TABLE);
  const columns = listAt(pages[0], '/columnDefinitions');
  return {
    rows: pages.flatMap((page) => rowsOf(page, columns)),
    columns,
    resourceVersion: textAt(pages[0], '/metadata/resourceVersion'),
  };
}
