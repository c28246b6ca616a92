import { tmpdir } from 'node:os';
import { providers } from '#providers/registry.ts';
import { parseConfig } from '#server/base/config/parse.ts';
import { diagnose, type DoctorOptions } from '#server/work/doctor/doctor.ts';
import type { Section } from '#server/work/doctor/report.ts';

/** A section's checks as `failed Connection: …`, with permissions in brackets and each difference on a line of its own. */
export const linesOf = ({ checks }: Section): string[] =>
  checks.flatMap(({ status, subject, summary, permissions, differences = [] }) => [
    `${status} ${subject}: ${permissions ? `[${permissions.join('; ')}] ` : ''}${summary}`,
    ...differences.map((each) => `${each.path} ${each.summary} ×${each.count}`),
  ]);

/** What doctor says of a configuration, as lines for each section in order. */
export async function checkedByDoctor(
  file: object,
  options: Partial<DoctorOptions> = {},
): Promise<string[][]> {
  const config = parseConfig(file, { source: 'test', directory: tmpdir(), providers, environment: {} });
  return (await diagnose(config, { dataDirectory: tmpdir(), seconds: 50, ...options })).map(linesOf);
}
