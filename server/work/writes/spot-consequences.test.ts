import { describe, expect, it } from 'vitest';
import { addressPath } from '#core/address.ts';
import {
  BILLING,
  DASHBOARDS,
  edited,
  KAFKA,
  PREVIEWS,
  SEARCH,
  SPARK,
  STOREFRONT,
} from '#providers/spot/testing/harness.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';

async function opened([kind, parent, id]) {
  const { request } = await gatewayForTest({
    config: { connections: [{ id: 'ocean', provider: 'spot', sandbox: true }] },
  });
  const path = `/api/v1/resources/${addressPath({ connection: 'ocean', kind, parent, id })}`;
  async function put(edits, query, options) {
    const base = (await request('GET', path)).body.document;
    const { status, body } = await request('PUT', path + query, {
      body: { base, draft: edited(base, edits), options },
    });
    expect(status, JSON.stringify(body)).toBe(200);
    return body;
  }
  return { plan: (edits) => put(edits, '?dryRun=true'), save: (edits, options) => put(edits, '', options) };
}

const LAUNCH = '/compute/launchSpecification';
const UPDATE = '/thirdPartiesIntegration/elasticBeanstalk/managedActions/platformUpdate';
const STEP = '/autoScale/down/maxScaleDownPercentage';
const REVERTS = '/strategy/revertToPreferred/shouldPerform';

it.each([
  [STOREFRONT, {}, { '/nodeCountLimits/minCount': 1 }, true],
  [STOREFRONT, {}, { '/nodeCountLimits/minCount': undefined }, true],
  [STOREFRONT, {}, { '/nodeCountLimits/minCount': 5 }, false],
  [STOREFRONT, {}, { '/autoScale/headrooms/0/numOfUnits': 1 }, true],
  [STOREFRONT, {}, { '/autoScale': undefined }, true],
  [STOREFRONT, {}, { '/autoScale/headrooms/0/numOfUnits': 3 }, false],
  [STOREFRONT, { '/autoScale/autoHeadroomPercentage': 20 }, { '/autoScale/autoHeadroomPercentage': 5 }, true],
  [STOREFRONT, {}, { '/autoScale/autoHeadroomPercentage': 5 }, false],
  [STOREFRONT, {}, { '/strategy/shouldUtilizeCommitments': true }, true],
  [STOREFRONT, {}, { '/strategy/shouldUtilizeCommitments': false }, false],
  [SEARCH, {}, { '/strategy/shouldUtilizeCommitments': false }, true],
  [SEARCH, {}, { '/restrictScaleDown': undefined }, true],
  // The cluster's template allows 20 nodes, and shuts down at weekends.
  [PREVIEWS, { '/nodeCountLimits/maxCount': 50 }, { '/nodeCountLimits/maxCount': undefined }, true],
  [PREVIEWS, {}, { '/nodeCountLimits/maxCount': undefined }, false],
  [PREVIEWS, { '/scheduling/shutdownHours/isEnabled': false }, { '/scheduling': undefined }, true],
  [KAFKA, { [STEP]: 10 }, { [STEP]: 50 }, true],
  [KAFKA, { [STEP]: 10 }, { [STEP]: 5 }, false],
  [SPARK, {}, { '/scheduling/tasks/0/config/headrooms/0/numOfUnits': 0 }, true],
  [SPARK, {}, { '/scheduling/tasks/0/cronExpression': '0 9 * * *' }, true],
  [DASHBOARDS, { [REVERTS]: true }, { '/preferredTypes': ['c2-standard-4'] }, true],
  [DASHBOARDS, { [REVERTS]: false }, { '/preferredTypes': ['c2-standard-4'] }, false],
  [BILLING, {}, { '/capacity/minimum': 1 }, true],
  [BILLING, {}, { '/capacity/maximum': 4 }, true],
  [BILLING, {}, { '/capacity/maximum': 9 }, false],
  [
    BILLING,
    {},
    { '/scheduling/tasks/1': { taskType: 'roll', frequency: 'hourly', batchSizePercentage: 50 } },
    true,
  ],
  [BILLING, {}, { [`${LAUNCH}/healthCheckType`]: 'ELB' }, true],
  [BILLING, {}, { [`${LAUNCH}/healthCheckGracePeriod`]: 10 }, true],
  [BILLING, {}, { [`${LAUNCH}/healthCheckGracePeriod`]: 600 }, false],
  [BILLING, { [`${LAUNCH}/autoHealing`]: false }, { [`${LAUNCH}/healthCheckType`]: 'ELB' }, false],
  [BILLING, { [`${LAUNCH}/autoHealing`]: false }, { [`${LAUNCH}/autoHealing`]: undefined }, true],
  [BILLING, {}, { '/strategy/revertToSpot': { performAt: 'always' } }, true],
  [BILLING, {}, { [`${UPDATE}/timeWindow`]: 'Mon:02:00-Mon:04:00' }, true],
  [BILLING, {}, { [`${UPDATE}/updateLevel`]: undefined }, true],
])('on %s after %j, %j needs an acknowledgement: %s', async (group, first, edits, disruptive) => {
  const { plan, save } = await opened(group);
  await save(first);
  const { changes, consequences } = await plan(edits);
  expect(changes).not.toEqual([]);
  expect(consequences).toMatchObject({ disruptive });
  if (disruptive)
    expect(changes.filter(({ impact }) => !['none', 'new-nodes'].includes(impact))).not.toEqual([]);
});

describe('after a save', () => {
  const DISK = '/nodePoolProperties/osDiskSizeGB';

  it('only the changes that running nodes lack wait for a roll, also beside one that may replace some', async () => {
    const { save } = await opened(STOREFRONT);
    const edits = {
      [DISK]: 256,
      '/labels/tier': 'edge',
      '/strategy/spotPercentage': 10,
      '/nodeCountLimits/minCount': 5,
    };
    expect((await save(edits)).write).toEqual({
      notApplied: [],
      suggestedActions: ['roll'],
      awaitingRoll: [DISK],
    });
  });

  it('no roll is offered for more capacity', async () => {
    const { save } = await opened(BILLING);
    expect((await save({ '/capacity/target': 6 })).write).toEqual({ notApplied: [], suggestedActions: [] });
  });

  it('tags wait for a roll unless they were applied to running nodes', async () => {
    const { save } = await opened(KAFKA);
    const tagged = (tagValue) => ({ '/tags': [{ tagKey: 'team', tagValue }] });
    expect((await save(tagged('a'))).write.suggestedActions).toEqual(['roll']);
    expect((await save(tagged('b'), { autoApplyTags: true })).write.suggestedActions).toEqual([]);
  });

  it('a change that did not stick waits for nothing', async () => {
    const { save } = await opened(['aks-vng', 'o-a1c5e002', 'vng-fa017002']);
    expect((await save({ [DISK]: 256 })).write).toMatchObject({
      notApplied: [expect.anything()],
      suggestedActions: [],
    });
  });
});
