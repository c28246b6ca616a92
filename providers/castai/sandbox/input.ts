import { snakeCase } from 'change-case';
import { z } from 'zod';
import type { JsonObject } from '#core/json.ts';
import type { SandboxCluster } from './state.ts';

export function refuse(status: number, message: string, fieldViolations: JsonObject[] = []): Response {
  return Response.json({ message, fieldViolations }, { status });
}

const readOnly = z.never('is read-only').optional();
const name = z.string().regex(/\S/, 'must not be blank');

export function check(shape: z.ZodType, body: JsonObject | undefined): Response | undefined {
  const violations = shape.safeParse(body).error?.issues.map(({ path, message }) => ({
    field: path
      .map((key) => (typeof key === 'number' ? `[${key}]` : `.${snakeCase(String(key))}`))
      .join('')
      .slice(1),
    description: message,
  }));
  return violations && refuse(400, 'Bad Request', violations);
}

/** The rules that the service itself is known to hold to, written apart from our schemas. */
export function configurationFault(
  cluster: SandboxCluster,
  body: JsonObject | undefined,
  creating: boolean,
): Response | undefined {
  const known = JSON.stringify(cluster.suggestions.subnets);
  const subnet = z
    .string()
    .refine((id) => known.includes(`"id":${JSON.stringify(id)}`), "is not in the cluster's network");
  const shape = z.object({
    name: creating ? name : readOnly,
    id: readOnly,
    version: readOnly,
    default: readOnly,
    createdAt: readOnly,
    updatedAt: readOnly,
    subnets: z.array(subnet).optional(),
    initScript: z.base64('must be base64').nullish(),
    sshPublicKey: z.base64('must be base64').nullish(),
    eks: z.object({ instanceProfileArn: z.string('is required').min(1) }).optional(),
    aks: z.object({ maxPodsPerNode: z.int().min(10).max(250).optional() }).optional(),
  });
  return check(shape, body);
}

export function templateFault(
  cluster: SandboxCluster,
  body: JsonObject | undefined,
  creating: boolean,
): Response | undefined {
  const exists = (id: string) => id === '' || cluster.configurations.some((other) => other.id === id);
  const shape = z.object({
    name: creating ? name : readOnly,
    version: readOnly,
    configurationName: readOnly,
    configurationId: z.string().refine(exists, 'node configuration not found').optional(),
    customTaints: z
      .array(z.object({ key: z.string().min(1), effect: z.enum(['NoSchedule', 'NoExecute']).optional() }))
      .optional(),
    constraints: z
      .object({ azs: z.array(z.enum(cluster.zones, "is not a zone of the cluster's region")).optional() })
      .optional(),
  });
  return check(shape, body);
}
