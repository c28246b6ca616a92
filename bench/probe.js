// Loaded into a gateway under measurement. Each SIGUSR2 prints what it has used since the last, and its longest stall.
import { watchStalls } from './stalls.js';

const stalls = watchStalls();
let [base, peak] = [0, 0];
let used = process.cpuUsage();
// Only a gateway started with --expose-gc has its heap followed.
if (globalThis.gc) setInterval(() => (peak = Math.max(peak, process.memoryUsage().heapUsed)), 10).unref();

process.on('SIGUSR2', () => {
  const { user, system } = process.cpuUsage(used);
  const reading = {
    ...stalls.take(),
    processorMs: (user + system) / 1000,
    megabytes: (peak - base) / 1e6,
    peakResidentMegabytes: (process.resourceUsage().maxRSS * 1024) / 1e6,
  };
  globalThis.gc?.();
  base = peak = process.memoryUsage().heapUsed;
  // After the collection, which is a stall of the probe's own.
  setTimeout(() => {
    stalls.take();
    used = process.cpuUsage();
    console.log(`probe ${JSON.stringify(reading)}`);
  }, 20);
});
