import type { SizeRow } from './sizes.ts';

// Server types as of September 2026.

export const HETZNER_SIZES: SizeRow[] = [
  ['cx', 2, '23=2 33=4 43=8 53=16'],
  ['cax', 2, '11=2 21=4 31=8 41=16'],
  ['cpx', 2, '12=1 22=2 32=4 42=8 52=12 62=16 11=2/2 21=3/4 31=4 41=8 51=16'],
  ['ccx', 4, '13=2 23=4 33=8 43=16 53=32 63=48'],
];
