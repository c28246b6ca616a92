import { expect, type Page } from '@playwright/test';

/** Toggles one option of a multi-select. */
export async function pick(page: Page, label: string, option: string) {
  const input = page.getByRole('combobox', { name: label });
  await input.fill(option);
  await page.getByRole('option', { name: new RegExp(`^${option}`) }).click();
  await input.blur();
}

/** Opens the delete dialog from a resource's page. */
export async function openDelete(page: Page) {
  await page.getByRole('button', { name: /^More/ }).click();
  await page.getByRole('menuitem', { name: /^Delete/ }).click();
  const dialog = page.getByRole('dialog', { name: /^Delete/ });
  await expect(dialog).toBeVisible();
  return dialog;
}
