import { expect, type Locator } from '@playwright/test';

// Keys are sent to the page and not to the element, so they land wherever the click really left the focus.

async function clickAndSelectAll(input: Locator) {
  await input.click();
  await expect(input).toBeFocused();
  const { keyboard } = input.page();
  await keyboard.press('ControlOrMeta+A');
  return keyboard;
}

/** Clicks an input and types over what it holds, key by key. Empty text erases it. */
export async function typeInto(input: Locator, text: string) {
  const keyboard = await clickAndSelectAll(input);
  await (text === '' ? keyboard.press('Delete') : keyboard.type(text));
}

/** The same in one piece, for text that nobody would type: a file, a token, several lines. */
export async function pasteInto(input: Locator, text: string) {
  const keyboard = await clickAndSelectAll(input);
  await keyboard.insertText(text);
}

/** Types into a date or a time from its first part on, in American order: `01312001`, `0830PM`. */
export async function typeParts(input: Locator, keys: string) {
  const position = await input.evaluate((element) => ({
    x: parseFloat(getComputedStyle(element).paddingLeft) + 5,
    y: element.clientHeight / 2,
  }));
  await input.click({ position });
  await input.page().keyboard.type(keys);
}
