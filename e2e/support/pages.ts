import type { FrameLocator, Locator, Page } from '@playwright/test';
import type { JsonObject } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';

export type Within = Page | Locator | FrameLocator;

export const title = (within: Within, name: string) =>
  within.getByRole('heading', { level: 1, name, exact: true });

/** The value beside a label in a summary. */
export const valueOf = (within: Within, label: string) =>
  within
    .getByRole('term')
    .and(within.getByText(label, { exact: true }))
    .locator('+ dd');

export const definition = (within: Within) => within.getByRole('region', { name: 'Definition' });

export const cpuLimit = (within: Within) => within.locator('[data-field="/limits/cpu"] input');

export const withCpuLimit = (cpu: number) => (document: JsonObject) => setAt(document, '/limits/cpu', cpu);

/** Reviews and applies an edit that needs no acknowledgement, in a page or a panel. */
export async function saveHarmless(within: Within) {
  await within.getByRole('button', { name: 'Review changes' }).click();
  await within.getByRole('button', { name: 'Apply' }).click();
  await definition(within).waitFor();
}
