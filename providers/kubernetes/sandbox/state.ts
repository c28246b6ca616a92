import { equal, omit, type JsonObject } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import type { SandboxStore } from '../../provider.ts';
import { textAt } from '../../kit/read.ts';
import type { Definition } from './definition.ts';
import { definitions } from './kinds/index.ts';
import type { State } from './records.ts';
import { poolNameOf, poolsAmong } from './workloads/drift.ts';
import { stepKarpenter } from './workloads/karpenter.ts';

const CONTROLLER_DELAY_MS = 1500;
/** Slow enough to watch a rollout, and quick enough to see it end. */
const KARPENTER_STEP_MS = 3000;

export const uidOf = (object: JsonObject): string => textAt(object, '/metadata/uid') ?? '';

/** The sandbox's etcd, with the controllers that act on it. */
export class Storage {
  readonly #store: SandboxStore;
  /** When Karpenter took its last step, and the revision that this left if it found nothing to do. */
  #stepped: { at: number; idleAt?: number; state?: State } = { at: 0 };

  constructor(store: SandboxStore) {
    this.#store = store;
  }

  get state(): State {
    return this.#store.state() as State;
  }

  list({ type }: Definition, namespace?: string): JsonObject[] {
    this.runControllers();
    return this.state.objects.filter(
      (object) =>
        object.kind === type.kind &&
        (namespace === undefined || textAt(object, '/metadata/namespace') === namespace),
    );
  }

  find(
    definition: Definition,
    namespace: string | undefined,
    name: string | undefined,
  ): JsonObject | undefined {
    return this.list(definition, namespace).find((object) => textAt(object, '/metadata/name') === name);
  }

  /** Stores an object at a new version. */
  put(object: JsonObject): JsonObject {
    const { state } = this;
    state.revision += 1;
    const stored = setAt(object, '/metadata/resourceVersion', String(state.revision));
    const index = state.objects.findIndex((other) => uidOf(other) === uidOf(object));
    state.objects = index < 0 ? [...state.objects, stored] : state.objects.with(index, stored);
    this.#store.save();
    return stored;
  }

  /** Stores a user's change, which its controller then notices. */
  write(object: JsonObject): JsonObject {
    this.state.due[uidOf(object)] = Date.now() + CONTROLLER_DELAY_MS;
    return this.put(object);
  }

  remove(object: JsonObject): void {
    const { state } = this;
    state.revision += 1;
    state.objects = state.objects.filter((other) => uidOf(other) !== uidOf(object));
    if (object.kind === 'NodePool') {
      const name = textAt(object, '/metadata/name');
      state.nodes = state.nodes.filter((node) => poolNameOf(node) !== name);
    }
    this.#store.save();
  }

  runControllers(): void {
    const { state } = this;
    if (state.workloads) this.#runKarpenter();
    for (const object of state.objects) {
      if ((state.due[uidOf(object)] ?? Infinity) > Date.now()) continue;
      state.due = omit(state.due, [uidOf(object)]) as State['due'];
      const status = definitions
        .find(({ type }) => type.kind === object.kind)
        ?.reconcile?.(object, state.nodes);
      if (textAt(object, '/metadata/deletionTimestamp')) this.remove(object);
      else if (status && !equal(status, object.status)) this.put({ ...object, status });
    }
  }

  #runKarpenter(): void {
    const { state } = this;
    const { at, idleAt, state: stepped } = this.#stepped;
    // Without a write, only the end of a budget's window can give it something to do.
    const pauseMs = stepped === state && idleAt === state.revision ? 60_000 : KARPENTER_STEP_MS;
    if (Date.now() < at + pauseMs) return;
    const { nodes } = state;
    stepKarpenter(state);
    this.#stepped = { at: Date.now(), state, idleAt: state.nodes === nodes ? state.revision : undefined };
    if (state.nodes === nodes) return;
    state.revision += 1;
    const changed = [...nodes, ...state.nodes].filter(
      (node) => nodes.includes(node) !== state.nodes.includes(node),
    );
    for (const pool of poolsAmong(state.objects))
      if (changed.some((node) => poolNameOf(node) === textAt(pool, '/metadata/name')))
        state.due[uidOf(pool)] ??= 0;
    this.#store.save();
  }
}
