import { addressPath } from '#core/address.ts';
import type {
  ApplyBody,
  ApproveBody,
  ChangeAction,
  ChangePage,
  NewChange,
  ReasonBody,
  RevertBody,
  StoredChange,
} from '#core/api/changes.ts';
import { hiddenFrom, type Caller } from '#server/base/access/caller.ts';
import { GatewayError } from '#server/base/gateway-error.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { redactStrings } from '#server/base/redaction/values.ts';
import type { Store } from '#server/base/store/store.ts';
import { idempotencyOf, keyReused } from '../writes/idempotency.ts';
import { compose, type Heading } from './compose.ts';
import * as decide from './decisions.ts';
import { checkDelivery } from './delivery.ts';
import { eventOf, type Announce, type ChangeEvent } from './events.ts';
import { ifVisible, listChanges, type ListQuery } from './list.ts';
import { withSettledItems } from './outcomes.ts';
import { Pacer, type ProgressOptions } from './pacing.ts';
import { refresh } from './planning.ts';
import { changeFor } from './present.ts';
import { Follower } from './pull-requests/follower.ts';
import { mergeInSandbox } from './pull-requests/sandbox.ts';
import { digestOf, isAtRest, type ChangeRecord, type ChangeHead } from './record.ts';
import { refusalsOf } from './rights.ts';
import { Run } from './run.ts';
import { Runner } from './runner.ts';
import type { ChangeSources } from './sources.ts';
import { ChangeStore, noSuchChange } from './store.ts';
import { undoing } from './undo.ts';
import { valuesHash, proposedItemsOf, type ProposedItem } from './proposed-items.ts';

const MOST_READERS_REMEMBERED = 50;

export interface ProposeOptions extends ProgressOptions {
  /** Plans it and stores nothing. */
  dryRun?: boolean;
  idempotencyKey?: string;
}

type Answer = Promise<Redacted<StoredChange>>;

/** Stored changes, from proposal to their end. Like `Writer`, it checks access and redacts by itself. */
export class Changes {
  readonly #sources: ChangeSources;
  readonly #runner: Runner;
  readonly #follower: Follower;
  readonly #listeners: ((event: ChangeEvent) => Promise<void>)[] = [];

  constructor(sources: Omit<ChangeSources, 'store' | 'pacer'>, store: Store) {
    this.#sources = {
      ...sources,
      store: new ChangeStore(store, sources.connections, sources.log),
      pacer: new Pacer(),
    };
    this.#runner = new Runner(this.#sources, (head, signal) =>
      new Run(this.#sources, head, this.#announce, signal).pass(),
    );
    this.#follower = new Follower(this.#sources, this.#announce);
  }

  /** Takes up the changes that were being applied. Call it once the listeners are in place. */
  start(): void {
    this.#runner.start();
    this.#follower.start();
  }

  async close(): Promise<void> {
    await Promise.all([this.#runner.close(), this.#follower.close()]);
  }

  /** Listeners are awaited in turn, on the replica that took the step, once it is stored. */
  onEvent(listener: (event: ChangeEvent) => Promise<void>): void {
    this.#listeners.push(listener);
  }

  async propose(caller: Caller, change: NewChange, options: ProposeOptions = {}): Answer {
    return this.#proposeOnce(caller, change, proposedItemsOf(this.#sources, change), options);
  }

  async revert(caller: Caller, id: string, body: RevertBody, options: ProposeOptions = {}): Answer {
    const record = await this.#findSettled(caller, id);
    this.#permit('revert', caller, record);
    const { title, waves, delivery } = record.head;
    const heading = { title: `Revert "${title}"`, waves, delivery, ...body, reverts: id };
    const revert = await this.#proposeOnce(caller, heading, undoing(this.#sources, record), options);
    if (!options.dryRun)
      await this.#sources.store.update(record.head, ({ head }) => void (head.revertedBy = revert.id), {
        positions: [],
      });
    return revert;
  }

  list(caller: Caller, query: ListQuery): Promise<Redacted<ChangePage>> {
    return listChanges(this.#sources, caller, query);
  }

  /** The change without its plans. It waits for no provider and no Git host, so it is fit to poll. */
  async readWithoutPlans(caller: Caller, id: string): Answer {
    const record = await this.#find(caller, id);
    this.#follower.followSoon(record.head);
    return changeFor(this.#sources, caller, record);
  }

  /** The change, planned afresh unless it is being applied or has ended. */
  async read(caller: Caller, id: string, progress: ProgressOptions = {}): Answer {
    await this.#follower.followBriefly((await this.#find(caller, id)).head);
    const stored = await this.#findSettled(caller, id);
    if (!isAtRest(stored.head)) return this.#withPlans(caller, stored);
    const { record, plans: fresh } = await refresh(this.#sources, stored, progress);
    await this.#noteShown(caller, record);
    const plans = await this.#sources.store.plans(record);
    for (const { position, address, latest } of record.items) {
      const plan = fresh.get(position);
      if (plan && plan.changeDigest === latest.digest && hiddenFrom(caller, address) === 'secrets')
        plans.set(position, { ...plans.get(position), plan });
    }
    return changeFor(this.#sources, caller, record, plans);
  }

  approve(caller: Caller, id: string, body: ApproveBody = {}): Answer {
    return this.#decide('approve', 'approved', caller, id, (record) =>
      decide.approve(record, caller, this.#redacted(body)),
    );
  }

  reject(caller: Caller, id: string, body: ReasonBody = {}): Answer {
    return this.#decide('reject', 'rejected', caller, id, (record) =>
      decide.reject(record, caller, this.#redacted(body)),
    );
  }

  stop(caller: Caller, id: string, body: ReasonBody = {}): Answer {
    return this.#decide('stop', 'stopped', caller, id, (record) =>
      decide.stop(record, caller, this.#redacted(body)),
    );
  }

  /** Starts or resumes it, and answers at once. Asking again while it is being applied changes nothing. */
  async apply(caller: Caller, id: string, body: ApplyBody = {}): Answer {
    const { head } = await this.#findSettled(caller, id);
    const record = await this.#sources.store.update(head, (stored) => {
      const refusal = refusalsOf(this.#sources, caller, stored).apply;
      if (stored.head.state === 'applying' && refusal?.code === 'wrong-state') return;
      if (refusal) throw refusal;
      decide.start(stored, caller, body);
    });
    this.#runner.carryOn(record.head);
    return this.#withPlans(caller, record);
  }

  /** Plays the part of Argo CD, Flux or Terraform, for a pull request in the sandbox's repository. */
  async decideInSandbox(number: number, decide: () => void): Promise<void> {
    for (const head of await mergeInSandbox(this.#sources, number, decide)) await this.#follower.follow(head);
  }

  /** Resolves once none of the sandbox's changes can write any more. */
  async forgetSandbox(): Promise<void> {
    const forgotten = await this.#sources.store.forgetSandbox();
    await Promise.all(forgotten.map((head) => this.#runner.whenIdle(head)));
  }

  readonly #announce: Announce = async (type, record) => {
    for (const listener of this.#listeners) {
      await listener(eventOf(type, record)).catch((error: unknown) =>
        this.#sources.log.withError(error).error('A step of a change could not be announced'),
      );
    }
  };

  async #proposeOnce(
    caller: Caller,
    heading: Heading & { digest?: string },
    proposedItems: ProposedItem[],
    options: ProposeOptions,
  ): Answer {
    const { locks, store } = this.#sources;
    checkDelivery(this.#sources, heading, options.dryRun);
    const asked = [
      heading.reverts ?? null,
      ...(heading.delivery === 'pull-request' ? [heading.delivery] : []),
      proposedItems.map(({ address, action }) => [addressPath(address), action]),
    ];
    const idempotency = options.dryRun ? undefined : idempotencyOf(caller, options.idempotencyKey, asked);
    if (!idempotency) return this.#propose(caller, heading, proposedItems, options);
    return locks.hold(`change key ${idempotency.key}`, async () => {
      const [earlier] = await store.heads({ key: idempotency.key, limit: 1 });
      if (!earlier) return this.#propose(caller, heading, proposedItems, options, idempotency);
      if (earlier.idempotency?.request !== idempotency.request) throw keyReused();
      const record = await this.#find(caller, earlier.id);
      const [before, now] = [earlier.idempotency.values, await valuesHash(this.#sources, proposedItems)];
      if (before && now && before !== now) throw keyReused();
      return this.#withPlans(caller, record);
    });
  }

  async #propose(
    caller: Caller,
    heading: Heading & { digest?: string },
    proposedItems: ProposedItem[],
    options: ProposeOptions,
    keyed?: ChangeHead['idempotency'],
  ): Answer {
    const { record, contents, plans, digest, refusal } = await compose(
      this.#sources,
      caller,
      heading,
      proposedItems,
      options,
    );
    const change = changeFor(this.#sources, caller, record, plans);
    if (options.dryRun)
      return { ...change, id: '', digest, denied: { ...change.denied, propose: refusal?.message } };
    if (refusal) throw refusal;
    if (heading.digest !== undefined && heading.digest !== digest) {
      const detail =
        'The changes or their impact are no longer those that were reviewed. Nothing was stored.';
      throw new GatewayError('plan-changed', detail);
    }
    const idempotency = keyed && { ...keyed, values: await valuesHash(this.#sources, proposedItems) };
    await this.#sources.store.insert({ ...record, head: { ...record.head, idempotency } }, contents);
    await this.#announce('proposed', record);
    return change;
  }

  async #decide(
    action: ChangeAction,
    event: ChangeEvent['type'],
    caller: Caller,
    id: string,
    edit: (record: ChangeRecord) => void,
  ): Answer {
    const { head } = await this.#find(caller, id);
    const record = await this.#sources.store.update(head, (stored) => {
      this.#permit(action, caller, stored);
      edit(stored);
    });
    await this.#announce(event, record);
    return this.#withPlans(caller, record);
  }

  /** Someone may paste a credential into a note or a reason. */
  #redacted<Body>(body: Body): Redacted<Body> {
    return redactStrings(body, this.#sources.git.credentials());
  }

  #permit(action: ChangeAction, caller: Caller, record: ChangeRecord): void {
    const refusal = refusalsOf(this.#sources, caller, record)[action];
    if (refusal) throw refusal;
  }

  async #noteShown(caller: Caller, record: ChangeRecord): Promise<void> {
    if (refusalsOf(this.#sources, caller, record).approve) return;
    const shown = { subject: caller.subject, digest: digestOf(record) };
    const note = ({ head }: ChangeRecord): void => {
      const others = head.shown.filter(({ subject }) => subject !== caller.subject);
      head.shown = [...others, shown].slice(-MOST_READERS_REMEMBERED);
    };
    await this.#sources.store.update(record.head, note, { positions: [] });
  }

  async #withPlans(caller: Caller, record: ChangeRecord): Answer {
    return changeFor(this.#sources, caller, record, await this.#sources.store.plans(record));
  }

  async #find(caller: Caller, id: string): Promise<ChangeRecord> {
    const head = await this.#sources.store.head(id);
    const record = head && (await ifVisible(this.#sources, caller, head));
    if (!record) throw noSuchChange();
    return record;
  }

  async #findSettled(caller: Caller, id: string): Promise<ChangeRecord> {
    const record = await this.#find(caller, id);
    return record.head.state === 'applying' ? record : withSettledItems(this.#sources, record);
  }
}
