import { METRICS_TYPE, type Metrics } from '#server/work/metrics/metrics.ts';
import { route, type Route } from '../route.ts';

export function metricsRoutes(metrics: Metrics): Route[] {
  return [
    route({
      method: 'GET',
      path: '/metrics',
      summary: 'Give Prometheus the figures of this replica and of the whole estate',
      // The path names no target, so the scope has to cover everything.
      access: 'read',
      responses: { 200: "Prometheus's text format" },
      handle: async () => new Response(await metrics.text(), { headers: { 'Content-Type': METRICS_TYPE } }),
    }),
  ];
}
