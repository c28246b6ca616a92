import pLimit from 'p-limit';
import type { Schema } from '#core/schema/types.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import type { Deadline } from './deadline.ts';

const MOST_PARENTS = 10;
const MOST_RESOURCES = 200;
const LISTS_AT_ONCE = 3;

/** What was read of one kind. */
export interface Sample {
  schema?: Schema;
  resources: Stored[];
  /** How many were listed, of which `resources` may be a part. */
  listed: number;
  parents: { asked: number; all: number };
  /** At least one list was answered. */
  isReachable: boolean;
  failures: { step: 'list' | 'open' | 'form'; error: unknown }[];
}

/** Evenly, since neighbours in a list tend to be alike. */
function spread<Item>(items: Item[], most: number): Item[] {
  const step = Math.max(1, items.length / most);
  return items.filter((_, index) => Math.floor(index / step) !== Math.floor((index - 1) / step));
}

/** Reads a kind as the list, a resource's page and its form do. What came before a failure is kept. */
export async function sampleOf(kind: Kind, deadline: Deadline): Promise<Sample> {
  const failures: Sample['failures'] = [];
  const attempt = <Result>(
    step: Sample['failures'][number]['step'],
    read: () => Promise<Result>,
  ): Promise<Result | undefined> =>
    deadline.race(read).catch((error: unknown) => void failures.push({ step, error }));

  const parents = await attempt('list', () => kind.parents());
  if (!parents)
    return { resources: [], listed: 0, parents: { asked: 0, all: 0 }, isReachable: false, failures };
  const listAll = kind.listAll?.bind(kind);
  const asked = listAll ? parents : spread(parents, MOST_PARENTS);
  const lists = listAll
    ? [await attempt('list', listAll)]
    : await pLimit(LISTS_AT_ONCE).map(asked, ({ id }) => attempt('list', () => kind.list(id)));
  const listed = lists.flatMap((list) => list ?? []);
  const isReachable = failures.length === 0 || lists.some((list) => list !== undefined);

  const [first] = listed;
  const [general] = await Promise.all([
    isReachable ? attempt('form', () => kind.describe()) : undefined,
    first && attempt('form', () => kind.describe(first.parent)),
    first && attempt('open', () => kind.read(first.parent, first.id)),
  ]);
  return {
    schema: general?.schema,
    resources: spread(listed, MOST_RESOURCES),
    listed: listed.length,
    parents: { asked: asked.length, all: parents.length },
    isReachable,
    failures,
  };
}
