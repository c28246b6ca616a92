import { expect } from '@playwright/test';
import { addressPath } from '#core/address.ts';
import type { Resource } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';

/** The gateway as a script sees it: for finding a resource, checking a save, or playing a colleague. */
export function apiAt(url: string) {
  async function call(method: string, path: string, body?: object) {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(`${url}/api/v1/${path}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  }
  const read = (resource: Resource): Promise<Resource> => call('GET', `resources/${addressPath(resource)}`);
  const health = async () => (await call('GET', 'connections')).items.map((item) => item.health.state);
  const indexed = () => expect.poll(health).not.toContain('loading');

  return {
    call,
    read,
    indexed,
    /** The first resource of this kind and name, once the index is full and has it. */
    async find(kind: string, name: string): Promise<Resource> {
      await indexed();
      const query = new URLSearchParams({ kind, q: name });
      let found: Resource | undefined;
      const look = async () => {
        const page = await call('GET', `resources?${query}`);
        return (found = page.items.find((item: Resource) => item.name === name));
      };
      await expect.poll(look, { message: `a ${kind} named ${name}` }).toBeDefined();
      return found!;
    },
    async update(resource: Resource, edit: (document: JsonObject) => JsonObject): Promise<Resource> {
      const { document } = await read(resource);
      return call('PUT', `resources/${addressPath(resource)}`, { base: document, draft: edit(document) });
    },
    remove: (resource: Resource) => call('DELETE', `resources/${addressPath(resource)}`),
  };
}

export const detailPath = (resource: Resource) => `/resources/${addressPath(resource)}`;
export const editPath = (resource: Resource) => `${detailPath(resource)}/edit`;
export const createPath = ({ connection, kind, parent }: Resource) =>
  `/new/${addressPath({ connection, kind, parent })}`;
