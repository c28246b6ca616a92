import type { SizeRow } from './sizes.ts';

// Unconstrained sizes as of January 2026, after Microsoft's pricing calculator. A series' name gives the pattern
// of its sizes (Ddsv4: Standard_D#ds_v4), so only the irregular ones spell it out.

const TO_64 = '2 4 8 16 32 48 64';
const TO_96 = `${TO_64} 96`;
const MEMORY = '2 4 8 16 20 32 48';

export const AZURE_SIZES: SizeRow[] = [
  ['A', 1.75, '0=1/0.75 1 2 3=4 4=8 5=2/14 6=4/28 7=8/56'],
  ['Av2', 2, '1 2 4 8 2m=2/16 4m=4/32 8m=8/64'],
  ['D', 3.5, '1 2 3=4 4=8 11=2/14 12=4/28 13=8/56 14=16/112'],
  ['Ds', 3.5, '1 2 3=4 4=8 11=2/14 12=4/28 13=8/56 14=16/112', 'DS#'],
  ['Dv2', 3.5, '1 2 3=4 4=8 5=16 11=2/14 12=4/28 13=8/56 14=16/112 15=20/140'],
  ['Dsv2', 3.5, '1 2 3=4 4=8 5=16 11=2/14 12=4/28 13=8/56 14=16/112 15=20/140', 'DS#_v2'],
  ['Dv3 Dsv3 Dv4 Dsv4 Ddv4 Ddsv4', 4, TO_64],
  ['Dav4 Dasv4 Dv5 Dsv5 Ddv5 Ddsv5 Dasv5 Dadsv5 Dasv6 Dadsv6 Dpsv6 Dpdsv6', 4, TO_96],
  ['Dsv6 Ddsv6', 4, `${TO_96} 128 192`],
  ['Dasv7 Dadsv7', 4, `${TO_96} 128 160`],
  ['Dlsv5 Dldsv5 Dalsv6 Daldsv6 Dplsv6 Dpldsv6', 2, TO_96],
  ['Dlsv6 Dldsv6', 2, `${TO_96} 128`],
  ['Dalsv7', 2, `${TO_96} 128 160`],
  ['Dpsv5 Dpdsv5', 4, '2 4 8 16 32 48 64/208'],
  ['Dplsv5', 2, TO_64],

  ['Bs', 4, '1ls=1/0.5 1s=1/1 1ms=1/2 2s=2/4 2ms=2 4ms=4 8ms=8 12ms=12 16ms=16 20ms=20', 'B#'],
  ['Bsv2', 4, '2 4 8 16 32 2t=2/1 2l=2/4 4l=4/8 8l=8/16 16l=16/32 32l=32/64'],
  ['Basv2', 4, '2a=2 4a=4 8a=8 16a=16 32a=32 2at=2/1', 'B#s_v2'],
  ['Basv2', 2, '2 4 8 16 32', 'B#als_v2'],
  ['Bpsv2', 4, '2p=2 4p=4 8p=8 16p=16 2pt=2/1', 'B#s_v2'],
  ['Bpsv2', 2, '2 4 8 16', 'B#pls_v2'],

  ['Ev3 Esv3', 8, `${MEMORY} 64/432`],
  ['Ev4 Edv4 Esv4 Edsv4', 8, `${MEMORY} 64/504`],
  ['Ev3 Esv3', 0, '64i=64/432'],
  ['Esv4 Edsv4', 0, '80i=80/504'],
  ['Ev5 Edv5 Esv5 Edsv5 Eav4 Easv4 Easv5 Eadsv5 Easv6 Eadsv6', 8, `${MEMORY} 64 96/672`],
  ['Ev5 Edv5 Esv5 Edsv5', 0, '104i=104/672'],
  ['Esv6 Edsv6', 8, `${MEMORY} 64 96 128`],
  ['Ebsv5 Ebdsv5', 8, `${TO_64} 96/672`],
  ['Epsv5', 8, '2 4 8 16 20 32/208'],
  ['Epsv6 Epdsv6', 8, `${TO_64} 96/672`],
  ['M', 27.34375, '8ms=8 16ms=16 32ms=32 32ts=32/192 32ls=32/256 64ls=64/512 64s=64/1024 128s=128/2048'],
  ['M', 16, '64 128 64m=64/1792 64ms=64/1792 128m=128/3892 128ms=128/3892'],
  ['Msv2', 0, '192ims=192/4096', 'M#_v2'],
  ['Msv2', 16, '32ms=32/875 64s=64 64ms=64/1792 128s=128 128ms=128/3892 192is=192/2048', 'M#_v2'],

  ['F Fs', 2, '1 2 4 8 16'],
  ['Fsv2', 2, `${TO_64} 72`],
  ['Falsv6', 2, TO_64],
  ['Fasv6', 4, TO_64],
  ['Lsv2 Lsv3 Lasv3', 8, '8 16 32 48 64 80'],
  ['Lsv4', 8, `${TO_96} 80`],

  ['NCasT4v3', 7, '4 8 16/110 64/440*4', 'NC#as_T4_v3'],
  ['NCsv3', 112 / 6, '6 12*2 24*4'],
  ['NCa100v4', 220 / 24, '24 48*2 96*4', 'NC#ads_A100_v4'],
  ['NCadsH100v5', 8, '40ads=40 80adis=80*2', 'NC#_H100_v5'],
  ['NDasrv4', 0, '96/900*8'],
  ['NDamsrv4', 0, '96/1900*8', 'ND#amsr_A100_v4'],
  ['NDsrv5', 0, '96/1900*8', 'ND#isr_H100_v5'],
  ['NVv5', 55 / 6, '6*0.17 12*0.33 18/220*0.5 36/440 72/880*2', 'NV#ads_A10_v5'],
  ['NVv5', 0, '36/880', 'NV#adms_A10_v5'],

  ['HBv3', 3.8, '120', 'HB#rs_v3'],
  ['HBv4', 0, '176/768', 'HB#rs_v4'],
  ['HC', 8, '44', 'HC#rs'],
  ['HX', 8, '176', 'HX#rs'],
];
