import { equal, omit, type JsonObject } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import type { SandboxStore } from '../../provider.ts';
import { stringsAt, textAt } from '../read.ts';
import type { Definition } from './definition.ts';
import { definitions } from './kinds/index.ts';

export type State = {
  revision: number;
  /** Replaced, never changed in place. */
  objects: JsonObject[];
  nodes: JsonObject[];
  /** When each changed object's controller gets to it, by uid. */
  due: Record<string, number>;
};

const CONTROLLER_DELAY_MS = 1500;

export const uidOf = (object: JsonObject): string => textAt(object, '/metadata/uid') ?? '';

/** The sandbox's etcd, with the controllers that act on it. */
export class Storage {
  readonly #store: SandboxStore;

  constructor(store: SandboxStore) {
    this.#store = store;
  }

  get state(): State {
    return this.#store.state() as State;
  }

  list({ type }: Definition, namespace?: string): JsonObject[] {
    this.#runControllers();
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
      state.nodes = state.nodes.filter(
        (node) => stringsAt(node, '/metadata/labels')['karpenter.sh/nodepool'] !== name,
      );
    }
    this.#store.save();
  }

  #runControllers(): void {
    const { state } = this;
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
}
