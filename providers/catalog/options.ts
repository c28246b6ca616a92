import { CATEGORY_TITLES, CLOUD_TITLES, type Cloud, type MachineType } from '#core/machines/catalog.ts';
import { groupBy, unique } from '#core/machines/collections.ts';
import type { Option } from '#core/schema/annotations.ts';
import { REGIONS } from './facts/regions.ts';
import { BUILT_IN_TYPES, LISTED_TYPES } from './types.ts';

const countries = new Intl.DisplayNames('en', { type: 'region' });

const CHIPS: Record<NonNullable<MachineType['processor']>, string> = {
  intel: 'Intel',
  amd: 'AMD',
  aws: 'Graviton',
  google: 'Axion',
  ampere: 'Ampere',
  microsoft: 'Cobalt',
  nvidia: 'Grace',
};

type Family = [MachineType, ...MachineType[]];

export function regionOptions(clouds: readonly Cloud[]): Option[] {
  return clouds.flatMap((cloud) =>
    REGIONS.filter((region) => region.cloud === cloud).map(({ id, city, country, area }) => {
      const countryName = countries.of(country) ?? country;
      return {
        value: id,
        label: city,
        description: countryName,
        group: `${CLOUD_TITLES[cloud]} · ${area}`,
        keywords: unique([city, withoutAccents(city), countryName, country]),
      };
    }),
  );
}

/** Each name once. A name that means a family at two of the clouds is one option that describes both. */
export function familyOptions(clouds: readonly Cloud[], among: MachineType[] = LISTED_TYPES): Option[] {
  const types = clouds.flatMap((cloud) => inGroupOrder(among, cloud));
  const options = [...groupBy(types, ({ family }) => family)].map(([name, members]) => {
    const families = [...groupBy(members, ({ cloud }) => cloud).values()];
    const keywords = unique(members.flatMap(keywordsOf));
    if (families.length === 1) {
      return {
        value: name,
        label: name,
        description: describe(members),
        group: groupOf(members[0]),
        keywords,
      };
    }
    const titles = families.map(([{ cloud }]) => CLOUD_TITLES[cloud]);
    const description = families.map((family, index) => `${titles[index]}: ${describe(family)}`).join('. ');
    return { value: name, label: name, description, group: `${titles.join(' and ')} · Same name`, keywords };
  });
  return [...groupBy(options, ({ group }) => group).values()].flat();
}

/** For a provider that takes any family, and not only those on a list of its own. */
export const allFamilyOptions = (clouds: readonly Cloud[]): Option[] => familyOptions(clouds, BUILT_IN_TYPES);

export const azureSeriesOptions = (): Option[] => familyOptions(['azure']);
export const awsInstanceTypeOptions = (): Option[] => typeOptions('aws');
export const gcpMachineTypeOptions = (): Option[] => typeOptions('gcp');

export function typeOptions(cloud: Cloud): Option[] {
  return inGroupOrder(BUILT_IN_TYPES, cloud).map((type) => ({
    value: type.type,
    label: type.type,
    description: [`${type.vcpus} vCPU`, `${type.memoryGiB} GiB`, ...highlights(type)].join(', '),
    group: groupOf(type),
    keywords: keywordsOf(type),
  }));
}

function inGroupOrder(types: MachineType[], cloud: Cloud): MachineType[] {
  const order = Object.keys(CATEGORY_TITLES);
  return types
    .filter((type) => type.cloud === cloud)
    .toSorted(
      (a, b) =>
        order.indexOf(a.category) - order.indexOf(b.category) || a.family.localeCompare(b.family, 'en'),
    );
}

function groupOf({ cloud, category, family }: MachineType): string {
  const sharing = family === 'ccx' ? 'Dedicated vCPU' : 'Shared vCPU';
  return `${CLOUD_TITLES[cloud]} · ${cloud === 'hetzner' ? sharing : CATEGORY_TITLES[category]}`;
}

function highlights({ architecture, accelerator, category }: MachineType): string[] {
  const device = accelerator !== undefined && category === 'gpu' ? `${accelerator} GPU` : accelerator;
  return [architecture === 'arm64' ? 'Arm' : undefined, device].filter((word) => word !== undefined);
}

function describe(family: Family): string {
  const [first] = family;
  const ratios = family.map(({ memoryGiB, vcpus }) => {
    const ratio = memoryGiB / vcpus;
    return ratio < 1 ? Number(ratio.toFixed(2)) : Math.round(ratio);
  });
  const ratio = unique([Math.min(...ratios), Math.max(...ratios)]).join('–');
  const lead = highlights(first);
  if (lead.length === 0) lead.push(first.processor ? CHIPS[first.processor] : 'x86');
  return [...lead, `${ratio} GiB per vCPU`].join(', ');
}

function keywordsOf({ architecture, processor, accelerator, category }: MachineType): string[] {
  return [
    architecture === 'arm64' ? 'Arm' : 'x86',
    architecture,
    processor && CHIPS[processor],
    accelerator,
    category === 'gpu' ? 'GPU' : undefined,
  ].filter((word) => word !== undefined);
}

const withoutAccents = (text: string): string => text.normalize('NFD').replaceAll(/\p{M}/gu, '');
