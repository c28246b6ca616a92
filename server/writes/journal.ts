import type { Address } from '#core/address.ts';
import type { PastVersion } from '#core/api/history.ts';
import { isError } from '#core/issue.ts';
import { isWithin } from '#core/pointer.ts';
import type { Stored } from '#providers/provider.ts';
import { stamp, versionOf, type Entry } from '../history/entry.ts';
import { asProblemError } from '../http/problem.ts';
import { strikeUnmistakable } from '../resources/copies.ts';
import { storeUnavailable } from '../store/unavailable.ts';
import type { Context } from './context.ts';
import type { Planned } from './plan.ts';

export type Opening = { action: string; address: Address } & Pick<Entry, 'note' | 'idempotency'>;

/** One write's entry in history, from its intent to its outcome. */
export class Journal {
  readonly #context: Context;
  #entry: Omit<Entry, 'id' | 'at'>;
  #stamp: Pick<Entry, 'id' | 'at'> | undefined;

  constructor(context: Context, { action, address, note, idempotency }: Opening) {
    this.#context = context;
    const name = context.services.estate.entry(address)?.stored.name ?? address.id;
    const actor = context.caller.subject;
    this.#entry = {
      resource: { ...address, name },
      actor,
      action,
      note,
      idempotency,
      changes: [],
      outcome: 'pending',
      unsettled: true,
    };
  }

  /** An intent has been stored. */
  get isOpen(): boolean {
    return this.#stamp !== undefined;
  }

  versionOf(source: Pick<Stored, 'document' | 'withheld'>): PastVersion {
    const { schema, typedSecrets, discretion } = this.#context;
    return versionOf(schema, source, [...typedSecrets, ...discretion.typed]);
  }

  planned({ proposal, plan }: Planned<unknown>): void {
    const { current, intended, settings } = proposal;
    const { resource } = this.#entry;
    // A value that validation refused may be a secret in the wrong place, where nothing marks it as one.
    const faults = plan.issues.filter((issue) => isError(issue) && issue.path !== '');
    const changes = proposal
      .changes('sensitive', plan.impact)
      .filter(
        ({ path }) => !faults.some((fault) => isWithin(path, fault.path) || isWithin(fault.path, path)),
      );
    const hasSettings = Object.keys(settings.visible).length > 0 && settings.issues.length === 0;
    this.#entry = {
      ...this.#entry,
      resource: { ...resource, name: current?.name ?? resource.id },
      changes: strikeUnmistakable(changes, this.#context.discretion.typed),
      parameters: hasSettings ? settings.visible : undefined,
      before: current && (intended || this.#entry.action === 'delete') ? this.versionOf(current) : undefined,
      after: intended && this.versionOf({ document: intended }),
    };
  }

  /** Must succeed before the provider is called. */
  async intend(namesakes: string[] | undefined): Promise<void> {
    await this.#save({ namesakes }).catch((error: unknown) => {
      throw storeUnavailable(this.#context.log, error);
    });
  }

  succeeded(result: Partial<Entry>): Promise<void> {
    return this.#close({ ...result, outcome: 'succeeded', unsettled: false });
  }

  ended(error: unknown): Promise<void> {
    const { status, code, message, extras } = asProblemError(error);
    const faults = (extras.issues ?? []).filter(
      (issue) => isError(issue) && !message.includes(issue.message),
    );
    const detail = [message, ...faults.map((issue) => `${issue.path}: ${issue.message}`)].join(' ');
    if (code === 'outcome-unknown')
      return this.#close({
        outcome: 'unknown',
        unknownSince: Date.now(),
        detail: error instanceof Error ? error.message : detail,
      });
    const isRefusal = status < 500 || code === 'provider-forbidden';
    return this.#close({ outcome: isRefusal ? 'refused' : 'failed', unsettled: false, detail });
  }

  /** The caller is owed the provider's answer even if it cannot be stored. A read settles the entry later. */
  async #close(result: Partial<Entry>): Promise<void> {
    await this.#save(result).catch((error: unknown) =>
      this.#context.log.error({ err: error }, "A write's outcome could not be recorded"),
    );
  }

  async #save(update: Partial<Entry>): Promise<void> {
    const { services, discretion } = this.#context;
    this.#entry = { ...this.#entry, ...update };
    this.#stamp ??= stamp();
    const { note, detail } = this.#entry;
    await services.history.save({
      ...this.#entry,
      ...this.#stamp,
      note: note && discretion.strike(note),
      detail: detail && discretion.strike(detail),
    });
  }
}
