import { CLOUD_TITLES } from '#core/machines/catalog.ts';
import type { Rule } from '#core/schema/annotations.ts';
import { ARCH, CAPACITY_TYPE, CLOUDS, FAMILY, REGION, regionsByCloud, type Cloud } from '../values.ts';

const HETZNER_FAMILIES = "['cax', 'ccx', 'cpx', 'cx']";
/** Hetzner's and Google's by name; at AWS, `a1` and every family with a `g` after its generation. */
const IS_ARM = "f.matches('^(cax|a1|c4a|t2a|[a-z]+[0-9]g[a-z]*)$')";

const isOn = (cloud: Cloud): string => `self.?${cloud}.?enabled.orValue(false)`;
const chosen = (key: string, unset = '[]'): string => `self.?constraints[?'${key}'].orValue(${unset})`;

/** Any block counts, since Cloudfleet has clouds in preview that our schema lacks. */
const ANY_CLOUD_IS_ON = 'self.exists(key, self[?key].?enabled.orValue(false) == true)';

/** Cloudfleet may accept a combination that yields no machine, and simply start nothing. So these only warn. */
const warning = (key: string, rule: string, message: string): Rule => ({
  rule,
  message,
  fieldPath: `.constraints['${key}']`,
  severity: 'warning',
});

export const fleetRules: Rule[] = [
  { rule: ANY_CLOUD_IS_ON, message: 'Turn on at least one cloud.', fieldPath: '.hetzner' },
  ...CLOUDS.map((cloud) =>
    warning(
      REGION,
      `${isOn(cloud)} || !${chosen(REGION)}.exists(r, r in ${JSON.stringify(regionsByCloud[cloud])})`,
      `${CLOUD_TITLES[cloud]} is off, so its regions will not be used.`,
    ),
  ),
  warning(
    FAMILY,
    `${isOn('hetzner')} || !${chosen(FAMILY)}.exists(f, f in ${HETZNER_FAMILIES})`,
    'Hetzner is off, so its families will not be used.',
  ),
  warning(
    FAMILY,
    `${isOn('aws')} || ${isOn('gcp')} || ${chosen(FAMILY)}.all(f, f in ${HETZNER_FAMILIES})`,
    'AWS and GCP are off, so their families will not be used.',
  ),
  warning(
    FAMILY,
    `'arm64' in ${chosen(ARCH)} || !${chosen(FAMILY)}.exists(f, ${IS_ARM})`,
    'The Arm families will not be used until arm64 is among the architectures.',
  ),
  warning(
    FAMILY,
    `'amd64' in ${chosen(ARCH, "['amd64']")} || ${chosen(FAMILY)}.all(f, ${IS_ARM})`,
    'The x86 families will not be used until amd64 is among the architectures.',
  ),
  warning(
    CAPACITY_TYPE,
    `!${isOn('hetzner')} || 'on-demand' in ${chosen(CAPACITY_TYPE, "['on-demand']")}`,
    'Hetzner sells no spot capacity, so no nodes will start there.',
  ),
];
