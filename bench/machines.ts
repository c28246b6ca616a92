// Times the editor's whole question (matches, every option's count, clashes, fixes and savings) over a catalogue
// in which every type is sold in every region, both on demand and as spot. Run: npm run bench:machines
import { cpus } from 'node:os';
import { CLOUDS } from '#core/machines/catalog.ts';
import { evaluate } from '#core/machines/outcome.ts';
import { report } from '#core/machines/report.ts';
import { buildCatalog } from '#providers/catalog/testing/catalog.ts';
import { regionsOf } from '#providers/catalog/facts/regions.ts';
import { BUILT_IN_TYPES } from '#providers/catalog/types.ts';
import { fleetMachines } from '#providers/cloudfleet/machines.ts';
import { nodePoolMachines } from '#providers/kubernetes/machines.ts';

const BUDGET_MS = 50;
const ROUNDS = 25;

function fullCatalog(cloud) {
  const types = BUILT_IN_TYPES.filter((type) => type.cloud === cloud);
  const source = { name: 'Made up', date: '2026-01-01', currency: cloud === 'hetzner' ? 'EUR' : 'USD' };
  const lists = regionsOf(cloud).flatMap((region, place) =>
    ['on-demand', 'spot'].map((capacity, discount) => ({
      region,
      capacity,
      source,
      prices: types.map(({ type, vcpus }, index) => [
        type,
        (vcpus * (40 + ((index + place) % 23))) / (1000 + 2000 * discount),
      ]),
    })),
  );
  return buildCatalog(cloud, { types: [], lists });
}

const catalog = CLOUDS.flatMap(fullCatalog);

const on = { enabled: true };
const fleet = (constraints) =>
  fleetMachines({ hetzner: on, aws: on, gcp: on, limits: { cpu: 256 }, constraints });
const requirement = (name, operator, ...values) => ({
  key: `karpenter.k8s.aws/instance-${name}`,
  operator,
  values,
});
const requirements = [requirement('category', 'In', 'c', 'm', 'r'), requirement('generation', 'Gt', '4')];

const QUERIES = {
  'fleet, three clouds, no constraints': fleet({}),
  'fleet, 40 regions, on demand': fleet({
    'topology.kubernetes.io/region': [...regionsOf('aws'), ...regionsOf('gcp').slice(0, 22)],
    'karpenter.sh/capacity-type': ['on-demand'],
  }),
  'fleet that matches nothing': fleet({
    'cfke.io/instance-family': ['cax', 't2a'],
    'topology.kubernetes.io/region': ['us-east-1'],
    'karpenter.sh/capacity-type': ['spot'],
  }),
  'node pool, any region': await nodePoolMachines(
    { spec: { template: { spec: { requirements } } } },
    async () => [],
  ),
};

const offers = catalog.reduce((total, machine) => total + machine.offers.length, 0);
const awsTypes = catalog.filter(({ cloud }) => cloud === 'aws').length;
console.log(
  `${catalog.length} types (${awsTypes} at AWS), ${offers} offers; ${cpus()[0].model}, Node ${process.version}`,
);

const rows = Object.entries(QUERIES).map(([query, value]) => {
  let matches;
  const rounds = Array.from({ length: ROUNDS }, () => {
    const [start, used] = [performance.now(), process.cpuUsage()];
    matches = report(evaluate(catalog, value), { offset: 0, limit: 100 }).total;
    const { user, system } = process.cpuUsage(used);
    return { wall: performance.now() - start, cpu: (user + system) / 1000 };
  });
  const median = (clock) =>
    Number(
      rounds
        .map((round) => round[clock])
        .toSorted((a, b) => a - b)
        [ROUNDS >> 1].toFixed(1),
    );
  return {
    query,
    matches,
    cpuMs: median('cpu'),
    wallMs: median('wall'),
    firstCpuMs: Math.round(rounds[0].cpu),
    // An answer takes no break, so the longest is the longest stall.
    stallMs: Math.round(Math.max(...rounds.map(({ wall }) => wall))),
  };
});
console.table(rows);
// Processor time, since the wall clock also counts whatever else the machine is doing.
if (rows.some(({ cpuMs }) => cpuMs >= BUDGET_MS)) {
  console.error(`A median is over the budget of ${BUDGET_MS} ms.`);
  process.exitCode = 1;
}
