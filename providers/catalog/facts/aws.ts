import type { SizeRow } from './sizes.ts';

// Sizes as of August 2026, after AWS's on-demand price list for us-east-1 and its Spot Instance Advisor.

const TO_64 = '2 4 8 16 32 48 64';
const TO_96 = `${TO_64} 96`;
const INTEL_5 = `${TO_96} metal=96`;
const INTEL_6 = `${TO_96} 128 metal=128`;
const INTEL_7 = `${TO_96} 192 metal-24xl=96 metal-48xl=192`;
const INTEL_8 = `${TO_96} 128 192 384 metal-48xl=192 metal-96xl=384`;
const AMD_6 = `${TO_96} 128 192 metal=192`;
const AMD_7 = `1 ${TO_96} 128 192 metal-48xl=192`;
const GRAVITON = `1 ${TO_64} metal=64`;
const GRAVITON_4 = `1 ${INTEL_7}`;
const GRAVITON_5 = `1 ${TO_96} 192 metal-48xl=192`;
const DENSE = '2 4 8 12 24 48 72 96 192 metal-24xl=96 metal-48xl=192';

export const AWS_SIZES: SizeRow[] = [
  ['m1', 3.75, 'small=1/1.7 1 2 4'],
  ['m3', 3.75, '1 2 4 8'],
  ['m4', 4, '2 4 8 16 40 64'],
  ['m5 m5d m5dn m5n', 4, INTEL_5],
  ['m5a m5ad', 4, TO_96],
  ['m5zn', 4, '2 4 8 12 24 48 metal=48'],
  ['m6a', 4, AMD_6],
  ['m6i m6id m6idn m6in', 4, INTEL_6],
  ['m6g m6gd m7g m7gd', 4, GRAVITON],
  ['m7a', 4, AMD_7],
  ['m7i', 4, INTEL_7],
  ['m7i-flex', 4, TO_64],
  ['m8g m8gd', 4, GRAVITON_4],
  ['a1', 2, '1 2 4 8 16 metal=16'],
  ['t2', 4, 'nano=1/0.5 micro=1/1 small=1/2 medium=2/4 2 4 8'],
  ['t3 t3a t4g', 4, 'nano=2/0.5 micro=2/1 small=2/2 medium=2/4 2 4 8'],

  ['c1', 0.875, 'medium=2/1.7 xlarge=8'],
  ['c3', 1.875, '2 4 8 16 32'],
  ['c4', 1.875, '2 4 8 16 8xlarge=36/60'],
  ['c5 c5d', 2, '2 4 8 16 36 48 72 96 metal=96'],
  ['c5a c5ad', 2, TO_96],
  ['c5n', 2.625, '2 4 8 16 36/96 72/192 metal=72/192'],
  ['c6a', 2, AMD_6],
  ['c6i c6id c6in', 2, INTEL_6],
  ['c6g c6gd c7g c7gd c7gn', 2, GRAVITON],
  ['c6gn', 2, `1 ${TO_64}`],
  ['c7a', 2, AMD_7],
  ['c7i', 2, INTEL_7],
  ['c7i-flex', 2, TO_64],
  ['c8g c8gd', 2, GRAVITON_4],

  ['m2', 8.55, 'xlarge=2 2xlarge=4 4xlarge=8'],
  ['r3', 7.625, '2 4 8 16 32'],
  ['r4', 7.625, '2 4 8 16 32 64'],
  ['r5 r5b r5d r5dn r5n', 8, INTEL_5],
  ['r5a r5ad', 8, TO_96],
  ['r6a', 8, AMD_6],
  ['r6i r6id r6idn r6in', 8, INTEL_6],
  ['r6g r6gd r7g r7gd', 8, GRAVITON],
  ['r7a', 8, AMD_7],
  ['r7i', 8, INTEL_7],
  ['r7iz', 8, `${TO_64} 128 metal-16xl=64 metal-32xl=128`],
  ['r8g r8gd', 8, GRAVITON_4],
  ['x1', 15.25, '64 128'],
  ['x1e', 30.5, '4 8 16 32 64 128'],
  ['x2gd', 16, GRAVITON],
  ['x2idn', 16, '64 96 128 metal=128'],
  ['x2iedn', 32, '4 8 16 32 64 96 128 metal=128'],
  ['x2iezn', 32, '8 16 24 32 48 metal=48'],
  ['x8g', 16, GRAVITON_4],
  ['z1d', 8, '2 4 8 12 24 48 metal=48'],
  ['u-3tb1', 0, '224/3072'],
  ['u-6tb1', 0, '224/6144 448/6144'],
  ['u7i-6tb', 0, '448/6144'],
  ['u7i-8tb', 0, '448/8192'],
  ['u7i-12tb', 0, '896/12288'],
  ['u7in-16tb', 0, '896/16384'],
  ['u7in-24tb', 0, '896/24576'],
  ['u7in-32tb', 0, '896/32768'],

  ['d2', 7.625, '4 8 16 8xlarge=36/244'],
  ['d3', 8, '4 8 16 32'],
  ['d3en', 4, '4 8 16 24 32 48'],
  ['h1', 4, '8 16 32 64'],
  ['i2', 7.625, '4 8 16 32'],
  ['i3', 7.625, '2 4 8 16 32 64 metal=64'],
  ['i3en', 8, '2 4 8 12 24 48 96 metal=96'],
  ['i4g', 8, '2 4 8 16 32 64'],
  ['i4i', 8, INTEL_6],
  ['i7i i8g', 8, INTEL_7],
  ['i7ie', 8, DENSE],
  ['im4gn', 4, '2 4 8 16 32 64'],
  ['is4gen', 6, '1 2 4 8 16 32'],

  ['g2', 1.875, '8 32*4'],
  ['g4ad', 4, '4 8 16 32*2 64*4'],
  ['g4dn', 4, '4 8 16 32 48*4 64 metal=96*8'],
  ['g5 g6', 4, '4 8 16 32 48*4 64 96*4 192*8'],
  ['g5g', 2, '4 8 16 32 64*2 metal=64*2'],
  ['g6e', 8, '4 8 16 32 48*4 64 96*4 192*8'],
  ['gr6', 8, '16 32'],
  ['p3', 7.625, '8 32*4 64*8'],
  ['p3dn', 8, '96*8'],
  ['p4d p4de', 12, '96*8'],
  ['p5', 16, '16 192/2048*8'],
  ['p5e p5en p6-b200', 0, '192/2048*8'],

  ['dl1 dl2q', 8, '96'],
  ['f1', 15.25, '8 16 64'],
  ['f2', 0, '24/256 48/512 192/2048'],
  ['inf1', 2, '4 8 24 96'],
  ['inf2', 4, '4 32 96 192'],
  ['trn1', 4, '8 128'],
  ['trn1n', 4, '128'],
  ['vt1', 2, '12 24 96'],

  ['hpc6a', 4, '48xlarge=96'],
  ['hpc6id', 16, '32xlarge=64'],
  ['hpc7a', 0, '12xlarge=24/768 24xlarge=48/768 48xlarge=96/768 96xlarge=192/768'],
  ['hpc7g', 0, '16/128 32/128 64/128'],
];

/** Families that the providers' own lists of values lack, nearly all for being newer. */
export const RECENT_AWS_SIZES: SizeRow[] = [
  ['m8a m8gb m8gn', 4, GRAVITON_4],
  ['m8i m8ib m8id m8idb m8idn m8in', 4, INTEL_8],
  ['m8i-flex', 4, TO_64],
  ['m9g m9gd', 4, GRAVITON_5],
  ['c8a c8gb c8gn', 2, GRAVITON_4],
  ['c8i c8ib c8id c8in', 2, INTEL_8],
  ['c8i-flex', 2, TO_64],
  ['c9g c9gd', 2, GRAVITON_5],
  ['r8a r8gb r8gn', 8, GRAVITON_4],
  ['r8i r8ib r8id r8idb r8idn r8in', 8, INTEL_8],
  ['r8i-flex', 8, TO_64],
  ['x8i', 16, `${INTEL_8} 256`],
  ['i8ge', 8, DENSE],
  ['m8azn', 4, '1 2 4 12 24 48 96 metal-12xl=48 metal-24xl=96'],
  ['m8ine', 4, '2 4 8 16 32 48'],
  ['c8ine', 2, '2 4 8 16 32 48'],
  ['x8aedz', 32, '2 4 12 24 48 96 metal-12xl=48 metal-24xl=96'],
  ['g6f', 4, '2*0.125 4*0.125 8*0.25 16*0.5'],
  ['gr6f', 8, '16*0.5'],
  ['g7', 4, '8 16 32 48*2 96*4 192*8'],
  ['g7e', 8, '8 16 32 48/512*2 96/1024*4 192/2048*8'],
  ['p6-b300', 0, '192/4096*8'],
  ['trn2', 0, '192/2048'],
  ['hpc8a', 4, '96xlarge=192'],
  ['t1', 0, 'micro=1/0.613'],
];
