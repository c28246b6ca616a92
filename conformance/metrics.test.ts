import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { folderForTest, gatewayForTest } from '#server/testing/gateway.ts';
import { scrape } from '#server/testing/metrics.ts';

const page = readFileSync(resolve(import.meta.dirname, '../docs/metrics.md'), 'utf8');
const rules = /```yaml\n(groups:.*?)```/s.exec(page)![1];

function promtool(args: string[], input?: string) {
  const { error, status, stdout, stderr } = spawnSync('promtool', args, { input, encoding: 'utf8' });
  if (error)
    throw new Error("promtool is missing. .ci/run installs it, with Debian's prometheus.", { cause: error });
  return { status, output: stdout + stderr };
}

test('promtool finds no fault in a scrape, and the manual names exactly what it holds', async () => {
  const connections = ['cloudfleet', 'kubernetes'].map((id) => ({ id, provider: id, sandbox: true }));
  const gateway = await gatewayForTest({ config: { connections } });
  // The trend takes today's sample.
  await vi.waitFor(async () => {
    await gateway.request('GET', '/api/v1/costs/trend');
    expect((await scrape(gateway)).sum('fleetform_cluster_monthly_cost')).toBeGreaterThan(0);
  }, 30_000);
  await gateway.request('GET', '/api/v1/resources/kubernetes/nodepools.karpenter.sh/-/absent');
  const { text, sum } = await scrape(gateway);
  expect(
    sum('fleetform_provider_errors_total', { connection: 'kubernetes', failure: 'not-found' }),
  ).toBeGreaterThan(0);

  expect(promtool(['check', 'metrics'], text)).toEqual({ status: 0, output: '' });
  expect(promtool(['check', 'metrics'], `${text}# TYPE late counter\nlate 1\n`).status).not.toBe(0);
  expect(new Set(page.match(/fleetform_\w+/g))).toEqual(new Set(text.match(/(?<=^# TYPE )fleetform_\w+/gm)));
});

test("the manual's alerts fire when they should, and only then", () => {
  const folder = folderForTest();
  const at = (minutes: number, expr: string, labels?: string) => ({
    expr: `ALERTS{alertname="${expr}",alertstate="firing"}`,
    eval_time: `${minutes}m`,
    exp_samples: labels
      ? [{ labels: `ALERTS{alertname="${expr}",alertstate="firing",${labels}}`, value: 1 }]
      : [],
  });
  const series = (values: Record<string, string>) =>
    Object.entries(values).map(([name, each]) => ({ series: `fleetform_${name}`, values: each }));
  const tests = [
    {
      interval: '1m',
      input_series: series({
        'index_gaps{connection="well"}': '0x40',
        'index_gaps{connection="ill"}': '0x10 1x30',
        'writes_total{type="update",outcome="refused"}': '0+1x40',
        'writes_total{type="update",outcome="unknown"}': '0x20 1x20',
        'cluster_resources{cluster="shop",state="ready"}': '5x40',
        'cluster_resources{cluster="shop",state="failing"}': '0x10 2x30',
      }),
      promql_expr_test: [
        at(20, 'FleetformCannotRead'),
        at(30, 'FleetformCannotRead', 'connection="ill"'),
        at(20, 'FleetformWriteFailed'),
        at(25, 'FleetformWriteFailed', 'outcome="unknown"'),
        at(20, 'FleetformResourcesFailing'),
        at(30, 'FleetformResourcesFailing', 'cluster="shop"'),
      ],
    },
  ];
  expect(parse(rules).groups[0].rules).toHaveLength(3);
  writeFileSync(join(folder, 'rules.yaml'), rules);
  writeFileSync(join(folder, 'tests.yaml'), stringify({ rule_files: ['rules.yaml'], tests }));
  expect(promtool(['check', 'rules', join(folder, 'rules.yaml')])).toMatchObject({ status: 0 });
  const { status, output } = promtool(['test', 'rules', join(folder, 'tests.yaml')]);
  expect(status, output).toBe(0);
});
