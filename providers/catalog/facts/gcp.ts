import type { SizeRow } from './sizes.ts';

// Predefined types as of July 2026, after Nils Knieling's google-cloud-pricing-cost-calculator (Apache-2.0).

/** A family that comes in the three usual shapes, with each shape's GiB per vCPU. */
const shapes = (family: string, sizes: string, [highcpu, standard, highmem] = [2, 4, 8]): SizeRow[] => [
  [family, highcpu, sizes, 'highcpu-#'],
  [family, standard, sizes, 'standard-#'],
  [family, highmem, sizes, 'highmem-#'],
];

const TO_64 = '2 4 8 16 32 48 64';
const C4 = '4 8 16 24 32 48 96 144 192 288';
const C4D = '8 16 32 48 64 96 192 384';

export const GCP_SIZES: SizeRow[] = [
  ['e2', 0, 'micro=2/1 small=2/2 medium=2/4'],
  ...shapes('e2', '2 4 8 16', [1, 4, 8]),
  ['e2', 0, 'highcpu-32=32/32 standard-32=32/128'],
  ['f1', 0.6, 'micro=1'],
  ['g1', 1.7, 'small=1'],
  ['n1', 3.75, 'standard-1=1'],
  ...shapes('n1', '2 4 8 16 32 64 96', [0.9, 3.75, 6.5]),
  ...shapes('n2 n2d', `${TO_64} 80 96`, [1, 4, 8]),
  ['n2', 4, 'standard-128=128 highmem-128=128/864'],
  ['n2d', 1, '128 224', 'highcpu-#'],
  ['n2d', 4, '128 224', 'standard-#'],
  ...shapes('n4', `${TO_64} 80`),
  ['t2a', 4, '1 2 4 8 16 32 48', 'standard-#'],
  ['t2d', 4, '1 2 4 8 16 32 48 60', 'standard-#'],

  ['c2', 4, '4 8 16 30 60', 'standard-#'],
  ...shapes('c2d', '2 4 8 16 32 56 112'),
  ...shapes('c3', '4 8 22 44 88 176'),
  ['c3', 4, '4 8 22 44 88 176', 'standard-#-lssd'],
  ['c3', 0, 'highcpu-192=192/512 standard-192=192/768 highmem-192=192/1536', '#-metal'],
  ['c3d', 2, '4 8 16 30/59 60/118 90/177 180/354 360/708', 'highcpu-#'],
  ['c3d', 4, '4 8 16 30 60 90 180 360', 'standard-#'],
  ['c3d', 4, '8 16 30 60 90 180 360', 'standard-#-lssd'],
  ['c3d', 8, '4 8 16 30 60 90 180 360', 'highmem-#'],
  ['c3d', 8, '8 16 30 60 90 180 360', 'highmem-#-lssd'],
  ['c4', 0, 'highcpu-2=2/4 standard-2=2/7 highmem-2=2/15'],
  ...shapes('c4', C4, [2, 3.75, 7.75]),
  ['c4', 3.75, C4, 'standard-#-lssd'],
  ['c4', 7.75, C4, 'highmem-#-lssd'],
  ['c4', 3.75, '288 288-lssd=288', 'standard-#-metal'],
  ['c4', 7.75, '288 288-lssd=288', 'highmem-#-metal'],
  ...shapes('c4a', `1 ${TO_64} 72`),
  ['c4a', 4, '4 8 16 32 48 64 72', 'standard-#-lssd'],
  ['c4a', 8, '4 8 16 32 48 64 72', 'highmem-#-lssd'],
  ['c4a', 8, '96', 'highmem-#-metal'],
  ['c4d', 0, 'highcpu-2=2/3 standard-2=2/7 highmem-2=2/15 highcpu-4=4/7 standard-4=4/15 highmem-4=4/31'],
  ...shapes('c4d', C4D, [1.875, 3.875, 7.875]),
  ['c4d', 3.875, C4D, 'standard-#-lssd'],
  ['c4d', 7.875, C4D, 'highmem-#-lssd'],
  ['c4d', 0, 'highcpu-384=384/768 standard-384=384/1536 highmem-384=384/3072', '#-metal'],
  ['h3', 4, '88', 'standard-#'],

  ['m1', 24.025, 'megamem-96=96/1433.6 ultramem-40=40 ultramem-80=80 ultramem-160=160'],
  ['m2', 0, 'hypermem-416=416/8832 megamem-416=416/5888 ultramem-208=208/5888 ultramem-416=416/11776'],
  ['m3', 15.25, '64 128', 'megamem-#'],
  ['m3', 30.5, '32 64 128', 'ultramem-#'],
  ['m4', 15.5, '16 32 64', 'hypermem-#'],
  ['m4', 372 / 28, '28 56 112 224', 'megamem-#'],
  ['m4', 744 / 28, '56 112 224', 'ultramem-#'],
  ['x4', 0, '960/16384 1440/24576 1920/32768', 'megamem-#-metal'],
  ['x4', 12.8, '480-6t=480 480-8t=480/8192 960-12t=960 960-16t=960/16384', '#-metal'],
  ['x4', 0, '1440-24t=1440/24576 1920-32t=1920/32768', '#-metal'],
  ['z3', 8, '14 22 44 88 176', 'highmem-#-standardlssd'],
  ['z3', 8, '8 16 22 32 44 88', 'highmem-#-highlssd'],
  ['z3', 8, '192', 'highmem-#-highlssd-metal'],

  ['g2', 4, '4 8 12 16 24*2 32 48*4 96*8', 'standard-#'],
  ['a2', 85 / 12, '1g=12 2g=24*2 4g=48*4 8g=96*8', 'highgpu-#'],
  ['a2', 170 / 12, '1g=12 2g=24*2 4g=48*4 8g=96*8', 'ultragpu-#'],
  ['a2', 170 / 12, '16g=96*16', 'megagpu-#'],
  ['a3', 9, '1g=26 2g=52*2 4g=104*4 8g=208*8', 'highgpu-#'],
  ['a3', 9, 'megagpu-8g=208*8 edgegpu-8g=208*8 ultragpu-8g=224/2952*8'],
  ['a4', 0, 'highgpu-8g=224/3968*8'],
];

/** Families that are newer than the providers' own lists of values. */
export const RECENT_GCP_SIZES: SizeRow[] = [
  ...shapes('n4a', `1 ${TO_64}`),
  ...shapes('n4d', `${TO_64} 80 96`),
];
