import { gzipSync } from 'node:zlib';
import type { Browser, CDPSession, Page, Response } from '@playwright/test';

/** Longer than any target's debounce, so that deferred work is charged to its keystroke. */
const PAUSE_MS = 600;
const BUFFERED_TASKS = 200;

/** A page to measure. Its inputs are given as CSS selectors. */
export interface Target {
  name: string;
  url: string;
  first: string;
  typed: string;
  last: string;
  key: string;
  /** The fragment that leads to the last field, in a form that may not have mounted it. */
  linkToLast?: string;
}

export interface Keystroke {
  paintMs: number;
  scriptMs: number;
}

export interface Run {
  gzippedBytes: number;
  usableMs: number;
  jumpMs: number;
  /** The longest task on the main thread, before the first keystroke and from it on. 0 if none took 50 ms. */
  stallMs: { loading: number; typing: number };
  keys: Keystroke[];
}

// Text, not a function: the TypeScript loader adds helpers to functions, which a page lacks.
const probe = (first: string): string => `
  const painted = (done) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now());
    port2.postMessage(0);
  });
  // A condition is found true inside a frame, so the timer runs once that frame is painted.
  const when = (holds) => new Promise((done) => {
    const poll = () => (holds() ? setTimeout(() => done(performance.now())) : requestAnimationFrame(poll));
    requestAnimationFrame(poll);
  });
  window.probe = { when, usable: when(() => document.querySelector(${JSON.stringify(first)})) };
  let pressed;
  addEventListener('keydown', (event) => (pressed = event.timeStamp), true);
  addEventListener('input', () => (probe.keyToPaint = new Promise(painted).then((now) => now - pressed)), true);
`;

const jump = ({ last, linkToLast }: Target): string => `(async () => {
  const [last, link, start] = [${JSON.stringify(last)}, ${JSON.stringify(linkToLast)}, performance.now()];
  if (link) location.hash = link;
  else document.querySelector(last).focus();
  return (await probe.when(() => document.activeElement.matches(last))) - start;
})()`;

/** Read from the browser's buffer afterwards, so that no observer runs among the keystrokes. */
const stalls = (typingFrom: number): string => `(() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: 'longtask', buffered: true });
  const tasks = observer.takeRecords();
  observer.disconnect();
  if (tasks.length >= ${BUFFERED_TASKS}) throw new Error('The buffer of long tasks is full. Type fewer keys.');
  const longest = (when) => Math.max(0, ...tasks.filter(when).map(({ duration }) => duration));
  return {
    loading: longest(({ startTime }) => startTime < ${typingFrom}),
    typing: longest(({ startTime }) => startTime >= ${typingFrom}),
  };
})()`;

/** Waits until the main thread has been mostly idle for 100 ms, and gives the script time so far. */
async function scriptTimeWhenIdle(page: Page, cdp: CDPSession): Promise<number> {
  async function read(): Promise<Record<string, number>> {
    const { metrics } = await cdp.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value * 1000]));
  }
  for (let before = await read(); ;) {
    await page.waitForTimeout(100);
    const after = await read();
    if (after.TaskDuration! - before.TaskDuration! < 30) return after.ScriptDuration!;
    before = after;
  }
}

/** One cold load, single keystrokes into one input, then a jump to the last. The first keystroke is left out. */
export async function measure(
  browser: Browser,
  target: Target,
  keys: number,
  throttle: number,
): Promise<Run> {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 } });
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(300_000);
    const scripts: Response[] = [];
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response));
    const cdp = await context.newCDPSession(page);
    await cdp.send('Performance.enable');
    await cdp.send('Emulation.setCPUThrottlingRate', { rate: throttle });
    await page.addInitScript(probe(target.first));

    await page.goto(target.url, { waitUntil: 'commit' });
    const usableMs = await page.evaluate<number>('probe.usable');
    const early = await page.evaluate<string[]>(
      `performance.getEntriesByType('resource').filter((entry) => entry.startTime < ${usableMs}).map(({ name }) => name)`,
    );
    // What loads after the form is usable, such as CEL, is in place before the first keystroke.
    await page.waitForLoadState('networkidle');
    await page.waitForTimeout(2 * PAUSE_MS);
    await scriptTimeWhenIdle(page, cdp);

    const input = (await page.locator(target.typed).first().elementHandle())!;
    await input.focus();
    await page.keyboard.press('End');
    const initial = await input.inputValue();
    const strokes: Keystroke[] = [];
    const typingFrom = await page.evaluate<number>('performance.now()');
    let before = await scriptTimeWhenIdle(page, cdp);
    while (strokes.length <= keys) {
      await page.keyboard.press(target.key);
      const paintMs = await page.evaluate<number>('probe.keyToPaint');
      await page.waitForTimeout(PAUSE_MS);
      const after = await scriptTimeWhenIdle(page, cdp);
      strokes.push({ paintMs, scriptMs: after - before });
      before = after;
    }
    if ((await input.inputValue()) !== initial + target.key.repeat(keys + 1))
      throw new Error('Keystrokes were lost.');

    const stallMs = await page.evaluate<Run['stallMs']>(stalls(typingFrom));
    const jumpMs = await page.evaluate<number>(jump(target));
    const bodies = await Promise.all(
      scripts.filter((script) => early.includes(script.url())).map((script) => script.body()),
    );
    const gzippedBytes = bodies.reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0);
    return { gzippedBytes, usableMs, jumpMs, stallMs, keys: strokes.slice(1) };
  } finally {
    await context.close();
  }
}
