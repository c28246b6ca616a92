import type { Locator, Page } from '@playwright/test';
import type { Resource } from '#core/api/resources.ts';
import type { Json } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { acknowledge, confirmDelete, goToField } from './editor.ts';
import { typeInto } from './typing.ts';

export { pasteInto, typeInto, typeParts } from './typing.ts';

/** A resource's document with these values set, by pointer. Undefined removes one. */
export const edited = ({ document }: Resource, values: Record<string, Json | undefined>) =>
  Object.entries(values).reduce((result, [pointer, value]) => setAt(result, pointer, value), document);

export const typeAt = async (page: Page, pointer: string, text: string) =>
  typeInto((await goToField(page, pointer)).locator('input, [role=textbox]').first(), text);

export const press = async (page: Page, pointer: string, name: string) =>
  (await goToField(page, pointer)).getByRole('button', { name, exact: true }).click();

export const choose = async (page: Page, pointer: string, name: string) =>
  (await goToField(page, pointer)).getByRole('radio', { name, exact: true }).check();

/** Chooses a side of an either/or pair. */
export const chooseSide = (within: Page | Locator, choice: string, side: string) =>
  within
    .getByRole('radiogroup', { name: choice, exact: true })
    .getByRole('radio', { name: side, exact: true })
    .check();

/** Searches a select, and toggles an option. */
export async function toggleOption(input: Locator, search: string, option: string | RegExp = search) {
  await typeInto(input, search);
  await input.page().getByRole('option', { name: option }).first().click();
  await input.blur();
}

export const pick = async (page: Page, pointer: string, search: string, option?: string | RegExp) =>
  toggleOption((await goToField(page, pointer)).getByRole('combobox'), search, option);

/** Opens the delete dialog from a resource's page. */
export async function openDelete(page: Page) {
  await page.getByRole('button', { name: /^More for/ }).click();
  await page.getByRole('menuitem', { name: /^Delete/ }).click();
  const dialog = page.getByRole('dialog', { name: /^Delete/ });
  await dialog.getByText('The exact request').waitFor();
  return dialog;
}

export async function remove(page: Page, name: string) {
  await openDelete(page);
  await confirmDelete(page, name);
}

export async function openAction(page: Page, title: string) {
  await page.getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: title }).click();
  return page.getByRole('dialog', { name: title });
}

/** Runs the action whose plan is shown, acknowledging its effect if it asks. */
export async function confirmAction(dialog: Locator, title: string) {
  await acknowledge(dialog);
  await dialog.getByRole('button', { name: title }).click();
  await dialog.waitFor({ state: 'hidden' });
}

/** The provider request that an open dialog shows. */
export async function shownRequest(dialog: Locator) {
  await dialog.getByText('The exact request').click();
  const [line = '', body] = (await dialog.getByText(/^(POST|PUT|PATCH|DELETE) http/).innerText()).split(
    '\n\n',
  );
  const [method, url = ''] = line.split(' ');
  const { pathname, searchParams } = new URL(url);
  return { method, path: pathname, query: Object.fromEntries(searchParams), body: body && JSON.parse(body) };
}
