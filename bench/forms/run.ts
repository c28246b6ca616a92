// The shipped editor against react-jsonschema-form and JSON Forms. docs/performance.md gives the method.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { findChromium, QUIET_FLAGS } from '../../scripts/chromium.ts';
import { measure } from './measure.ts';
import { report, type Results } from './report.ts';
import { PEERS, serveEditor, servePeer, type Served } from './targets.ts';
import { workloads } from './workloads.ts';

const option = (fallback: string) => ({ type: 'string', default: fallback }) as const;
const { values: options } = parseArgs({
  options: {
    forms: option(Object.keys(workloads).join()),
    peers: option(Object.keys(PEERS).join()),
    rounds: { type: 'string' },
    keys: option('10'),
    throttle: option('4'),
  },
});
const [keys, throttle] = [Number(options.keys), Number(options.throttle)];
const roundsOf = (form: string): number => Number(options.rounds ?? workloads[form]!.rounds);

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: [...QUIET_FLAGS, '--disable-gpu'],
});
const served: (Served & { form: string })[] = [];
try {
  for (const form of options.forms.split(',')) {
    served.push({ form, ...(await serveEditor(form)) });
    for (const peer of options.peers.split(',').filter(Boolean))
      served.push({ form, ...(await servePeer(peer, form)) });
  }
  // A browser's first page is slow, whatever it is.
  await measure(browser, served[0]!.target, 0, throttle);

  const results: Results = {};
  const rounds = Math.max(...served.map(({ form }) => roundsOf(form)));
  for (let round = 0; round < rounds; round++) {
    const due = served.filter(({ form }) => round < roundsOf(form));
    const start = round % due.length;
    for (const { form, target } of [...due.slice(start), ...due.slice(0, start)]) {
      console.error(`Round ${round + 1} of ${rounds}: ${form}, ${target.name}`);
      ((results[form] ??= {})[target.name] ??= []).push(await measure(browser, target, keys, throttle));
    }
  }
  console.log(
    `Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0]?.model}, throttled ${throttle} times.\n`,
  );
  console.log(report(results));
} finally {
  await browser.close();
  for (const { stop } of served) await stop();
}
