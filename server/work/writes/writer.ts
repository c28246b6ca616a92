import type { Plan } from '#core/api/writes.ts';
import { needsApproval } from '#core/policies.ts';
import { authorise, writeDenial, type Access } from '#server/base/access/access.ts';
import { approversOf } from './approvers.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { isUnexpected } from '#server/base/gateway-error.ts';
import type { Logger } from '#server/base/log.ts';
import { withoutOthersPools } from '../workloads/present.ts';
import { actionWrite } from './action.ts';
import {
  contextOf,
  type Context,
  type WithinChange,
  type WriteOutcome,
  type WriteSources,
} from './context.ts';
import { createWrite } from './create.ts';
import { deleteWrite } from './delete.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { Redactor } from '#server/base/redaction/redactor.ts';
import { applyWrite, planWrite, type Write } from './perform.ts';
import type { ChangeRequest, Results } from './request.ts';
import { reviewOf, type Review } from './review.ts';
import { updateWrite } from './update.ts';

/**
 * The one road to a provider. It checks the actor's access, and neither its answers nor the `GatewayError` that it
 * rejects with hold a secret, so a route, a command and a worker get the same guarantees.
 */
export class Writer {
  readonly #sources: WriteSources;
  readonly #log: Logger;
  readonly #listeners: ((outcome: WriteOutcome) => Promise<void>)[] = [];

  constructor(sources: WriteSources, log: Logger) {
    this.#sources = sources;
    this.#log = log;
  }

  /** Listeners are awaited in turn, under the resource's lock, before `apply` answers. */
  onOutcome(listener: (outcome: WriteOutcome) => Promise<void>): void {
    this.#listeners.push(listener);
  }

  /** What `apply` would do. It writes nothing and takes no lock. */
  plan(actor: Caller, request: ChangeRequest, log = this.#log): Promise<Redacted<Plan>> {
    return this.#guarded({ actor, log }, 'propose', request, async (context, write) => {
      const plan = withoutOthersPools(actor, (await planWrite(context, write)).plan);
      const applyDenied = writeDenial(this.#sources.connections, actor, request.target);
      if (applyDenied === undefined && !needsApproval(plan.policies)) return plan;
      return {
        ...plan,
        applyDenied,
        approvers: approversOf(this.#sources.config.auth, actor.subject, [request.target]),
      };
    });
  }

  /** The same for an item of a stored change, which people of every role will read. */
  review(actor: Caller, request: ChangeRequest, change: WithinChange): Promise<Review> {
    return this.#guarded({ actor, log: this.#log, change }, 'propose', request, async (context, write) =>
      reviewOf(context, write.address.id, await planWrite(context, write)),
    );
  }

  /** Plans again under the resource's lock, holds the plan to the request's `digest`, and sends it once. */
  apply<Request extends ChangeRequest>(
    actor: Caller,
    request: Request,
    log?: Logger,
    change?: WithinChange,
  ): Promise<Results[Request['type']]>;
  apply(actor: Caller, request: ChangeRequest, log = this.#log, change?: WithinChange): Promise<unknown> {
    return this.#guarded({ actor, log, change }, 'write', request, (context, write) =>
      applyWrite(context, write, request),
    );
  }

  async #guarded<Answer>(
    { actor, log: callersLog, change }: Pick<Context, 'actor' | 'log' | 'change'>,
    access: Access,
    request: ChangeRequest,
    step: (context: Context, write: Write) => Promise<Answer>,
  ): Promise<Answer> {
    const sources = this.#sources;
    const redactor = new Redactor(() => sources.connections.credentials());
    const log = callersLog.child({}, redactor);
    const publish = (outcome: WriteOutcome): Promise<void> => this.#publish(outcome, log);
    try {
      authorise(sources.connections, actor, access, request.target);
      return await sources.connections.using(request.target.connection, async () => {
        // It may have waited for a reload, which can make a connection read-only.
        authorise(sources.connections, actor, access, request.target);
        const context = await contextOf({ sources, actor, change, log, redactor, publish }, request.target);
        return step(context, writeOf(context, request));
      });
    } catch (error) {
      if (isUnexpected(error)) log.withError(error).error('Unexpected error');
      throw redactor.error(error);
    }
  }

  /** The actor is owed the provider's answer whatever becomes of a listener. */
  async #publish(outcome: WriteOutcome, log: Logger): Promise<void> {
    for (const listener of this.#listeners) {
      await listener(outcome).catch((error: unknown) =>
        log.withError(error).error("A write's outcome could not be recorded"),
      );
    }
  }
}

function writeOf(context: Context, request: ChangeRequest): Write {
  switch (request.type) {
    case 'create':
      return createWrite(context, request);
    case 'update':
      return updateWrite(context, request);
    case 'delete':
      return deleteWrite(context, request);
    case 'action':
      return actionWrite(context, request);
  }
}
