// 20 editors make 1,000 saves against failing providers, while the gateway is killed. Usage: soak.ts [seed]
import { soak } from '../conformance/soak/soak.ts';
import { withLongestStall } from './measure.ts';

const seed = Number(process.argv[2] ?? 1);
if (!Number.isInteger(seed)) throw new Error(`The seed must be a whole number, not "${process.argv[2]}".`);

const options = { seed, editors: 20, saves: 1000, kills: 5 };
const report = await withLongestStall(() => soak(options));
console.log(JSON.stringify({ ...options, ...report }, null, 2));
process.exitCode = Object.values(report.violations).some((found) => found.length > 0) ? 1 : 0;
