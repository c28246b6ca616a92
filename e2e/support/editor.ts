import { expect, type Locator, type Page } from '@playwright/test';
import { typeInto } from './typing.ts';

// These wait with `waitFor`: each look of an `expect` that is not met yet also describes the whole page.

/** A field's wrapper. A long form mounts only what is in view: use `goToField` for one that may be far away. */
export const field = (page: Page, pointer: string) => page.locator(`[data-field=${JSON.stringify(pointer)}]`);

export const button = (within, name: string) => within.getByRole('button', { name, exact: true });

export async function goToField(page: Page, pointer: string) {
  await page.getByRole('button', { name: 'Review changes' }).waitFor();
  await page.evaluate((hash) => (location.hash = hash), pointer);
  const focused = field(page, pointer).and(page.locator(':focus-within'));
  await focused.waitFor();
  await expect(focused).toBeInViewport();
  return field(page, pointer);
}

/** Opens the review and waits for its plan. */
export async function review(page: Page) {
  await page.getByRole('button', { name: 'Review changes' }).click();
  const dialog = page.getByRole('dialog', { name: /^Review/ });
  await dialog.getByRole('button', { name: 'Apply' }).waitFor();
  return dialog;
}

/** Waits for a dialog's plan, and acknowledges its effect if it asks. */
export async function acknowledge(dialog: Locator) {
  await dialog.getByText('The exact request').waitFor();
  const acknowledgement = dialog.getByRole('checkbox', { name: /^I understand/ });
  if (await acknowledgement.isVisible()) await acknowledgement.check();
}

/** Applies the open review, acknowledging its effect if it asks. */
export async function apply(page: Page) {
  const dialog = page.getByRole('dialog', { name: /^Review/ });
  await acknowledge(dialog);
  await dialog.getByRole('button', { name: 'Apply' }).click();
}

export async function save(page: Page) {
  const dialog = await review(page);
  await apply(page);
  await dialog.waitFor({ state: 'hidden' });
  await page.getByRole('button', { name: 'Review changes' }).waitFor({ state: 'hidden' });
}

/** Confirms the open delete dialog. */
export async function confirmDelete(page: Page, name: string) {
  const dialog = page.getByRole('dialog', { name: /^Delete/ });
  await typeInto(dialog.getByRole('textbox', { name: /to confirm/ }), name);
  await acknowledge(dialog);
  await dialog.getByRole('button', { name: /^Delete/ }).click();
  await dialog.waitFor({ state: 'hidden' });
}
