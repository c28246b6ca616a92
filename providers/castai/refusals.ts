import { z } from 'zod';
import type { ProviderRequest } from '#core/api/writes.ts';
import { isObject } from '#core/json.ts';
import { ProviderError } from '../kit/errors.ts';
import { failureOfStatus, type Reply } from '../kit/http.ts';
import { findField, findFieldInText, refusalAt } from '../kit/refusals.ts';
import { autoscalerSchema } from './schema/autoscaler.ts';
import { configurationSchema } from './schema/configuration.ts';
import { templateSchema } from './schema/template.ts';
import { POLICY_BLOCKS } from './shapes.ts';

const errorShape = z.object({
  message: z.string(),
  fieldViolations: z
    .array(z.object({ field: z.string().catch(''), description: z.string().catch('') }))
    .catch([]),
});

/** Gateways send a lone `message` too, so only the list beside it marks an error as CAST AI's. */
const ownError = z.object({ fieldViolations: z.array(z.unknown()).nullable() });

/** A delete answers `{}`, and any other call with the object or list that it is about. */
export function isOwnSuccess({ json }: Reply, { method }: ProviderRequest): boolean {
  if (!isObject(json)) return false;
  if (method === 'DELETE') return Object.keys(json).length === 0;
  return ['id', 'name', 'availableInstanceTypes', ...POLICY_BLOCKS].some((key) => Object.hasOwn(json, key));
}

export function explain({ status, json }: Reply, request: ProviderRequest): ProviderError | undefined {
  const failure = failureOfStatus(status);
  if (failure === 'unauthenticated') {
    const advice = 'A key works in one region only, so check the url as well.';
    return new ProviderError(failure, `CAST AI did not accept the connection's API key (401). ${advice}`);
  }
  const { data: error } = errorShape.safeParse(json);
  if (!error) return undefined;
  if (['not-found', 'timeout'].includes(failure) && !ownError.safeParse(json).success) return undefined;
  const { message, fieldViolations } = error;
  const details = fieldViolations.map(({ field, description }) =>
    [field, description].filter(Boolean).join(': '),
  );
  const said = [message, ...details].filter(Boolean).join('; ');
  if (failure === 'bad-reply') return new ProviderError(failure, said);

  const refused = `CAST AI answered ${status}: ${said}`;
  const isPolicies = request.url.endsWith('/policies');
  if (isPolicies && /template has changed|refetch the policies/i.test(said))
    return new ProviderError('stale', refused);
  if (fieldViolations.some(({ field }) => field === 'credentials')) {
    const advice = "This is about the cluster's cloud credentials at CAST AI, not the API key.";
    return new ProviderError('forbidden', `${refused}. ${advice}`);
  }
  if (failure === 'forbidden' && request.method !== 'GET') {
    return new ProviderError(failure, `${refused}. The API key may be read-only.`);
  }
  if (failure !== 'invalid') return new ProviderError(failure, refused);

  const ofNodes = request.url.includes('/node-configurations') ? configurationSchema : templateSchema;
  const schema = isPolicies ? autoscalerSchema : ofNodes;
  const issues = fieldViolations.map(({ field, description }) => {
    const path = findField(field, schema, request.body);
    const text = description || message;
    return refusalAt(path ?? '', path === undefined && field ? `${field}: ${text}` : text);
  });
  const inMessage = () => [refusalAt(findFieldInText(message, schema, request.body) ?? '', message)];
  return new ProviderError(failure, refused, { issues: issues.length > 0 ? issues : inMessage() });
}
