import { setImmediate as nextTurn } from 'node:timers/promises';
import { Gauge, type Registry } from 'prom-client';

export function gauge<Label extends string>(
  registry: Registry,
  name: string,
  labelNames: Label[],
  help: string,
): Gauge<Label> {
  return new Gauge({ name, help, labelNames, registers: [registry] });
}

/** Thousands of clusters make long texts, so other requests get a turn before each metric. */
export async function textOf(registry: Registry): Promise<string> {
  let text = '';
  for (const { name } of registry.getMetricsAsArray()) {
    await nextTurn();
    text += `${await registry.getSingleMetricAsString(name)}\n\n`;
  }
  return text;
}
