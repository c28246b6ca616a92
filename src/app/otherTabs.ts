import { isRefusal, type Access } from '#src/api/access.ts';

/** How often a tab without access asks again, in milliseconds. */
const REFUSED_INTERVAL = 5000;

/** Tabs share one cookie. The first to find that it has changed tells the others, which then ask for themselves. */
export function followOtherTabs(access: Access, gatewayUrl: string): void {
  const channel = new BroadcastChannel(`fleetform:access ${gatewayUrl}`);
  let told: string | undefined;
  access.subscribe(() => {
    const { session, failure } = access.state();
    const news = isRefusal(failure) ? 'refused' : session?.caller;
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target
    if (news !== told) channel.postMessage('changed');
    told = news;
  });
  channel.addEventListener('message', () => void access.check());

  // A tab that was frozen, or kept for the Back button, has heard nothing.
  document.addEventListener('visibilitychange', () => document.hidden || void access.check());
  setInterval(() => !document.hidden && access.state().failure && void access.check(), REFUSED_INTERVAL);
}
