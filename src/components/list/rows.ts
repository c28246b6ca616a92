import { addressPath } from '#core/address.ts';
import type { ListItem } from '#core/api/resources.ts';
import type { ListGroup, Match } from '#core/api/search.ts';
import { own } from '#core/json.ts';

/** One row of the table. */
export type Row = { key: string } & (
  | { is: 'group'; group: ListGroup; title: string }
  | { is: 'resource'; resource: ListItem }
  | { is: 'matches'; resource: ListItem; matches: Match[] }
);

/** The resources, each under its group's heading and above the places where it matched. */
export function rowsOf(resources: ListItem[], groups: ListGroup[] = [], grouping = ''): Row[] {
  const label = /^label:(.*)/s.exec(grouping)?.[1];
  const headings = new Map(groups.map((group) => [group.name, group]));
  const rows = new Map<string, Row>();
  // A resource whose figures changed between two pages can be on both.
  const add = (row: Row): unknown => rows.has(row.key) || rows.set(row.key, row);
  for (const resource of resources) {
    const name = label === undefined ? resource.cluster : (own(resource.labels, label) ?? null);
    const group = headings.get(name);
    const title = name === null ? `No ${label} label` : label === undefined ? name : `${label}=${name}`;
    if (group) add({ key: `group ${title}`, is: 'group', group, title });

    const address = addressPath(resource);
    add({ key: `resource ${address}`, is: 'resource', resource });
    // The row shows its name already.
    const matches = resource.matches?.filter(({ value, inherited }) => inherited ?? value !== resource.name);
    if (matches?.length) add({ key: `matches ${address}`, is: 'matches', resource, matches });
  }
  return [...rows.values()];
}
