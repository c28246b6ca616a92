import type { MachineReport } from '#core/api/machines.ts';
import type { Issue } from '#core/issue.ts';

/** What the form shows at its own fields. */
export interface MachineNotes {
  options: MachineReport['options'];
  clashes: Issue[];
}

/** Everything here only warns, since a catalogue can be out of date. */
export function notesOf(report: MachineReport | undefined): MachineNotes {
  if (!report) return { options: {}, clashes: [] };
  const clashes = report.reasons.flatMap(({ paths, message }) =>
    paths.map((path): Issue => ({ path, message, severity: 'warning' })),
  );
  return {
    options: report.options,
    clashes: [...clashes, ...report.warnings.filter(({ path }) => path !== '')],
  };
}
