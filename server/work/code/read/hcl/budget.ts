import { InputError, type Node } from '../../tree.ts';

const MOST_STEPS = 2_000_000;
const MOST_INSTANCES = 10_000;

/** The steps that it takes to go through a value once. */
export const weightOf = ({ count, size }: Pick<Node, 'count' | 'size'>): number => count + size / 16;

/** The work that the Terraform of one import may take. A few lines of loops can ask for any amount. */
export class Budget {
  #steps = 0;
  #instances = 0;

  spend(steps: number, line: number): void {
    this.#steps += steps;
    if (this.#steps > MOST_STEPS)
      throw new InputError('The expressions take more than 2,000,000 steps to work out.', line);
  }

  expand(instances: number, line: number): void {
    this.#instances += instances;
    if (this.#instances > MOST_INSTANCES)
      throw new InputError('count, for_each and modules expand to more than 10,000 instances.', line);
  }
}
