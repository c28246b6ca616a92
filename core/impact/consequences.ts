import type { NodeList } from '../api/resources.ts';
import type { Consequences } from '../api/writes.ts';
import { capitalise, counted, formatCount } from '../form/words.ts';
import type { Impact } from '../schema/annotations.ts';
import { nodesKeptBy, reachOf, type Cause, type Reach } from './reach.ts';
import { nodesStartedBy, resizes } from './resizing.ts';

export interface WriteFacts {
  /** The resource is being deleted, so its nodes get no replacements. */
  deleting?: boolean;
  nodes?: NodeList;
  /** "at most 10% at a time". */
  pace?: string;
}

/** Whether knowing the nodes would add anything. */
export const reachesNodes = ({ impact }: { impact: Impact }): boolean =>
  impact === 'replaces-nodes' || impact === 'running-nodes';

/** What a write does to running nodes, in the sentence that its review opens with. */
export function consequencesOf(causes: Cause[], circumstances: WriteFacts = {}): Consequences {
  const { nodes, deleting, pace } = circumstances;
  const having = (impact: Impact): Cause[] => causes.filter((cause) => cause.impact === impact);
  const readable = nodes?.unavailable === undefined ? nodes?.items : undefined;
  const groups = [
    { verb: deleting ? 'removes' : 'replaces', causes: having('replaces-nodes'), disruptive: true, pace },
    { verb: 'removes', causes: having('running-nodes').filter(shrinks), disruptive: true },
    {
      verb: 'can evict pods from',
      causes: having('running-nodes').filter((cause) => evicts(cause) && !shrinks(cause)),
      disruptive: true,
    },
    { verb: 'changes', causes: having('running-nodes').filter((cause) => !evicts(cause)), disruptive: false },
  ]
    .filter((group) => group.causes.length > 0)
    .map((group) => ({ ...group, reach: readable && reachOf(group.causes, readable) }));
  const felt = groups.filter(({ reach }) => !reach || reach.names.length > 0 || reach.total === 0);
  const isUnknown = having('unknown').length > 0;

  const notes = [...new Set(causes.flatMap(({ effect }) => effect.note ?? []))];
  if (groups.length > 0 && nodes?.unavailable !== undefined)
    notes.push(`The nodes cannot be read. ${nodes.unavailable}`);
  const common = {
    notes,
    disruptive: isUnknown || felt.some((group) => group.disruptive),
    ...(causes.some(resizes) && { resizes: true }),
  };
  const starts = causes.flatMap((cause) => {
    const count = nodesStartedBy(cause, readable?.length);
    return count > 0 ? `${cause.effect.likely ? 'likely ' : ''}starts ${countOf(count)}` : [];
  });

  const [gravest, ...others] = felt;
  if (gravest) {
    // "Replaces 1 of 10 nodes" alone would promise that the other nine are left in peace.
    const named = new Set(gravest.reach?.names);
    const further = others.filter(
      ({ causes, disruptive, reach }) =>
        causes.some(shrinks) || (disruptive && reach?.names.some((name) => !named.has(name))),
    );
    const clauses = [...[gravest, ...further].map(clause), ...starts];
    if (isUnknown) clauses.push('the effect of other changes is unknown');
    return { ...common, sentence: capitalise(clauses.join('; ')), nodes: gravest.reach };
  }
  if (starts.length > 0) {
    if (isUnknown) starts.push('the effect of other changes is unknown');
    else if (causes.some((cause) => cause.impact !== 'none' && !resizes(cause)))
      starts.push('other changes apply to new nodes only');
    return { ...common, sentence: capitalise(starts.join('; ')), nodes: groups[0]?.reach };
  }
  if (isUnknown) return { ...common, sentence: 'The effect on running nodes is unknown' };
  const spared = groups[0]?.reach;
  if (spared) return { ...common, sentence: sparingSentence(spared), nodes: spared };
  return { ...common, sentence: quietSentence(causes, deleting) };
}

const evicts = ({ effect }: Cause): boolean => effect.evicts === true;
const shrinks = (cause: Cause): boolean => nodesKeptBy(cause) !== undefined;
const isAssumed = (causes: Cause[]): boolean => causes.every(({ effect }) => effect.likely);
const countOf = (count: number): string => counted(count, 'node');

function clause(group: { verb: string; causes: Cause[]; reach?: Reach; pace?: string }): string {
  const { causes, reach, pace } = group;
  const verb = isAssumed(causes) ? `likely ${group.verb.replace('can evict', 'evicts')}` : group.verb;
  const paced = pace === undefined ? '' : `, ${pace}`;
  if (!reach) return `${verb} an unknown number of nodes${paced}`;

  const { names, total, exact } = reach;
  if (total === 0) return `${verb} running nodes, of which there are none now`;
  const [kept] = causes.flatMap((cause) => nodesKeptBy(cause) ?? []);
  if (kept !== undefined) return `${verb} ${formatCount(total - kept)} of ${countOf(total)}`;
  if (exact) return `${verb} ${formatCount(names.length)} of ${countOf(total)}${paced}`;
  return `${verb} up to ${names.length === total ? '' : `${formatCount(names.length)} of `}${countOf(total)}${paced}`;
}

function sparingSentence({ total }: Reach): string {
  const spared = total === 1 ? 'the running node still fits' : `all ${total} running nodes still fit`;
  return `Applies to new nodes only: ${spared}`;
}

function quietSentence(causes: Cause[], deleting = false): string {
  if (causes.length === 0) return 'Nothing changes';
  const forNewNodes = causes.filter(({ impact }) => impact === 'new-nodes');
  let sentence = forNewNodes.length > 0 ? 'applies to new nodes only' : 'does not affect any node';
  if (deleting) sentence = 'leaves running nodes as they are';
  // "Replaces nothing" is certain only if the impact of every change is.
  return capitalise(causes.some(({ effect }) => effect.likely) ? `likely ${sentence}` : sentence);
}
