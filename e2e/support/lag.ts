import type { Page } from '@playwright/test';

/**
 * Holds back the page's timers, frames and React's scheduled work, as a busy machine does, while keys and clicks
 * still arrive at once. A race that is lost one run in fifty is then lost every time.
 */
export async function addLag(page: Page, milliseconds: number) {
  await page.addInitScript((lag) => {
    const later = window.setTimeout.bind(window);
    const post = Reflect.get(MessagePort.prototype, 'postMessage');
    Object.assign(window, {
      setTimeout: (run: TimerHandler, delay = 0, ...rest: unknown[]) => later(run, delay + lag, ...rest),
      requestAnimationFrame: (run: FrameRequestCallback) => later(() => run(performance.now()), lag / 3),
      cancelAnimationFrame: window.clearTimeout.bind(window),
    });
    MessagePort.prototype.postMessage = function (message) {
      later(() => post.call(this, message), lag / 10);
    };
  }, milliseconds);
  const network = await page.context().newCDPSession(page);
  await network.send('Network.enable');
  await network.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: milliseconds,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
}
