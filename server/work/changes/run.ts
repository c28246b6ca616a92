import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { writeDenial } from '#server/base/access/access.ts';
import { NOBODY, type Caller } from '#server/base/access/caller.ts';
import { asGatewayError, GatewayError, TRANSIENT_CODES, type ErrorCode } from '#server/base/gateway-error.ts';
import { BUSY_MS } from '#server/state/estate/pace.ts';
import type { ChangeRequest } from '../writes/request.ts';
import { ALONE, openWrites, type OtherWrites } from './other-writes.ts';
import { conclude, stop } from './conclude.ts';
import { readNodesOf } from './cost.ts';
import { toProvider } from './delivery.ts';
import type { Announce } from './events.ts';
import { declineAmong } from './health.ts';
import { outcomeInHistory, recordOutcome, type ItemOutcome } from './outcomes.ts';
import { refusalOf, replan, withinChange, type Replanned } from './planning.ts';
import { adoptRequests, failureOf, groupsOf, openRequest, type ClearedItem } from './pull-requests/open.ts';
import type { GitReview } from './pull-requests/review.ts';
import { isCleared, isOpen, needsApproval, type ChangeHead, type Item } from './record.ts';
import { asOfNow, targetOf } from './rights.ts';
import { rolloutsAmong } from './rollouts.ts';
import type { ChangeSources } from './sources.ts';
import { FIRST_WAVE, isFull, pauseEndOf } from './waves.ts';

/** How soon a stop is noticed during a pause. */
const LOOK_MS = 1000;
/** How long after the pause a resource may still be reconciling, or unreadable. */
export const HEALTH_MAX_WAIT_MS = 2 * 60_000;

/** The write's own plan differed from the one made a moment before. */
const RACED: ErrorCode[] = ['plan-changed', 'approval-required'];

const unsent = ({ code, message }: GatewayError): ItemOutcome => ({
  status: 'failed',
  reason: message,
  transient: TRANSIENT_CODES.includes(code),
});

/**
 * One pass over a change that is being applied. All that it knows is in the store, so any replica can make the next
 * pass after this one is cut off at any line.
 */
export class Run {
  readonly #sources: ChangeSources;
  readonly #announce: Announce;
  readonly #signal: AbortSignal;
  #head: ChangeHead;
  #approvalNeeded = true;
  #alongside: OtherWrites = ALONE;

  constructor(sources: ChangeSources, head: ChangeHead, announce: Announce, signal: AbortSignal) {
    this.#sources = sources;
    this.#head = head;
    this.#announce = announce;
    this.#signal = signal;
  }

  async pass(): Promise<void> {
    if (!(await this.#goesOn())) return;
    const record = await this.#sources.store.withItems(this.#head);
    this.#approvalNeeded = needsApproval(record);
    this.#alongside = openWrites(this.#sources, record);
    for (const item of record.items.filter(({ status }) => status === 'sent'))
      await this.#conclude(item, await outcomeInHistory(this.#sources, item));
    const open = record.items.filter(isOpen);
    await readNodesOf(this.#sources, open);
    if (this.#head.delivery === 'pull-request') await this.#openRequests(open);
    else await this.#sendInWaves(open);
    if (await this.#goesOn()) await this.#finish();
  }

  async #sendInWaves(open: Item[]): Promise<void> {
    for (const known of open) {
      await nextTurn();
      if (!(await this.#awaitWave())) return;
      const ready = await this.#clear(known);
      if (ready) await this.#send(ready.item, ready.request, ready.review);
    }
  }

  /** Every item is planned against the files as they are now, and then each repository gets one request. */
  async #openRequests(open: Item[]): Promise<void> {
    const update = this.#update.bind(this);
    const cleared: ClearedItem[] = [];
    const unopened = await adoptRequests(this.#sources, open, update).catch(async (error: unknown) => {
      await this.#stop(`An earlier try could not be looked for. ${failureOf(this.#sources, error).message}`);
      return [];
    });
    this.#sources.git.hosts.forgetHeads();
    for (const known of unopened) {
      await nextTurn();
      if (!(await this.#goesOn())) return;
      const { item, review } = (await this.#clear(known)) ?? {};
      if (item && review?.inGit) cleared.push({ item, plan: review.viewerPlan, inGit: review.inGit });
    }
    for (const group of groupsOf(cleared)) {
      if (!(await this.#goesOn())) return;
      await openRequest(this.#sources, this.#head, this.#actor(), group, update).catch(
        async (error: unknown) => {
          const failure = failureOf(this.#sources, error);
          if (failure.code === 'wrong-state') return;
          const outcome = unsent(failure);
          if (failure.code === 'outcome-unknown') outcome.status = 'unknown';
          for (const { item } of group) await this.#conclude(item, outcome);
        },
      );
    }
  }

  #actor(): Caller {
    return asOfNow(this.#sources.config.auth, this.#head.applied?.by ?? NOBODY);
  }

  async #goesOn(): Promise<boolean> {
    const head = this.#signal.aborted ? undefined : await this.#sources.store.head(this.#head.id);
    if (head) this.#head = head;
    return head?.state === 'applying';
  }

  /** Resolves with whether the next item may go. */
  async #awaitWave(): Promise<boolean> {
    let lookAt = 0;
    while (await this.#goesOn()) {
      if (!isFull(this.#head)) return true;
      const waitMs = Math.max(pauseEndOf(this.#head), lookAt) - Date.now();
      if (waitMs > 0) {
        await sleep(Math.min(waitMs, LOOK_MS), undefined, { signal: this.#signal, ref: false }).catch(
          () => {},
        );
        continue;
      }
      await this.#judgeWave();
      lookAt = Date.now() + BUSY_MS;
    }
    return false;
  }

  async #judgeWave(): Promise<void> {
    const { wave = FIRST_WAVE, applied } = this.#head;
    const { items } = await this.#sources.store.withItems(this.#head);
    const written = items.filter((item) => item.wave === wave.number && item.status === 'applied');
    const decline = wave.ignoreHealth ? undefined : await declineAmong(this.#sources, written);
    const waitedMs = Date.now() - Math.max(pauseEndOf(this.#head), Date.parse(applied?.at ?? ''));
    const isLate = waitedMs >= HEALTH_MAX_WAIT_MS;
    const waitsForNodes = this.#head.waves?.waitForRollout && !wave.ignoreHealth && !decline;
    const rollout = waitsForNodes ? await rolloutsAmong(this.#sources, written, !isLate) : undefined;
    await this.#update([], (head) => {
      if (head.wave?.number !== wave.number) return;
      if (decline && (decline.isFinal || isLate))
        stop(head, `Wave ${wave.number} is less healthy than before: ${decline.sentence}.`);
      else if (rollout?.isUnreadable && isLate)
        stop(head, `Wave ${wave.number} may not have ended: ${rollout.sentence}.`);
      else if (decline ?? rollout) head.wave.waitingFor = (decline ?? rollout)?.sentence;
      else head.wave = { number: wave.number + 1, applied: 0 };
    });
  }

  /** Plans an item again, and gives it if it may go now. */
  async #clear(known: Item): Promise<{ item: Item; request: ChangeRequest; review: GitReview } | void> {
    const found = await replan(this.#sources, this.#head, known, this.#alongside);
    const item = await this.#note(known, found);
    if (!item || this.#head.state !== 'applying' || !isOpen(item)) return;
    if (found.failure) return this.#conclude(item, unsent(found.failure));
    if (!found.review || !isCleared(item, this.#approvalNeeded)) return;

    const { viewerPlan } = found.review;
    const refusal = refusalOf(viewerPlan);
    if (refusal) return this.#conclude(item, unsent(refusal));
    if (viewerPlan.unsettled.length > 0)
      return this.#stop(`An earlier write to ${item.name} has no known outcome yet. Resume in a minute.`);
    if (await this.#approvalStands(item)) return { item, request: found.request, review: found.review };
  }

  async #approvalStands(item: Item): Promise<boolean> {
    const { config, connections } = this.#sources;
    const approver = this.#head.approvals[item.approval ?? -1]?.by;
    if (!this.#approvalNeeded || !approver) return !this.#approvalNeeded;
    if (!writeDenial(connections, asOfNow(config.auth, approver), targetOf(item))) return true;
    await this.#update([item.position], (head, [stored]) => {
      if (stored) stored.approval = undefined;
      stop(head, `${approver.subject} may no longer write ${item.name}, so it needs a new approval.`);
    });
    return false;
  }

  async #send(item: Item, request: ChangeRequest, { current, plan }: GitReview): Promise<void> {
    const { id, author } = this.#head;
    const { nodes, disruptive } = plan.consequences;
    const replaces = plan.impact === 'replaces-nodes' && disruptive && nodes?.exact;
    const before = {
      stateBefore: current?.status.state,
      replacesNode: replaces ? nodes.names[0] : undefined,
    };
    let sent: Item | undefined;
    // Only the one update that finds the item open can lead to a send, whatever has become of the locks.
    const beforeSend = async (entry: string): Promise<void> => {
      await this.#update([item.position], (head, [stored]) => {
        if (head.state !== 'applying' || !stored || !isOpen(stored) || stored.accepted !== item.accepted)
          throw new GatewayError('wrong-state', 'The change was stopped before this item was sent.');
        Object.assign(stored, { status: 'sent', entry, wave: head.wave?.number, ...before });
      });
      sent = { ...item, entry };
    };
    const approved = this.#approvalNeeded && item.approval !== undefined;
    const change = { ...withinChange(author, targetOf(item), this.#alongside), id, approved, beforeSend };
    const outcome = await toProvider(
      this.#sources,
      this.#actor(),
      { ...request, digest: item.accepted },
      change,
    ).catch(asGatewayError);

    if (!(outcome instanceof GatewayError)) return this.#conclude(sent ?? item, outcome);
    const { code, message: reason } = outcome;
    if (sent)
      return this.#conclude(sent, { status: code === 'outcome-unknown' ? 'unknown' : 'failed', reason });
    if (code === 'wrong-state') return;
    if (!RACED.includes(code)) return this.#conclude(item, unsent(outcome));
    const again = await this.#note(item, await replan(this.#sources, this.#head, item, this.#alongside));
    if (again && isCleared(again, this.#approvalNeeded))
      await this.#stop(`${item.name} kept changing while it was being written.`);
  }

  #stop(reason: string): Promise<void> {
    return this.#update([], (head) => stop(head, reason));
  }

  /** Stores an item's fresh plan, and gives the item as it is then. */
  async #note({ position }: Item, { verdict, review }: Replanned): Promise<Item | undefined> {
    this.#approvalNeeded ||= verdict.approvalReasons !== undefined;
    const plans = new Map(review && [[position, review.viewerPlan]]);
    const { head, items } = await this.#sources.store.update(
      this.#head,
      ({ items: [item] }) => {
        if (!item || !isOpen(item)) return plans.clear();
        item.latest = verdict;
        if (verdict.isEmpty) Object.assign(item, { status: 'skipped', reason: 'It is like that already.' });
      },
      { positions: [position], plans },
    );
    this.#head = head;
    return items[0];
  }

  /** The outcome and the stop that it causes are stored together, so no restart can go past a failure. */
  async #conclude({ position, name, entry }: Item, outcome: ItemOutcome): Promise<void> {
    await this.#update([position], (head, [item]) => {
      // Another replica may have sent it, if this one lost its lock.
      if (!item || item.status === 'applied' || item.entry !== entry) return;
      recordOutcome(head, item, outcome);
      if (outcome.status === 'applied') return;
      const lead =
        outcome.status === 'failed' ? `${name} failed.` : `It is not known what became of ${name}.`;
      stop(head, `${lead} ${outcome.reason ?? ''}`.trim());
    });
  }

  async #finish(): Promise<void> {
    await this.#update(undefined, (head, items) => {
      const approvalNeeded = needsApproval({ head, items });
      const hasMore = items.some((item) => item.status === 'sent' || isCleared(item, approvalNeeded));
      if (head.state !== 'applying' || hasMore) return;
      conclude({ head, items });
    });
  }

  /** Announces the change's end, if this edit is what ends it. */
  async #update(
    positions: number[] | undefined,
    edit: (head: ChangeHead, items: Item[]) => void,
  ): Promise<void> {
    const { store } = this.#sources;
    let stateBefore = this.#head.state;
    const { head } = await store.update(
      this.#head,
      (record) => {
        stateBefore = record.head.state;
        edit(record.head, record.items);
      },
      { positions },
    );
    this.#head = head;
    if (head.state !== stateBefore && head.state !== 'in-git')
      await this.#announce(head.state === 'applied' ? 'applied' : 'stopped', await store.withItems(head));
  }
}
