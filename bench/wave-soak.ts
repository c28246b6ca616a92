// Two replicas apply 200 items in waves against failing providers, while they are killed. Usage: wave-soak.ts [seed]
import { soakWaves } from '../conformance/soak/waves.ts';
import { withLongestStall } from './measure.ts';

const seed = Number(process.argv[2] ?? 1);
if (!Number.isInteger(seed)) throw new Error(`The seed must be a whole number, not "${process.argv[2]}".`);

const killAtWrites = Array.from({ length: 8 }, (_, index) => 10 + index * 22);
const options = { seed, changes: 5, itemsEach: 40, killAtWrites, hangs: true };
const report = await withLongestStall(() => soakWaves(options));
console.log(JSON.stringify({ ...options, ...report }, null, 2));
process.exitCode = Object.values(report.violations).some((found) => found.length > 0) ? 1 : 0;
