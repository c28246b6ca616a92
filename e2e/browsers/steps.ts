import { PRODUCTION } from '#providers/cloudfleet/sandbox/seed.ts';
import type { Locator } from './locator.ts';

export const GENERAL = { connection: 'cloudfleet', kind: 'fleet', parent: PRODUCTION, id: 'general' };

export const button = (within: Locator, name: string | RegExp) => within.role('button', name);
export const cpuLimit = (within: Locator) => within.role('textbox', /^CPU limit/);

/** Opens the review and waits for its plan. */
export async function review(within: Locator) {
  await button(within, 'Review changes').click();
  const dialog = within.role('dialog', /^Review/);
  await dialog.expectText('The exact request');
  return dialog;
}

export async function apply(within: Locator) {
  await button(within.role('dialog'), 'Apply').click();
  await within.role('region', 'Definition').element();
}

/** From the open review. Ends on the change's page. */
export async function propose(within: Locator, title: string) {
  const dialog = within.role('dialog');
  await button(dialog, 'Propose').click();
  const input = dialog.role('textbox', 'Title');
  // Safari's Enter that only ends a composition. If it proposed, the change would not get this title.
  await input.expect(
    (element) =>
      element.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', keyCode: 229, bubbles: true })),
    true,
  );
  await input.type(title);
  await button(dialog, 'Propose').click();
  await within.role('heading', title).element();
}
