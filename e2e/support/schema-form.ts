import type { Schema } from '#core/schema/types.ts';
import { expect, test as base } from './fixtures.ts';
import { serveSchema } from './schema-cluster.ts';

type Served = Awaited<ReturnType<typeof serveSchema>>;

/** `open` brings up the editor on a resource with any schema. */
export const test = base.extend<{ open: (...form: Parameters<typeof serveSchema>) => Promise<Served> }>({
  baseURL: undefined,
  open: async ({ page }, use) => {
    let served: Served | undefined;
    await use(async (...form) => {
      served = await serveSchema(...form);
      await page.goto(served.editUrl);
      await expect(page.getByRole('button', { name: 'Review changes' })).toBeVisible();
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
