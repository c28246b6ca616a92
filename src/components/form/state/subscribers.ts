import type { Json } from '#core/json.ts';
import { childValue, keysOf, type Pointer } from '#core/pointer.ts';

export type Subscribe = (listener: () => void) => () => void;

/** Listeners that all want to hear of the same changes. */
export class Audience {
  readonly #listeners = new Set<() => void>();

  readonly subscribe: Subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  notify(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** An audience for each place in a document. An edit is followed down from the root, and only where values differ. */
export class AudienceTree extends Audience {
  readonly #children = new Map<string, AudienceTree>();

  at(path: Pointer): AudienceTree {
    return keysOf(path).reduce((node: AudienceTree, key) => {
      const child = node.#children.get(key) ?? new AudienceTree();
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
