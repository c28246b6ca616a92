import type { SizeRow } from './sizes.ts';

// Server types as of September 2026.

export const HETZNER_SIZES: SizeRow[] = [
  ['cx', 2, '23=2 33=4 43=8 53=16'],
  ['cax', 2, '11=2 21=4 31=8 41=16'],
  ['cpx', 2, '12=1 22=2 32=4 42=8 52=12 62=16 11=2/2 21=3/4 31=4 41=8 51=16'],
  ['ccx', 4, '13=2 23=4 33=8 43=16 53=32 63=48'],
];

export const HETZNER_DATE = '2026-09';

/** Hetzner bills by the hour up to a monthly cap, which is reached after about this many hours. */
export const HETZNER_BILLED_HOURS = 624;

const EUROPE = ['fsn1', 'nbg1', 'hel1'];
const AMERICA = ['ash', 'hil'];

/**
 * Where each line is sold, and a straight line through its prices for new orders: euros a month, without VAT or
 * an IPv4 address. The prices are third parties' readings of Hetzner's; none was found for ccx in Singapore.
 */
export const HETZNER_LINES: { types: RegExp; locations: string[]; rate?: [base: number, perGiB: number] }[] =
  [
    { types: /^cx/, locations: EUROPE, rate: [1.9, 0.865] },
    { types: /^cax/, locations: EUROPE, rate: [0.85, 1.25] },
    { types: /^cpx\d2$/, locations: EUROPE, rate: [3.3, 4.03] },
    { types: /^cpx\d2$/, locations: ['sin'], rate: [5, 5.38] },
    { types: /^cpx\d1$/, locations: AMERICA, rate: [2.8, 7.36] },
    { types: /^ccx/, locations: EUROPE, rate: [10, 4.2] },
    { types: /^ccx/, locations: AMERICA, rate: [10.3, 4.25] },
    { types: /^ccx/, locations: ['sin'] },
  ];
