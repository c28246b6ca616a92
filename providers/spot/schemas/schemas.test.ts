import { describe, expect, it } from 'vitest';
import { diff } from '#core/diff.ts';
import { fieldAt } from '#core/form/field.ts';
import { sectionsOf } from '#core/form/layout.ts';
import { assess, gravest } from '#core/impact/assess.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { connectToSandbox } from '../../kit/imitation.ts';
import { fieldsWithoutImpact } from '../../kit/testing/review.ts';
import { spot } from '../index.ts';
import {
  BILLING,
  DASHBOARDS,
  edited,
  KAFKA,
  open,
  PREVIEWS,
  SEARCH,
  SPARK,
  STOREFRONT,
} from '../testing/harness.ts';

const BEANSTALK = '/thirdPartiesIntegration/elasticBeanstalk';

async function editing(group, edits) {
  const { kind, read } = await open(group);
  const [{ schema }, { document }] = [await kind.describe(), await read()];
  return { schema, base: document, draft: edited(document, edits) };
}

it('every group in the sandbox passes its schema without a warning', async () => {
  for (const kind of await connectToSandbox(spot).kinds()) {
    const validate = createValidator((await kind.describe()).schema, celRules);
    const groups = (await Promise.all((await kind.parents()).map(({ id }) => kind.list(id)))).flat();
    expect(groups).not.toEqual([]);
    expect(groups.flatMap(({ document }) => validate(document, { base: document }))).toEqual([]);
  }
});

it.each(spot.offlineKinds)('the sections of $id name real fields, and leave none over', ({ schema }) => {
  const { sections } = schema['x-ui'];
  expect(
    sections.flatMap(({ fields }) => fields).filter((pointer) => !fieldAt(schema, pointer).known),
  ).toEqual([]);
  expect(sectionsOf(schema, {}).map(({ title }) => title)).toEqual(sections.map(({ title }) => title));
});

it.each(spot.offlineKinds)('every field of $id has an impact', ({ id, schema }) => {
  // A Beanstalk group's other integrations are not drawn.
  const isDrawn = (path) => id !== 'beanstalk-group' || !path.startsWith('/thirdPartiesIntegration');
  expect(fieldsWithoutImpact(schema).filter(isDrawn)).toEqual([]);
});

describe('a rule', () => {
  it.each([
    [STOREFRONT, '/nodeCountLimits/minCount', 31, 'warning'],
    [STOREFRONT, '/vmSizes/filters/excludeSeries', ['Dsv5'], 'warning'],
    [STOREFRONT, '/nodePoolProperties/osSKU', 'Windows2022', 'error'],
    [STOREFRONT, '/nodePoolProperties/osDiskSizeGB', 30, 'error'],
    [STOREFRONT, '/nodePoolProperties/osDiskSizeGB', 2000, 'warning'],
    [STOREFRONT, '/nodePoolProperties/kubernetesVersion', 1.3, 'error'],
    [STOREFRONT, '/labels/kubernetes.io~1arch', 'arm64', 'error'],
    [SEARCH, '/taints/0/key', 'kubernetes.azure.com/scalesetpriority', 'error'],
    [PREVIEWS, '/scheduling/shutdownHours/timeWindows', [], 'error'],
    [PREVIEWS, '/scheduling/shutdownHours/timeWindows/0', 'weekends', 'warning'],
    [KAFKA, '/preferredSpotTypes', ['c5.large'], 'warning'],
    [SPARK, '/labels/0/key', 'spotinst.io/node-lifecycle', 'error'],
    [DASHBOARDS, '/serviceAccount', 'other@example.com', 'error'],
    [BILLING, '/scheduling/tasks/1/scaleMinCapacity', 1, 'warning'],
    [BILLING, '/capacity/minimum', 5, 'error'],
    [BILLING, '/capacity/target', undefined, 'error'],
    [BILLING, `${BEANSTALK}/managedActions/platformUpdate/timeWindow`, undefined, 'error'],
  ])('of %s at %s answers %j with: %s', async (group, path, value, severity) => {
    const { schema, base, draft } = await editing(group, { [path]: value });
    expect(createValidator(schema, celRules)(draft, { base })).toMatchObject([{ path, severity }]);
  });
});

it.each([
  [KAFKA, '/instanceTypesFilters', { minVcpu: 2 }, '/instanceTypes'],
  [KAFKA, '/images', [{ id: 'ami-01' }], '/imageId'],
  [SPARK, '/rootVolumeSize', 50, '/blockDeviceMappings'],
  [DASHBOARDS, '/filters', { minVcpu: 2 }, '/instanceTypes'],
  [BILLING, '/scheduling/tasks/0/frequency', 'daily', '/scheduling/tasks/0/cronExpression'],
])('both sides of a pair are refused: %s %s', async (group, path, value, otherSide) => {
  const { schema, base, draft } = await editing(group, { [path]: value });
  const issues = createValidator(schema)(draft, { base });
  expect(issues).toContainEqual(expect.objectContaining({ path, severity: 'error' }));
  expect(issues).toContainEqual(expect.objectContaining({ path: otherSide, severity: 'error' }));
});

describe('the impact', () => {
  it.each([
    [STOREFRONT, '/name', 'shop', 'none'],
    [STOREFRONT, '/vmSizes/filters/series', ['Dsv5'], 'new-nodes'],
    [STOREFRONT, '/labels/tier', 'edge', 'running-nodes'],
    [STOREFRONT, '/nodeCountLimits/maxCount', 40, 'none'],
    [STOREFRONT, '/nodeCountLimits/maxCount', 5, 'running-nodes'],
    [STOREFRONT, '/strategy/spotPercentage', 10, 'replaces-nodes'],
    [PREVIEWS, '/scheduling/shutdownHours/isEnabled', false, 'none'],
    [PREVIEWS, '/scheduling/shutdownHours/timeWindows/1', 'Wed:01:00-Wed:02:00', 'running-nodes'],
    [SPARK, '/labels/0/value', 'etl', 'new-nodes'],
    [BILLING, '/capacity/target', 3, 'running-nodes'],
    [BILLING, '/capacity/target', 5, 'new-nodes'],
    [BILLING, `${BEANSTALK}/deploymentPreferences/automaticRoll`, true, 'replaces-nodes'],
  ])('on %s of setting %s to %j is %s', async (group, path, value, impact) => {
    const { schema, base, draft } = await editing(group, { [path]: value });
    expect(gravest(diff(schema, base, draft).map((change) => assess(schema, change).impact))).toBe(impact);
  });
});
