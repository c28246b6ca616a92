import type { MachinePage } from '#core/api/machines.ts';
import type { Issue } from '#core/issue.ts';

/** What the form shows at its own fields. */
export interface MachineNotes {
  options: MachinePage['options'];
  clashes: Issue[];
  total?: number;
  /** The places in the draft that these notes depend on. */
  reads: MachinePage['reads'];
}

/** Everything here only warns, since a catalogue can be out of date. */
export function notesOf(report: MachinePage | undefined): MachineNotes {
  if (!report) return { options: {}, clashes: [], reads: [''] };
  const clashes = report.reasons.flatMap(({ paths, message }) =>
    paths.map((path): Issue => ({ path, message, severity: 'warning' })),
  );
  return {
    options: report.options,
    total: report.total,
    reads: report.reads,
    clashes: [...clashes, ...report.warnings.filter(({ path }) => path !== '')],
  };
}
