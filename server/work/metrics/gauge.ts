import { Gauge, type Registry } from 'prom-client';

export function gauge<Label extends string>(
  registry: Registry,
  name: string,
  labelNames: Label[],
  help: string,
): Gauge<Label> {
  return new Gauge({ name, help, labelNames, registers: [registry] });
}
