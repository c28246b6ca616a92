import { own } from '#core/json.ts';
import type { Category, Cloud, Traits } from '#core/machines/catalog.ts';

// No feed says which architecture a type has, so it is read from each cloud's naming scheme. That also covers
// families that are newer than the built-in table.

type Naming<Value> = [pattern: RegExp, value: Value][];

const firstMatch = <Value>(naming: Naming<Value>, name: string): Value | undefined =>
  naming.find(([pattern]) => pattern.test(name))?.[1];

const CATEGORIES: Record<Cloud, Naming<Category>> = {
  aws: [
    [/^hpc/, 'hpc'],
    [/^(inf|trn|dl|f|vt)\d/, 'accelerator'],
    [/^(g|gr|p)\d/, 'gpu'],
    [/^(i|im|is|d|h)\d/, 'storage'],
    [/^[rxuz]|^m2$/, 'memory'],
    [/^c/, 'compute'],
    [/^t/, 'burstable'],
  ],
  gcp: [
    [/^(f1|g1)$/, 'burstable'],
    [/^(ct|tpu)/, 'accelerator'],
    [/^[ag]/, 'gpu'],
    [/^c2/, 'compute'],
    [/^h/, 'hpc'],
    [/^[mx]/, 'memory'],
    [/^z/, 'storage'],
  ],
  azure: [
    [/^B/, 'burstable'],
    [/^[EGM]/, 'memory'],
    [/^F/, 'compute'],
    [/^L/, 'storage'],
    [/^NP/, 'accelerator'],
    [/^N/, 'gpu'],
    [/^H/, 'hpc'],
  ],
  hetzner: [],
};

const PROCESSORS: Record<Cloud, Naming<Traits['processor']>> = {
  aws: [
    [/-gb\d/, 'nvidia'],
    [/^a1$|^[a-z]+\d+g/, 'aws'],
    [/^[a-z]+\d+a|^(g5|g6[ef]?|gr6f?|p5e?|inf2|f2)$/, 'amd'],
    [/^(?!mac)/, 'intel'],
  ],
  gcp: [
    [/^a4x/, 'nvidia'],
    [/^t2a$/, 'ampere'],
    [/^[a-z]\d+a$/, 'google'],
    [/^[a-z]\d+d$|^g4$/, 'amd'],
    [/^(?!e2|ct|tpu)/, 'intel'],
  ],
  azure: [
    [/^[BDE]p.*v[25]$/, 'ampere'],
    [/^[BDE]p/, 'microsoft'],
    [/^[A-Z]{1,2}c?a|^(HB|HX|Lsv2|NVv[45])/, 'amd'],
    [/./, 'intel'],
  ],
  hetzner: [
    [/^cax$/, 'ampere'],
    [/^c[cp]x$/, 'amd'],
  ],
};

const ARM_MAKERS = new Set<Traits['processor']>(['aws', 'google', 'ampere', 'microsoft', 'nvidia']);

export function traitsOf(cloud: Cloud, family: string): Traits {
  const processor = firstMatch(PROCESSORS[cloud], family);
  const generationPattern = cloud === 'azure' ? /v(\d+)$/ : /(?<=^[a-z]+)(\d+)/;
  const generation = generationPattern.exec(family)?.[1];
  return {
    architecture: ARM_MAKERS.has(processor) ? 'arm64' : 'amd64',
    category: firstMatch(CATEGORIES[cloud], family) ?? 'general',
    processor,
    generation: generation === undefined ? undefined : Number(generation),
    // AWS began to mark Intel with an "i" in its sixth generation: m5 is followed by m6i.
    line: family.replace(cloud === 'aws' ? /(?<=^[a-z]+)\d+i?/ : generationPattern, '#'),
  };
}

/** `m7i-flex.large`, `n2-standard-4` and `cax11` to their family. An Azure size does not spell out its series. */
export function familyOf(cloud: Exclude<Cloud, 'azure'>, type: string): string {
  return type.split({ aws: '.', gcp: '-', hetzner: /\d/ }[cloud])[0] ?? type;
}

/** Joins the spellings of an Azure series or size: "D v3", "Dds_v4", "Dsv2". Keys are compared whole. */
export const azureKey = (name: string): string => name.toLowerCase().replaceAll(/[^a-z0-9]/g, '');

const ACCELERATORS: Record<Cloud, Record<string, string>> = {
  aws: {
    g2: 'K520',
    g3: 'M60',
    g3s: 'M60',
    g4ad: 'V520',
    g4dn: 'T4',
    g5: 'A10G',
    g5g: 'T4G',
    g6: 'L4',
    g6e: 'L40S',
    g6f: 'L4',
    g7: 'RTX PRO 4500',
    g7e: 'RTX PRO 6000',
    gr6: 'L4',
    gr6f: 'L4',
    p2: 'K80',
    p3: 'V100',
    p3dn: 'V100',
    p4d: 'A100',
    p4de: 'A100',
    p5: 'H100',
    p5e: 'H200',
    p5en: 'H200',
    'p6-b200': 'B200',
    'p6-b300': 'B300',
    inf1: 'Inferentia',
    inf2: 'Inferentia2',
    trn1: 'Trainium',
    trn1n: 'Trainium',
    trn2: 'Trainium2',
    dl1: 'Gaudi',
    dl2q: 'Qualcomm AI 100',
    f1: 'FPGA',
    f2: 'FPGA',
    vt1: 'Alveo U30',
  },
  gcp: { a2: 'A100', a3: 'H100', 'a3-ultragpu': 'H200', a4: 'B200', g2: 'L4', g4: 'RTX PRO 6000' },
  azure: {
    NCasT4v3: 'T4',
    NCsv3: 'V100',
    NCa100v4: 'A100',
    NCadsH100v5: 'H100',
    NDasrv4: 'A100',
    NDamsrv4: 'A100',
    NDsrv5: 'H100',
    NVv5: 'A10',
  },
  hetzner: {},
};

export function acceleratorOf(cloud: Cloud, family: string, type: string): string | undefined {
  return own(ACCELERATORS[cloud], type.split('-', 2).join('-')) ?? own(ACCELERATORS[cloud], family);
}

const WITHOUT_SPOT: Record<Cloud, RegExp> = {
  aws: /^(hpc|u)/,
  gcp: /^m2-|-metal$/,
  azure: /^Standard_B\d+[a-z]+$/,
  hetzner: /./,
};

/** False for a type that is sold as spot in no region at all. */
export const canBeSpot = (cloud: Cloud, type: string): boolean => !WITHOUT_SPOT[cloud].test(type);
