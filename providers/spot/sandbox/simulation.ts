import type { RequestHandler } from 'msw';
import type { JsonObject } from '#core/json.ts';
import type { MachineType } from '#core/machines/catalog.ts';
import { BUILT_IN_TYPES } from '../../catalog/types.ts';
import { strings } from '../../kit/facts.ts';
import { CATEGORIES } from '../machines/launch-spec.ts';
import { numberAt } from '../wire.ts';
import { bodyUnder, type Route } from './api.ts';
import { findCluster } from './ocean.ts';

function fits(value: string, pattern: string): boolean {
  const [actual, wanted] = [value.toLowerCase(), pattern.toLowerCase()];
  return wanted.endsWith('*') ? actual.startsWith(wanted.slice(0, -1)) : actual === wanted;
}

/** Filters on facts that the catalogue lacks, such as the hypervisor, let everything through. */
function passes(type: MachineType, filters: JsonObject): boolean {
  const between = (name: string, value: number): boolean =>
    value >= (numberAt(filters, `/min${name}`) ?? 0) &&
    value <= (numberAt(filters, `/max${name}`) ?? Infinity);
  const listed = (name: string, value: string): boolean =>
    strings(filters[name]).some((entry) => fits(value, entry));
  const allowed = (name: string, value: string): boolean =>
    strings(filters[name]).length === 0 || listed(name, value);
  return (
    between('Vcpu', type.vcpus) &&
    between('MemoryGiB', type.memoryGiB) &&
    between('Gpu', type.gpus) &&
    allowed('categories', CATEGORIES[type.category]) &&
    allowed('architectures', type.architecture === 'arm64' ? 'arm64' : 'x86_64') &&
    allowed('includeFamilies', type.family) &&
    !listed('excludeFamilies', type.family) &&
    allowed('includeGenerations', String(type.generation)) &&
    !listed('excludeGenerations', String(type.generation)) &&
    !(filters.excludeMetal === true && type.metal)
  );
}

export const simulationHandler = (route: Route): RequestHandler =>
  route(
    'post',
    '/ocean/aws/k8s/cluster/:oceanId/instanceTypeFiltersSimulation',
    ({ state, parameter, body }) => {
      findCluster(state, 'aws-vng', parameter('oceanId'));
      const filters = bodyUnder('filters', body);
      const types = BUILT_IN_TYPES.filter((type) => type.cloud === 'aws' && passes(type, filters));
      return [{ filteredInstanceTypes: types.map(({ type }) => type) }];
    },
  );
