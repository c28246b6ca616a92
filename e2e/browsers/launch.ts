import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect } from '@playwright/test';
import { Capabilities, WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { onPath } from '../../scripts/chromium.ts';

export interface Browser {
  name: 'firefox' | 'webkit';
  driver: WebDriver;
  /** Uncaught errors and breaches of a security policy. WebKit's driver reports none: there a `Locator` collects them. */
  faults: string[];
  stop(): Promise<void>;
}

export const WINDOW = { width: 1440, height: 1000 };

/** Keeps Firefox from calling its maker, beyond what geckodriver switches off by itself. */
const QUIET_FIREFOX = {
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.update.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  // For whatever a later version adds: no name but localhost resolves.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
};
const REJECT_THIRD_PARTY_COOKIES = 1;

function program(name: string): string {
  const path = onPath(name);
  if (!path) throw new Error(`${name} is not on the PATH. CONTRIBUTING.md says where to get it.`);
  return path;
}

/** The programs behind one browser. They get a home folder of their own, and are stopped together. */
async function processes() {
  const home = await mkdtemp(join(tmpdir(), 'fleetform-browser-'));
  const running: { child: ChildProcess; exited: Promise<unknown> }[] = [];
  return {
    home,
    start: (name: string, flags: string[], env = {}) => {
      const child = spawn(program(name), flags, {
        env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: 'C.UTF-8', ...env },
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      running.unshift({ child, exited: once(child, 'exit') });
      return child;
    },
    async stop() {
      for (const { child, exited } of running) {
        child.kill();
        await exited;
      }
      await rm(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

type Processes = Awaited<ReturnType<typeof processes>>;

/** Given a running driver's address, Selenium neither downloads anything nor reports its use. */
async function connect(port: number, capabilities: object): Promise<WebDriver> {
  const url = `http://127.0.0.1:${port}`;
  await expect(() => fetch(`${url}/status`)).toPass({ timeout: 30_000, intervals: [50] });
  const driver = WebDriver.createSession(new Executor(new HttpClient(url)), new Capabilities(capabilities));
  await driver.manage().window().setRect(WINDOW);
  return driver;
}

async function firefox({ start }: Processes, faults: string[]): Promise<WebDriver> {
  const port = await findFreePort('127.0.0.1');
  // Without this variable, a release build ignores services.settings.server.
  start('geckodriver', [`--port=${port}`, '--websocket-port=0'], { MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' });
  const driver = await connect(port, {
    webSocketUrl: true,
    'moz:firefoxOptions': {
      binary: program('firefox-esr'),
      args: ['--headless'],
      prefs: {
        ...QUIET_FIREFOX,
        'ui.prefersReducedMotion': 1,
        'network.cookie.cookieBehavior': REJECT_THIRD_PARTY_COOKIES,
      },
    },
  });
  await driver.script().addJavaScriptErrorHandler(({ text }) => faults.push(text));
  return driver;
}

async function webkit({ home, start }: Processes): Promise<WebDriver> {
  // This is where WebKit reads `prefers-reduced-motion`.
  await mkdir(join(home, '.config/gtk-3.0'), { recursive: true });
  await writeFile(join(home, '.config/gtk-3.0/settings.ini'), '[Settings]\ngtk-enable-animations=0\n');
  const { width, height } = WINDOW;
  const screen = start('Xvfb', [
    '-displayfd',
    '1',
    '-nolisten',
    'tcp',
    '-screen',
    '0',
    `${width}x${height}x24`,
  ]);
  const [display] = await once(createInterface(screen.stdout), 'line');
  const port = await findFreePort('127.0.0.1');
  start('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
    DISPLAY: `:${display}`,
    // There is no graphics card, and imitating one is slow.
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1',
  });
  return connect(port, {
    'webkitgtk:browserOptions': {
      binary: '/usr/lib/x86_64-linux-gnu/webkit2gtk-4.1/MiniBrowser',
      args: ['--automation', '--cookies-policy=no-third-party', '--enable-itp'],
    },
  });
}

/** Starts the system's Firefox or WebKit, with third-party cookies blocked. */
export async function launch(name: Browser['name']): Promise<Browser> {
  const started = await processes();
  const faults: string[] = [];
  try {
    const driver = await { firefox, webkit }[name](started, faults);
    return {
      driver,
      faults,
      name,
      stop: () => driver.quit().finally(() => started.stop()),
    };
  } catch (error) {
    await started.stop();
    throw error;
  }
}
