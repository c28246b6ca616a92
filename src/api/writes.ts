import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useId, useRef, useState } from 'react';
import type { Segments } from '#core/address.ts';
import type { NewChange, StoredChange } from '#core/api/changes.ts';
import type { AnswerOf, ApiPath, Method } from '#core/api/endpoints.ts';
import type { ActionBody, CreateBody, Plan, UpdateBody } from '#core/api/writes.ts';
import type { JsonObject } from '#core/json.ts';
import { useGateway } from './context.ts';
import { hasCode } from './error.ts';
import { randomKey } from './randomKey.ts';

/** By default, a create or an update. */
export interface Write<M extends Method = 'POST' | 'PUT', Path = `resources/${Segments}`> {
  method: M;
  path: Path;
  body: Partial<CreateBody & UpdateBody & ActionBody>;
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
  /** Stores it as a change instead, held to the same plan. */
  propose: (heading: Heading, onProposed: (change: StoredChange) => void) => void;
}

type Heading = Pick<NewChange, 'title' | 'note'>;

const TYPES: Partial<Record<Method, string>> = { POST: 'create', PUT: 'update', DELETE: 'delete' };

/** What an item of a change has in place of a direct write's method and path. */
export function itemFor({ method, path }: Write<Method, string>): object {
  const [, ...parts] = path.split('/');
  const [resource, action] = [parts.slice(0, 4).join('/'), parts[5]];
  return action === undefined
    ? { type: TYPES[method], resource }
    : { type: 'action', resource, name: decodeURIComponent(action) };
}

/** A write that is planned first, and then sent only with the digest of the plan that was shown. */
export function usePlannedWrite<M extends Method, Path extends ApiPath<M>>(
  write: Write<M, Path>,
  options: JsonObject,
  onDone: (answer: AnswerOf<M, Path>) => void,
): PlannedWrite {
  const gateway = useGateway();
  const [key] = useState(() => write.key ?? randomKey());
  const [attempt, setAttempt] = useState(0);
  const [newer, setNewer] = useState<{ of: Plan | undefined; plan: Plan }>();
  const body = { ...write.body, ...(Object.keys(options).length > 0 && { options }) };

  // The key leaves the body out, and nothing is kept afterwards: a draft may hold a secret.
  const dryRun = useQuery({
    queryKey: ['plan', useId(), options, attempt],
    queryFn: () => gateway.plan(write.method, write.path, body),
    staleTime: 'static',
    gcTime: 0,
    retry: false,
    placeholderData: keepPreviousData,
  });
  const planChanged = newer !== undefined && newer.of === dryRun.data;
  const plan = planChanged ? newer.plan : dryRun.data;

  // A second click arrives before the button has been drawn again as busy.
  const sent = useRef(false);
  function once(start: () => void): void {
    if (!sent.current) start();
    sent.current = true;
  }
  function onError(error: Error): void {
    sent.current = false;
    if (hasCode(error, 'plan-changed') && error.problem.plan)
      setNewer({ of: dryRun.data, plan: error.problem.plan });
  }
  const repeatable = { 'Idempotency-Key': `${key}-${plan?.changeDigest}` };
  const mutation = useMutation({ mutationFn: (request: () => Promise<void>) => request(), onError });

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
    send(note) {
      const request = {
        body: { ...body, digest: plan?.digest, note: note.trim() || undefined },
        headers: write.method === 'POST' ? repeatable : {},
      };
      once(() => mutation.mutate(() => gateway.request(write.method, write.path, request).then(onDone)));
    },
    propose({ title, note }, onProposed) {
      const items = [{ ...body, ...itemFor(write), digest: plan?.changeDigest }];
      const request = { body: { title, note: note?.trim() || undefined, items }, headers: repeatable };
      once(() => mutation.mutate(() => gateway.request('POST', 'changes', request).then(onProposed)));
    },
  };
}
