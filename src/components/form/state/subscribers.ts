import type { Json } from '#core/json.ts';
import { childValue, keysOf, type Pointer } from '#core/pointer.ts';

export type Subscribe = (listener: () => void) => () => void;

/** Listeners that all want to hear of the same changes. */
export class Subscribers {
  readonly #listeners = new Set<() => void>();

  readonly subscribe: Subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  notify(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** Subscribers for each place in a document. An edit is followed down from the root, and only where values differ. */
export class PathSubscribers extends Subscribers {
  readonly #children = new Map<string, PathSubscribers>();

  at(path: Pointer): PathSubscribers {
    return keysOf(path).reduce((node: PathSubscribers, key) => {
      const child = node.#children.get(key) ?? new PathSubscribers();
      node.#children.set(key, child);
      return child;
    }, this);
  }

  notifyChanged(before: Json | undefined, after: Json | undefined): void {
    if (before === after) return;
    this.notify();
    for (const [key, child] of this.#children)
      child.notifyChanged(childValue(before, key), childValue(after, key));
  }

  notifyAll(): void {
    this.notify();
    for (const child of this.#children.values()) child.notifyAll();
  }
}
