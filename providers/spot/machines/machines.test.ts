import { describe, expect, it } from 'vitest';
import { edited, reportOn, triedFixes, typesIn } from '../../catalog/testing/match.ts';
import { aksMachines } from './aks.ts';
import { beanstalkMachines } from './beanstalk.ts';
import { awsMachines, ecsMachines, gkeMachines } from './launch-spec.ts';

describe('an AKS group', () => {
  const cluster = { aks: { region: 'polandcentral' } };
  const filtered = (filters, template) =>
    aksMachines({ vmSizes: { filters } }, { ...cluster, virtualNodeGroupTemplate: template });

  it('joins the spellings of a series, compares them whole, and names one that does not exist', () => {
    const { items, warnings } = reportOn(filtered({ series: ['D v3', 'Dds_v4', 'E'], excludeSeries: ['D'] }));
    expect(new Set(items.map(({ family }) => family))).toEqual(new Set(['Dv3', 'Ddsv4']));
    expect(warnings.map(({ message }) => message)).toEqual(['The catalogue knows no series "E".']);
  });

  it.each([
    ['X86_64', ['Dasv5', 'Dsv5']],
    ['INTEL64', ['Dsv5']],
    ['AMD64', ['Dasv5']],
    ['arm64', ['Dpsv6']],
  ])('reads the architecture %s', (architecture, families) => {
    const query = filtered({ architectures: [architecture], series: ['Dsv5', 'Dasv5', 'Dpsv6'], maxVCpu: 2 });
    expect(
      reportOn(query)
        .items.map(({ family }) => String(family))
        .toSorted(),
    ).toEqual(families);
  });

  it('filters by GPU', () => {
    expect(typesIn(filtered({ gpuTypes: ['nvidia-tesla-t4'], minGpu: 2 }))).toEqual([
      'Standard_NC64as_T4_v3',
    ]);
  });

  it("takes a blank field from the cluster's template, and says so in a clash", () => {
    const { reasons, fixes } = reportOn(
      filtered({ series: ['Dv3'] }, { vmSizes: { filters: { minVCpu: 96 } } }),
    );
    expect(reasons[0].message).toBe(
      'No machine fits series Dv3 with minimum vCPUs 96 (from the cluster). With series Dv3, minimum vCPUs can be at most 64.',
    );
    expect(fixes[0].edits).toEqual([{ path: '/vmSizes/filters/minVCpu', value: 64 }]);
  });

  it.each([
    [{ series: ['Zz9'] }, 'No machine fits series Zz9. The catalogue knows no such series.'],
    [{ series: ['D v3'], excludeSeries: ['Dv3'] }, 'No machine fits series D v3 with series other than Dv3.'],
  ])('explains %j', (filters, message) =>
    expect(reportOn(filtered(filters)).reasons[0].message).toBe(message),
  );

  it('names the filters that it cannot apply', () => {
    expect(filtered({ minNICs: 2, diskPerformance: null }).notApplied).toEqual([
      { path: '/vmSizes/filters/minNICs', title: 'Network interfaces' },
    ]);
  });

  it('suggests spot to a group without any', () => {
    const draft = { strategy: { spotPercentage: 0 }, vmSizes: { filters: { series: ['Dsv5'] } } };
    const [saving] = reportOn(aksMachines(draft, cluster)).savings;
    expect(edited(draft, saving).strategy).toEqual({ spotPercentage: 50 });
  });
});

describe('a launch specification', () => {
  const cluster = { region: 'us-east-1' };

  it('expands wildcards in families, whatever their case', () => {
    const instanceTypesFilters = {
      includeFamilies: ['C5*', '*7*-flex'],
      excludeFamilies: ['*d'],
      maxVcpu: 2,
    };
    expect(typesIn(awsMachines({ instanceTypesFilters }, cluster)).toSorted()).toEqual([
      'c5.large',
      'c5a.large',
      'c5n.large',
      'c7i-flex.large',
      'm7i-flex.large',
    ]);
  });

  it('names any filter that it does not know as not applied', () => {
    const instanceTypesFilters = { minEnis: 2, excludeMetal: false, hypervisor: [], minVcpu: 2 };
    expect(awsMachines({ instanceTypesFilters }, cluster).notApplied.map(({ path }) => path)).toEqual([
      '/instanceTypesFilters/minEnis',
    ]);
  });

  it('keeps within what the cluster allows, and offers no fix that only the cluster could make', async () => {
    const narrow = { ...cluster, compute: { instanceTypes: { whitelist: ['m5.large'] } } };
    const draft = { instanceTypes: ['c5.large'] };
    expect(reportOn(ecsMachines(draft, narrow)).reasons).toEqual([
      { paths: ['/instanceTypes'], message: expect.stringContaining('m5.large (from the cluster)') },
    ]);
    expect(await triedFixes(draft, (group) => ecsMachines(group, narrow))).toEqual([
      { label: 'Allow m5.large', promised: 1, matched: 1 },
      { label: 'Allow any instance type', promised: 1, matched: 1 },
    ]);
  });

  it("narrows Spot's answer by what Spot was not asked about", () => {
    const instanceTypes = { blacklist: ['m5.large', 'm99.large'], filters: { maxVcpu: 4, minEnis: 3 } };
    const query = awsMachines(
      { instanceTypesFilters: { minEnis: 2 } },
      { ...cluster, compute: { instanceTypes } },
    );
    const types = ['m5.large', 'm5.xlarge', 'm5.2xlarge', 'm99.large', 'm99.xlarge'].map((type) => ({
      type,
    }));
    const answer = { provider: 'Spot', about: '/instanceTypesFilters', types };
    expect(reportOn({ ...query, answer })).toMatchObject({
      items: [{ type: 'm5.xlarge' }, { type: 'm99.xlarge', onDemand: 'unknown' }],
      notApplied: [{ title: 'Network interfaces (from the cluster)' }],
    });
  });

  it("takes a GKE group's region from its cluster's zones", () => {
    const inZone = (zone) =>
      gkeMachines({ filters: { includeFamilies: ['t2a'] } }, { compute: { availabilityZones: [zone] } });
    expect(reportOn(inZone('us-central1-a')).total).toBe(7);
    expect(reportOn(inZone('europe-west3-a')).reasons[0].message).toContain('with region europe-west3');
  });
});

it('prices a Beanstalk group at its maximum, and warns when spot rests on two types', () => {
  const { total, prices, warnings } = reportOn(
    beanstalkMachines({
      region: 'us-east-1',
      capacity: { maximum: 10 },
      compute: { instanceTypes: { spot: ['m5.large', 'c5.large'] } },
    }),
  );
  expect(total).toBe(2);
  expect(prices[0].monthly.high).toBeCloseTo(0.096 * 730 * 10, -1);
  expect(warnings).toMatchObject([
    { path: '/compute/instanceTypes/spot', message: expect.stringContaining('only 2 types') },
  ]);
});
