// Loaded into a gateway under measurement. Each SIGUSR2 prints the longest stall and the heap's growth since the last.
import { monitorEventLoopDelay } from 'node:perf_hooks';

const delay = monitorEventLoopDelay({ resolution: 5 });
delay.enable();
let [base, peak] = [0, 0];
setInterval(() => (peak = Math.max(peak, process.memoryUsage().heapUsed)), 10).unref();

process.on('SIGUSR2', () => {
  const reading = { stallMs: delay.max / 1e6, megabytes: (peak - base) / 1e6 };
  globalThis.gc();
  base = peak = process.memoryUsage().heapUsed;
  // After the collection, which is a stall of the probe's own.
  setTimeout(() => {
    delay.reset();
    console.log(`probe ${JSON.stringify(reading)}`);
  }, 50);
});
