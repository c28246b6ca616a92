import type { Note } from '#core/api/code.ts';
import { InputError, MAX_DEPTH, type Node } from '../tree.ts';

/** A resource that a Terraform or Pulumi program declares. Its arguments are evaluated only when asked for. */
export interface Declaration {
  /** The resource type, or the dotted path to the class: `@pulumi.spotinst.aws.Beanstalk`. */
  type: string;
  label: string;
  /** Terraform's address of it. */
  address?: string;
  file?: string;
  line: number;
  /** What there is to say of how it was read. */
  remarks?: { line: number; message: string }[];
  /** Its manifest is written in place, line for line. */
  isHeredoc?: boolean;
  /** It is in a plan that destroys it. */
  isDestroyed?: boolean;
  /** The id that an `import` block gives it. */
  importId?: string;
  /** Where Pulumi's resource options are, if it has any. */
  optionsLine?: number;
  arguments(): Node;
}

export interface Program {
  declarations: Declaration[];
  notes: Note[];
}

/** Looks up constants, each evaluated once. One that depends on itself has no value. */
export function createConstants<Key>(): (key: Key, line: number, evaluate: () => Node) => Node | undefined {
  const values = new Map<Key, Node | undefined>();
  let depth = 0;
  return (key, line, evaluate) => {
    if (!values.has(key)) {
      if (++depth > MAX_DEPTH)
        throw new InputError(`A chain of more than ${MAX_DEPTH} references starts here.`, line);
      values.set(key, undefined);
      values.set(key, evaluate());
      depth -= 1;
    }
    return values.get(key);
  };
}
