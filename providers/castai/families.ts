import type { Cloud, MachineType } from '#core/machines/catalog.ts';
import type { Option } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { familyOptions } from '../catalog/options.ts';
import { azureKey } from '../catalog/traits.ts';
import { BUILT_IN_TYPES } from '../catalog/types.ts';

const AZURE_SIZE = /^Standard_([A-Z]+)\d+(?:-\d+)?([a-z]*)(_[A-Za-z]\w*?)??(?:_(v\d+))?$/;

/**
 * A type's family as CAST AI's examples spell it. At Azure that is the size without its vCPUs, in capitals:
 * `Standard_D4s_v5` is in `standard_DSv5`, and `Standard_NC4as_T4_v3` in `standard_NCASv3_T4`.
 */
export function familyAtCast({ cloud, type, family }: MachineType): string {
  const [, series, features = '', device = '', version = ''] =
    (cloud === 'azure' && AZURE_SIZE.exec(type)) || [];
  return series ? `standard_${series}${features.toUpperCase()}${version}${device.toUpperCase()}` : family;
}

/** Joins CAST AI's spelling of an Azure family with Azure's own: `standard_DSv5`, `standardDSv5Family`, `Dsv5`. */
export const familyKey = (cloud: Cloud, name: string): string =>
  cloud === 'azure' ? azureKey(name).replaceAll(/^standard|family$/g, '') : name;

const TYPES = BUILT_IN_TYPES.map((type) => ({ ...type, family: familyAtCast(type) }));

export const castFamilyOptions = (clouds: Cloud[]): Option[] => familyOptions(clouds, TYPES);

/** Families at AWS and GCP begin in lower case, so this needs no cloud. */
export const FAMILY_SPELLING: Schema = {
  pattern: '^([^A-Z]|Standard_|$)',
  'x-ui': {
    patternHint: 'CAST AI spells families like m7i, n2d and standard_DSv5, and may not know this one.',
  },
};
