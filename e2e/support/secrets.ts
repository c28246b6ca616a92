import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Gateway } from './gateway.ts';

/** Starts recording. The function it returns names each place where a text has turned up since. */
export function watchForLeaks(page: Page, gateway: Gateway) {
  const replies: Promise<string>[] = [];
  page.on('response', (response) => {
    if (response.url().includes('/api/')) replies.push(response.text().catch(() => ''));
  });
  const browserStorage = () =>
    page.evaluate(() =>
      JSON.stringify([
        Object.entries(localStorage),
        Object.entries(sessionStorage),
        document.cookie,
        history.state,
        location.href,
      ]),
    );

  return async function placesHolding(secret: string): Promise<string[]> {
    const entries = await readdir(gateway.data, { recursive: true, withFileTypes: true });
    const files = entries
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    const places = {
      replies: (await Promise.all(replies)).join(),
      log: gateway.log(),
      page: await page.content(),
      'browser storage': await browserStorage(),
      'data folder': (
        await Promise.all(files.map((file) => readFile(file, 'latin1').catch(() => '')))
      ).join(),
    };
    return Object.entries(places).flatMap(([place, content]) => (content.includes(secret) ? [place] : []));
  };
}
