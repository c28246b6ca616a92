import type { Schema } from '#core/schema/types.ts';
import { test as base } from './fixtures.ts';
import { serveSchema } from './schema-cluster.ts';

type Served = Awaited<ReturnType<typeof serveSchema>>;

/** `open` brings up the editor on a resource with any schema. */
export const test = base.extend<{ open: (...form: Parameters<typeof serveSchema>) => Promise<Served> }>({
  baseURL: undefined,
  open: async ({ page, gateways }, use) => {
    let served: Served | undefined;
    await use(async (...form) => {
      served = await serveSchema(...form);
      const gateway = await gateways.connectedTo([served.connection]);
      await page.goto(gateway.url + served.editPath);
      await page.getByRole('button', { name: 'Review changes' }).waitFor();
      return served;
    });
    await served?.stop();
  },
});

export const text: Schema = { type: 'string' };

export const object = (properties: Record<string, Schema>, more: Schema = {}): Schema => ({
  type: 'object',
  properties,
  ...more,
});
