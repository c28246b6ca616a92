// Plain JavaScript, since the built gateway loads it too.
const TICK_MS = 10;

/**
 * Watches this process's event loop. `take` gives the longest time without a turn since it was last called, and the most
 * processor time that one such gap took: on a busy machine, only the second is the program's own doing.
 */
export function watchStalls() {
  let longest = { stallMs: 0, busyMs: 0 };
  let [tickedAt, used] = [performance.now(), process.cpuUsage()];
  function tick() {
    const gap = performance.now() - tickedAt;
    const { user, system } = process.cpuUsage(used);
    longest.stallMs = Math.max(longest.stallMs, gap);
    longest.busyMs = Math.max(longest.busyMs, Math.min(gap, (user + system) / 1000));
    [tickedAt, used] = [performance.now(), process.cpuUsage()];
  }
  setInterval(tick, TICK_MS).unref();
  return {
    take() {
      tick();
      const taken = longest;
      longest = { stallMs: 0, busyMs: 0 };
      return taken;
    },
  };
}
