import { setImmediate as nextTurn } from 'node:timers/promises';
import { addressPath } from '#core/address.ts';
import type { GitSource } from '#core/api/git.ts';
import { getAt } from '#core/pointer.ts';
import { hiddenPlaces, hiddenTexts, visiblePart } from '#core/redaction/documents.ts';
import { nodeAt, rootNode } from '#core/schema-node.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import { isUnexpected } from '#server/base/gateway-error.ts';
import type { Logger } from '#server/base/log.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { redactError, redactStrings } from '#server/base/redaction/values.ts';
import { Scheduler } from '#server/base/scheduler.ts';
import type { ConnectionIndex } from '#server/state/estate/connection-index.ts';
import { driftOf } from './edit/steps.ts';
import type { Hosts } from './hosts/hosts.ts';
import { locate, type Home, type LocateSources, type Location } from './locate.ts';
import { planAt, type Planned, type ResourceEdit } from './plan.ts';
import { subjectOf, type Subject } from './subject.ts';

const SCAN_EVERY_MS = 5 * 60_000;
/** A resource is shown without its file rather than wait longer for a host. */
const OWNER_MAX_WAIT_MS = 1500;
const MOST_DRIFTS = 100;

/** The way from a live resource to its files. What it learns of owners goes into the index, for lists to show. */
export class Git {
  readonly #sources: LocateSources;
  readonly #log: Logger;
  readonly #stop = new AbortController();
  /** By address: the folder that yields each resource, with the resource's kind and name. */
  readonly #yieldedBy = new Map<string, string>();

  constructor(sources: LocateSources, log: Logger) {
    this.#sources = sources;
    this.#log = log;
  }

  get hosts(): Hosts {
    return this.#sources.hosts;
  }

  /** Every text that must not be repeated. */
  credentials(): string[] {
    return [...this.#sources.connections.credentials(), ...this.hosts.all.map(({ token }) => token)];
  }

  start(): void {
    const scan = (): Promise<void> =>
      this.#scan().catch((error: unknown) =>
        this.#log.withError(error).warn('Owners could not be looked for in Git'),
      );
    void new Scheduler(scan, (endedAt) => endedAt + SCAN_EVERY_MS, this.#stop.signal).run();
  }

  close(): void {
    this.#stop.abort();
  }

  /** Brings the index's owner up to date, if that is quick. */
  async noteOwner(subject: Subject): Promise<void> {
    if (!subject.stored.owner && this.hosts.all.length === 0) return;
    await waitAtMost(OWNER_MAX_WAIT_MS, this.#locateOrSay(subject));
  }

  async sourceOf(subject: Subject): Promise<Redacted<GitSource>> {
    const { tool, place, obstacle, home } = await this.#locateOrSay(subject);
    const source = { tool, place, obstacle, ...(home && (await compared(subject, home))) };
    const documents = [subject.stored.document, home?.holder.document ?? {}];
    const hidden = documents.flatMap((document) => hiddenTexts(subject.schema, document, 'sensitive'));
    return redactStrings(source, [...hidden, ...this.credentials()]);
  }

  /** `twins` counts the resources in other clusters that the very same folder yields. */
  async plan(resourceEdit: ResourceEdit): Promise<Planned & { twins: number }> {
    const planned = await planAt(await this.#locate(resourceEdit.subject), resourceEdit, this.credentials());
    const own = this.#yieldedBy.get(addressPath(resourceEdit.subject.address));
    const twins = planned.home
      ? [...this.#yieldedBy.values()].filter((other) => other === own).length - 1
      : 0;
    return { ...planned, twins };
  }

  async #locate(subject: Subject): Promise<Location> {
    const { address, stored } = subject;
    const location = await locate(this.#sources, subject);
    const { tool, place, home } = location;
    const [key, { owners }] = [addressPath(address), this.#sources.estate];
    if (tool === undefined) owners.delete(key);
    else
      owners.set(key, {
        tool,
        repository: place?.repository,
        branch: place?.branch,
        path: place?.path,
        line: home && place?.line,
      });
    if (!home) this.#yieldedBy.delete(key);
    else {
      const { repository, branch, folder, holder } = home;
      this.#yieldedBy.set(
        key,
        JSON.stringify([
          repository.host,
          repository.name,
          branch,
          folder,
          holder.spot,
          address.kind,
          stored.name,
        ]),
      );
    }
    return location;
  }

  /** While a host is down, the owner that was last found still stands. */
  #locateOrSay(subject: Subject): Promise<Location> {
    return this.#locate(subject).catch((error: unknown) => {
      if (isUnexpected(error))
        this.#log
          .withError(error, this.#sources.estate.redactorAt(subject.address))
          .error("A resource's file could not be looked for");
      const owner = this.#sources.estate.owners.get(addressPath(subject.address)) ?? subject.stored.owner;
      return {
        tool: owner?.tool,
        obstacle: `Its file could not be looked for. ${redactError(error, this.credentials()).message}`,
      };
    });
  }

  async #scan(): Promise<void> {
    const { connections, estate } = this.#sources;
    if (this.hosts.all.length === 0) return estate.owners.clear();
    const scanOne = async (index: ConnectionIndex): Promise<void> => {
      await index.firstFill;
      for (const { address, shared, stored } of index.resources()) {
        await nextTurn();
        if (this.#stop.signal.aborted) return;
        // A failure ends it until the next scan. Going on would ask a host that is down once for every resource.
        await this.#locate(subjectOf(connections, address, shared.schema, stored));
      }
    };
    const scans = await Promise.allSettled(estate.indexes.map(scanOne));
    const present = new Set(estate.indexes.flatMap((index) => index.resources()).map(({ key }) => key));
    for (const known of [estate.owners, this.#yieldedBy])
      for (const key of known.keys()) if (!present.has(key)) known.delete(key);
    const failure = scans.find(({ status }) => status === 'rejected');
    if (failure?.status === 'rejected') throw failure.reason;
  }
}

async function compared(
  { schema, stored }: Subject,
  { repository, branch, holder }: Home,
): Promise<Partial<GitSource>> {
  const hidden = hiddenPlaces(rootNode(schema), holder.document, 'sensitive').filter(
    ({ value }) => value !== undefined,
  );
  // A tool may give a namespace to a kind that has none, and the server converts between versions.
  const ignored = ['/metadata/namespace', '/apiVersion', ...holder.computed];
  const drift = driftOf(schema, holder.document, stored.document)
    .filter(({ path }) => !ignored.some((other) => `${path}/`.startsWith(`${other}/`)))
    .slice(0, MOST_DRIFTS)
    .map(async ({ path, inFile }) => ({
      path,
      inGit: visiblePart(nodeAt(schema, path), inFile, 'sensitive'),
      live: visiblePart(nodeAt(schema, path), getAt(stored.document, path), 'sensitive'),
      place: repository.placeOf(branch, await holder.spotOf(path)),
    }));
  return {
    drift: await Promise.all(drift),
    notCompared: [...holder.computed, ...hidden.map(({ path }) => path)],
  };
}
