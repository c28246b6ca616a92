import { resolve } from 'node:path';
import { environmentConfig, loadConfig } from '#server/base/config/load.ts';
import { DEFAULT_DATA_DIRECTORY, type Config } from '#server/base/config/schema.ts';
import { diagnose } from '#server/work/doctor/doctor.ts';
import { countsOf, type Report } from '#server/work/doctor/report.ts';
import manifest from '../../package.json' with { type: 'json' };
import { asText } from './doctor/text.ts';
import { wrongUsage } from './exit.ts';

export interface DoctorFlags {
  config?: string;
  fromEnv?: boolean;
  data?: string;
  format: 'text' | 'json';
  details?: boolean;
  strict?: boolean;
  timeout: number;
}

const MOST_COLUMNS = 110;

function configOf({ config, fromEnv }: DoctorFlags): Config {
  if (config !== undefined) return loadConfig(config);
  if (fromEnv) return environmentConfig(process.env);
  throw wrongUsage('Say what to check: give --config <file> or --from-env, as you would to serve.');
}

/** The report as it is printed, and the exit code. */
export async function doctor(flags: DoctorFlags): Promise<{ output: string; exitCode: 0 | 1 }> {
  const { data = DEFAULT_DATA_DIRECTORY, details = false, timeout: seconds } = flags;
  const { stdout } = process;
  const config = configOf(flags);
  if (process.stderr.isTTY) process.stderr.write(`Checking, for at most ${seconds} seconds…\n`);
  const sections = await diagnose(config, { dataDirectory: resolve(data), seconds, details });
  const counts = countsOf(sections);
  const runtime = `Node.js ${process.versions.node} on ${process.platform}`;
  const report: Report = { version: manifest.version, runtime, hasDetails: details, counts, sections };
  const layout = {
    columns: Math.min(stdout.columns || MOST_COLUMNS, MOST_COLUMNS),
    hasColours: stdout.isTTY && stdout.hasColors(),
  };
  return {
    output: flags.format === 'json' ? `${JSON.stringify(report, undefined, 2)}\n` : asText(report, layout),
    exitCode: counts.failed > 0 || (flags.strict && counts.warning > 0) ? 1 : 0,
  };
}

export async function run(flags: DoctorFlags): Promise<void> {
  const { output, exitCode } = await doctor(flags);
  // A call that was given up may still be waiting, and nothing needs its answer.
  process.stdout.write(output, () => process.exit(exitCode));
}
