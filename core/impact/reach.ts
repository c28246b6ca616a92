import type { Node } from '../api/resources.ts';
import { own, type Json } from '../json.ts';
import type { Verdict } from './assess.ts';
import { allowed, listOf } from './direction.ts';
import { admission, narrowedKeys } from './requirements.ts';

type Touched = 'yes' | 'maybe' | 'no';

/** A verdict, or the effect of a whole write, which has no changed value behind it. */
export interface Cause extends Omit<Verdict, 'step'> {
  step?: Verdict['step'];
  /** The names of nodes that it is known not to reach. */
  spared?: string[];
}

export interface Reach {
  names: string[];
  total: number;
  exact: boolean;
}

/** The nodes that any of the causes touches or may touch. */
export function reachOf(causes: Cause[], nodes: Node[]): Reach {
  const tests = causes.map((cause) => surplusTest(cause, nodes.length) ?? testFor(cause));
  const answers = nodes.map((node) => ({ node, touched: surest(tests.map((test) => test(node))) }));
  return {
    names: answers.filter(({ touched }) => touched !== 'no').map(({ node }) => node.name),
    total: nodes.length,
    exact: answers.every(({ touched }) => touched !== 'maybe'),
  };
}

/** For a lowered number of nodes: how many stay. */
export const nodesKeptBy = ({ effect, step }: Cause): number | undefined =>
  effect.isNodeCount && typeof step?.after === 'number' ? Math.max(step.after, 0) : undefined;

/** The provider chooses which nodes go, so each is certain only when all do. */
function surplusTest(cause: Cause, total: number): (() => Touched) | undefined {
  const kept = nodesKeptBy(cause);
  if (kept === undefined) return undefined;
  return () => (kept === 0 ? 'yes' : kept < total ? 'maybe' : 'no');
}

function surest(answers: Touched[]): Touched {
  if (answers.includes('yes')) return 'yes';
  return answers.includes('maybe') ? 'maybe' : 'no';
}

function testFor(cause: Cause): (node: Node) => Touched {
  const byLabels = labelTest(cause) ?? (() => 'yes');
  const spared = new Set(cause.spared);
  const test = (node: Node): Touched => (spared.has(node.name) ? 'no' : byLabels(node));
  return cause.effect.partial ? (node) => (test(node) === 'no' ? 'no' : 'maybe') : test;
}

/** How a node's own labels decide it; undefined for a change that reaches every node. */
function labelTest({ effect, step }: Cause): ((node: Node) => Touched) | undefined {
  const byLabel = (isTouched: (label: string) => boolean) => (node: Node) => {
    const label = effect.nodeLabel === undefined ? undefined : own(node.labels, effect.nodeLabel);
    if (label === undefined) return 'maybe';
    return isTouched(label) ? 'yes' : 'no';
  };
  if (!step) return undefined;
  const { before, after } = step;

  if (effect.when === 'requirements') {
    const keys = narrowedKeys(before, after);
    const admits = admission(after);
    return ({ labels }) => (keys.every((key) => admits(key, own(labels, key))) ? 'no' : 'yes');
  }
  if (effect.when === 'narrowed') return byLabel((label) => !names(allowed(step.node, after) ?? [], label));
  if (effect.nodeLabel === undefined) return undefined;
  if (effect.when === 'extended') return byLabel((label) => names(listOf(after), label));
  return byLabel((label) => names(listOf(effect.nodeLabelValue), label));
}

const names = (values: Json[], label: string): boolean =>
  values.some((value) => typeof value !== 'object' && String(value).toLowerCase() === label.toLowerCase());
