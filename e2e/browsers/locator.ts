import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from '@playwright/test';
import { Key, type WebDriver, type WebElement } from 'selenium-webdriver';
import { aim, search, watchForFaults, type Step } from './in-page.ts';
import type { Browser } from './launch.ts';

const TESTING_LIBRARY = readFileSync(
  createRequire(import.meta.url).resolve('@testing-library/dom/dist/@testing-library/dom.umd.min.js'),
  'utf8',
);
const ORIGIN = { x: 0, y: 0 };
const PATIENCE = { timeout: 60_000, intervals: [50, 100, 250] };

/** Finds by role and name, in the current frame and through a panel's shadow root. Every method waits. */
export class Locator {
  readonly #browser: Browser;
  readonly #driver: WebDriver;
  readonly #steps: Step[];
  readonly #frame?: WebElement;

  constructor(browser: Browser, steps: Step[] = [], frame?: WebElement) {
    this.#browser = browser;
    this.#driver = browser.driver;
    this.#steps = steps;
    this.#frame = frame;
  }

  role(role: string, name?: string | RegExp): Locator {
    const step = name instanceof RegExp ? { role, pattern: name.source } : { role, name };
    return new Locator(this.#browser, [...this.#steps, step], this.#frame);
  }

  css(css: string): Locator {
    return new Locator(this.#browser, [...this.#steps, { css }], this.#frame);
  }

  async #all(): Promise<WebElement[]> {
    const result = await this.#driver.executeScript(search, this.#steps);
    if (result) {
      this.#browser.faults.push(...result.faults);
      return result.found;
    }
    if (this.#browser.name === 'webkit') await this.#driver.executeScript(watchForFaults);
    await this.#driver.executeScript(
      `const module = {}, exports = (window.testingLibrary = { RegExp });\n${TESTING_LIBRARY}`,
    );
    return this.#all();
  }

  /** Waits until there is exactly one such element, and `check` passes on it. */
  async #until<T>(check: (element: WebElement) => Promise<T>): Promise<T> {
    let result: T;
    await expect(async () => {
      const found = await this.#all();
      expect(found.length, `elements at ${JSON.stringify(this.#steps)}`).toBe(1);
      result = await check(found[0]);
    }).toPass(PATIENCE);
    return result!;
  }

  element(): Promise<WebElement> {
    return this.#until(async (element) => element);
  }

  /** Waits until `read`, run in the page on the element, gives `expected`. */
  async expect(read: (element) => unknown, expected: unknown): Promise<void> {
    await this.#until(async (element) =>
      expect(await this.#driver.executeScript(read, element), JSON.stringify(this.#steps)).toEqual(expected),
    );
  }

  expectText(text: string | RegExp): Promise<void> {
    const matcher = typeof text === 'string' ? expect.stringContaining(text) : expect.stringMatching(text);
    return this.expect((element) => element.textContent, matcher);
  }

  expectFocused(): Promise<void> {
    return this.expect((element) => element.getRootNode().activeElement === element, true);
  }

  async expectGone(): Promise<void> {
    await expect.poll(() => this.#all(), { message: JSON.stringify(this.#steps), ...PATIENCE }).toEqual([]);
  }

  /** Gives the page in this iframe. The driver looks nowhere else until it is switched back. */
  async enterFrame(): Promise<Locator> {
    const frame = await this.element();
    await this.#showFrame(frame);
    return new Locator(this.#browser, [], frame);
  }

  /** Scrolls to a frame, since WebKit draws none that is out of sight. Gives its corner, as the pointer counts. */
  async #showFrame(frame: WebElement): Promise<{ x: number; y: number }> {
    await this.#driver.switchTo().defaultContent();
    const corner = await this.#driver.executeScript((element) => {
      element.scrollIntoView({ block: 'nearest' });
      const { x, y } = element.getBoundingClientRect();
      return { x: Math.round(x), y: Math.round(y) };
    }, frame);
    await this.#driver.switchTo().frame(frame);
    return this.#browser.name === 'webkit' ? corner : ORIGIN;
  }

  /** With the pointer: WebKit's own command to click an element refuses inputs in a shadow root. */
  async click(): Promise<void> {
    await this.#until(async (element) => {
      const middle = await this.#driver.executeScript(aim, element);
      if (typeof middle === 'string') throw new Error(`${JSON.stringify(this.#steps)}: ${middle}`);
      const corner = this.#frame ? await this.#showFrame(this.#frame) : ORIGIN;
      await this.#driver
        .actions()
        .move({ x: corner.x + middle.x, y: corner.y + middle.y, duration: 0 })
        .press()
        .release()
        .perform();
      if (await this.#driver.executeScript(() => window.missed))
        throw new Error(`${JSON.stringify(this.#steps)}: it is covered`);
    });
  }

  /** Clicks, and types over what is there. The keys go wherever the click really left the focus. */
  async type(text: string): Promise<void> {
    await this.click();
    await this.expectFocused();
    await this.#driver
      .actions()
      .keyDown(Key.CONTROL)
      .sendKeys('a')
      .keyUp(Key.CONTROL)
      .sendKeys(text)
      .perform();
  }
}
