import { execSync } from 'node:child_process';
import { findChromium, onPath } from './chromium.ts';

function run(command: string): void {
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

if (!findChromium()) {
  if (process.getuid?.() === 0 && onPath('apt-get')) {
    console.log("No Chromium or Chrome found: installing Debian's.");
    run('apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell');
  } else {
    console.log("No Chromium or Chrome found: installing Playwright's Chromium.");
    run('npx playwright install chromium');
  }
}

const browser = findChromium();
if (!browser)
  throw new Error('No browser could be installed. Set CHROMIUM to the path of Chromium or Chrome.');
console.log(`Browser tests use ${browser}`);
