import type { Address } from '#core/address.ts';
import type { PastVersion } from '#core/api/history.ts';
import { isError } from '#core/issue.ts';
import { overlaps } from '#core/pointer.ts';
import type { Stored } from '#providers/provider.ts';
import { stamp, type StoredEntry } from '#server/state/history/entry.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { versionOf } from '#server/base/redaction/resource.ts';
import { asGatewayError, TRANSIENT_CODES, type ErrorCode } from '#server/base/gateway-error.ts';
import { redactCopies } from '#server/base/redaction/values.ts';
import { storeUnavailable } from '#server/base/store/unavailable.ts';
import type { Context, WriteOutcome } from './context.ts';
import type { Planned } from './plan.ts';

/** The write could not be tried. With any other code, someone said no to it. */
const FAILURES: ErrorCode[] = ['internal', ...TRANSIENT_CODES];

export type JournalHeading = { action: string; address: Address } & Pick<StoredEntry, 'note' | 'idempotency'>;

/** One write's entry in history, from its intent to its outcome. */
export class Journal {
  readonly #context: Context;
  #entry: Omit<StoredEntry, 'id' | 'at'>;
  #stamp: Pick<StoredEntry, 'id' | 'at'> | undefined;

  constructor(context: Context, { action, address, note, idempotency }: JournalHeading) {
    this.#context = context;
    const name = context.sources.estate.indexed(address)?.stored.name ?? address.id;
    const actor = context.actor.subject;
    this.#entry = {
      resource: { ...address, name },
      actor,
      action,
      note,
      idempotency,
      change: context.change?.id,
      changes: [],
      outcome: 'pending',
      unsettled: true,
    };
  }

  /** An intent has been stored. */
  get isOpen(): boolean {
    return this.#stamp !== undefined;
  }

  versionOf(source: Pick<Stored, 'document' | 'unreturned'>): Redacted<PastVersion> {
    const { schema, typedSecrets, redactor } = this.#context;
    return versionOf(schema, source, [...typedSecrets, ...redactor.typed]);
  }

  planned({ proposal, plan, changesAt }: Planned<unknown>): void {
    const { current, intended, settings } = proposal;
    const { resource } = this.#entry;
    // A value that validation refused may be a secret in the wrong place, where nothing marks it as one.
    const faults = plan.issues.filter((issue) => isError(issue) && issue.path !== '');
    const changes = changesAt('sensitive').filter(
      ({ path }) => !faults.some((fault) => overlaps(path, fault.path)),
    );
    const hasSettings = Object.keys(settings.visible).length > 0 && settings.issues.length === 0;
    this.#entry = {
      ...this.#entry,
      resource: { ...resource, name: current?.name ?? resource.id },
      changes: redactCopies(changes, this.#context.redactor.typed),
      parameters: hasSettings ? settings.visible : undefined,
      before: current && (intended || this.#entry.action === 'delete') ? this.versionOf(current) : undefined,
      after: intended && this.versionOf({ document: intended }),
    };
  }

  /** Must succeed before the provider is called. Gives the entry's id. */
  async intend({ namesakes, restores }: Pick<StoredEntry, 'namesakes' | 'restores'>): Promise<string> {
    const { sources, log } = this.#context;
    const entry = this.#with({ namesakes, restores });
    await sources.history.save(entry).catch((error: unknown) => {
      throw storeUnavailable(log, error);
    });
    return entry.id;
  }

  succeeded(result: Partial<StoredEntry>, resource?: WriteOutcome['resource']): Promise<void> {
    return this.#close({ ...result, outcome: 'succeeded', unsettled: false }, resource);
  }

  ended(error: unknown): Promise<void> {
    const { code, message, details } = asGatewayError(error);
    const faults = (details.issues ?? []).filter(
      (issue) => isError(issue) && !message.includes(issue.message),
    );
    const detail = [message, ...faults.map((issue) => `${issue.path}: ${issue.message}`)].join(' ');
    if (code === 'outcome-unknown')
      return this.#close({
        outcome: 'unknown',
        unknownSince: Date.now(),
        detail: error instanceof Error ? error.message : detail,
      });
    return this.#close({ outcome: FAILURES.includes(code) ? 'failed' : 'refused', unsettled: false, detail });
  }

  #close(result: Partial<StoredEntry>, resource?: WriteOutcome['resource']): Promise<void> {
    return this.#context.publish({ entry: this.#with(result), resource });
  }

  #with(update: Partial<StoredEntry>): Redacted<StoredEntry> {
    const { redactor } = this.#context;
    this.#entry = { ...this.#entry, ...update };
    this.#stamp ??= stamp();
    const { note, detail } = this.#entry;
    return holdsNoSecret({
      ...this.#entry,
      ...this.#stamp,
      note: note && redactor.text(note),
      detail: detail && redactor.text(detail),
    });
  }
}
