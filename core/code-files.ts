import type { Format } from './api/code.ts';

export const FORMAT_TITLES: Record<Format, string> = {
  yaml: 'YAML',
  json: 'JSON',
  terraform: 'Terraform',
  pulumi: 'Pulumi',
  crossplane: 'Crossplane',
};

/** The largest file that can be imported, and the most that it may expand to. */
export const MAX_FILE_BYTES = 5 * 1024 * 1024;
