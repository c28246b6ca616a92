import { CLOUD_TITLES } from '#core/machines/catalog.ts';
import type { Rule } from '#core/schema/annotations.ts';
import { ARCH, CAPACITY_TYPE, CLOUDS, FAMILY, REGION, regionsByCloud, type Cloud } from '../values.ts';

const HETZNER_FAMILIES = "['cax', 'ccx', 'cpx', 'cx']";
/** Hetzner's and Google's by name; at AWS, `a1` and every family with a `g` after its generation. */
const IS_ARM = "f.matches('^(cax|a1|c4a|t2a|[a-z]+[0-9]g[a-z]*)$')";

const isOn = (cloud: Cloud): string => `self.?${cloud}.?enabled.orValue(false)`;
const chosen = (key: string, unset = '[]'): string => `self.?constraints[?'${key}'].orValue(${unset})`;
const fieldPathOf = (key: string): string => `.constraints['${key}']`;

/** Warns of chosen values that can yield no machine. Cloudfleet may accept them and simply start nothing. */
function unusable(key: string, values: string, unless: string, message: string): Rule {
  return {
    rule: `${unless} || size(${values}) == 0`,
    message: message.replace('{}', 'some of these'),
    messageExpression: `'${message.replace('{}', `' + ${values}.join(', ') + '`)}'`,
    fieldPath: fieldPathOf(key),
    severity: 'warning',
  };
}

const switchedOff = (cloud: Cloud): string => `${CLOUD_TITLES[cloud]} is off, so {} will not be used.`;

export const fleetRules: Rule[] = [
  { rule: CLOUDS.map(isOn).join(' || '), message: 'Turn on at least one cloud.', fieldPath: '.hetzner' },
  ...CLOUDS.map((cloud) =>
    unusable(
      REGION,
      `${chosen(REGION)}.filter(r, r in ${JSON.stringify(regionsByCloud[cloud])})`,
      isOn(cloud),
      switchedOff(cloud),
    ),
  ),
  unusable(
    FAMILY,
    `${chosen(FAMILY)}.filter(f, f in ${HETZNER_FAMILIES})`,
    isOn('hetzner'),
    switchedOff('hetzner'),
  ),
  unusable(
    FAMILY,
    `${chosen(FAMILY)}.filter(f, !(f in ${HETZNER_FAMILIES}))`,
    `${isOn('aws')} || ${isOn('gcp')}`,
    'AWS and GCP are off, so {} will not be used.',
  ),
  unusable(
    FAMILY,
    `${chosen(FAMILY)}.filter(f, ${IS_ARM})`,
    `'arm64' in ${chosen(ARCH)}`,
    'Arm machines are not allowed, so {} will not be used. Add arm64 to the architectures.',
  ),
  unusable(
    FAMILY,
    `${chosen(FAMILY)}.filter(f, !${IS_ARM})`,
    `'amd64' in ${chosen(ARCH, "['amd64']")}`,
    'Only Arm machines are allowed, so {} will not be used.',
  ),
  {
    rule: `!${isOn('hetzner')} || 'on-demand' in ${chosen(CAPACITY_TYPE, "['on-demand']")}`,
    message: 'Hetzner sells no spot capacity, so no nodes will start there.',
    fieldPath: fieldPathOf(CAPACITY_TYPE),
    severity: 'warning',
  },
];
