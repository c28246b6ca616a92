import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import type { Plan } from '#core/api/writes.ts';
import type { JsonObject } from '#core/json.ts';
import { useGateway } from './context.ts';
import { hasCode } from './error.ts';

export interface Write {
  method: 'POST' | 'PUT' | 'DELETE';
  path: string;
  body: { base?: JsonObject; draft?: JsonObject; parameters?: JsonObject };
  /** Under one key, a create or an action is sent only once, however often it is asked for. Default: one per dialog. */
  key?: string;
}

export interface PlannedWrite {
  plan: Plan | undefined;
  /** A plan is being made, so the one in hand, if any, is out of date. */
  planning: boolean;
  /** The gateway planned afresh when asked to write, and the result was not what had been reviewed. */
  planChanged: boolean;
  sending: boolean;
  /** Why the plan, or the write, failed. */
  error: unknown;
  replan: () => void;
  send: (note: string) => void;
}

export function randomKey(): string {
  // Not randomUUID: a gateway on a private network may be served without https.
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('-');
}

/** A write that is planned first, and then sent only with the digest of the plan that was shown. */
export function usePlannedWrite<Answer>(
  write: Write,
  options: JsonObject,
  onDone: (answer: Answer) => void,
): PlannedWrite {
  const gateway = useGateway();
  const [key] = useState(() => write.key ?? randomKey());
  const [attempt, setAttempt] = useState(0);
  const [newer, setNewer] = useState<{ of: Plan | undefined; plan: Plan }>();
  const body = { ...write.body, ...(Object.keys(options).length > 0 && { options }) };

  // The key leaves the body out, and nothing is kept afterwards: a draft may hold a secret.
  const dryRun = useQuery({
    queryKey: ['plan', useId(), options, attempt],
    queryFn: () => gateway.request<Plan>(write.method, write.path, { query: { dryRun: true }, body }),
    staleTime: 'static',
    gcTime: 0,
    retry: false,
    placeholderData: keepPreviousData,
  });
  const planChanged = newer !== undefined && newer.of === dryRun.data;
  const plan = planChanged ? newer.plan : dryRun.data;

  const mutation = useMutation({
    mutationFn: (note: string) =>
      gateway.request<Answer>(write.method, write.path, {
        body: { ...body, digest: plan?.digest, note: note.trim() || undefined },
        headers: write.method === 'POST' ? { 'Idempotency-Key': `${key}-${plan?.digest}` } : {},
      }),
    onSuccess: onDone,
    onError(error) {
      if (hasCode(error, 'plan-changed') && error.problem.plan)
        setNewer({ of: dryRun.data, plan: error.problem.plan });
    },
  });

  return {
    plan,
    planning: dryRun.isFetching,
    planChanged,
    sending: mutation.isPending || mutation.isSuccess,
    error: dryRun.error ?? (hasCode(mutation.error, 'plan-changed') ? null : mutation.error),
    replan() {
      mutation.reset();
      setAttempt(attempt + 1);
    },
    send: mutation.mutate,
  };
}
