import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import type { MachineChange, MachineSummary } from '#core/api/machines.ts';
import { counted, formatCount } from '#core/form/words.ts';
import type { JsonObject } from '#core/json.ts';
import { RESIZING_LEFT_OUT } from '#core/machines/money.ts';
import { messageOf } from '#src/api/error.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { Table } from '#src/components/ui/Table.tsx';
import { NotApplied } from './Basis.tsx';
import { Forecast } from './Forecast.tsx';
import { formatLimit, formatRange } from './format.ts';
import { Hourly } from './Hourly.tsx';
import { useChange } from './queries.ts';
import { Sources } from './Sources.tsx';

const NAMED_IN_BRIEF = 4;

const dim = (text: string): ReactNode => <span className="ff-dim">{text}</span>;

function lowestPrice({ total, prices }: MachineSummary): ReactNode {
  if (prices.length === 0) return dim(total === 0 ? 'None' : 'Price unknown');
  return prices.map(({ lowest }) => (
    <div key={lowest.currency}>
      <Hourly price={lowest} />
      {dim(`/h ${lowest.type}${lowest.capacity === 'spot' ? ' spot' : ''}`)}
    </div>
  ));
}

function monthAtLimit({ total, prices, limit }: MachineSummary): ReactNode {
  if (!limit) return dim('No limit');
  const ranges = prices.flatMap(({ monthly, currency }) => (monthly ? formatRange(monthly, currency) : []));
  if (ranges.length === 0) return dim(total > 0 && prices.length === 0 ? 'Price unknown' : 'No nodes');
  return (
    <>
      {ranges.join(' or ')} <span className="ff-number">{dim(`at ${formatLimit(limit)}`)}</span>
    </>
  );
}

const ROWS: [label: string, cell: (summary: MachineSummary) => ReactNode][] = [
  ['Matching types', ({ total }) => formatCount(total)],
  ['Lowest price', lowestPrice],
  ['A month at the limit', monthAtLimit],
];

interface Props {
  place: Place;
  /** Absent for a new resource. */
  before?: JsonObject;
  after: JsonObject;
}

/** What a change does to the machines and their cost, for the review. */
export function MachineComparison({ place, before, after }: Props): ReactNode {
  const { data: change, error } = useChange(place, before, after);
  return <MachinesAndCost change={change} failure={error ? messageOf(error) : undefined} />;
}

/** A comparison, or why there is none. */
export function MachinesAndCost({
  change,
  failure,
}: {
  change?: MachineChange;
  failure?: string;
}): ReactNode {
  if (!change && failure === undefined) return null;
  return (
    <Stack component="section" aria-label="Machines and cost" gap={10}>
      <h3 className="ff-caps">Machines and cost</h3>
      {change ? <Change {...change} /> : <p className="ff-note">Not compared. {failure}</p>}
    </Stack>
  );
}

function isUnchanged({ before, after, gained, lost, cost }: MachineChange): boolean {
  if (cost?.moves.length || cost?.resizes) return false;
  const figures = ({ prices, limit }: MachineSummary): string => JSON.stringify([prices, limit]);
  return before !== undefined && gained.length + lost.length === 0 && figures(before) === figures(after);
}

function Change(change: MachineChange): ReactNode {
  const { before, after, gained, lost, caveat } = change;
  const matchedBy = caveat ?? (after.answeredBy && `Matched by ${after.answeredBy} itself.`);
  const sides = before ? [before, after] : [after];
  const clashes = after.reasons.length > 0 && (
    <Notice tone="warning" title="No machine type will match">
      {after.reasons.map(({ message }) => (
        <p key={message}>{message}</p>
      ))}
    </Notice>
  );
  if (isUnchanged(change)) {
    return (
      <>
        {clashes || (
          <p className="ff-secondary">
            No change: the same {counted(after.total, 'type')} at the same prices.
          </p>
        )}
        <NotApplied filters={after.notApplied} />
      </>
    );
  }
  return (
    <>
      {clashes}
      {change.cost?.resizes && (
        <Notice tone="warning" title="Added or removed nodes are not priced">
          {RESIZING_LEFT_OUT}
        </Notice>
      )}
      {change.cost && <Forecast cost={change.cost} />}
      <Table
        label="Machines before and after"
        columns={before ? ['Figure', 'Before', 'After'] : ['Figure', 'Value']}
      >
        {ROWS.map(([label, cell]) => (
          <tr key={label}>
            <th scope="row" className="ff-dim">
              {label}
            </th>
            {sides.map((side, index) => (
              <td key={index}>{cell(side)}</td>
            ))}
          </tr>
        ))}
      </Table>
      {before && <Types verb="gained" tone="success" types={gained} />}
      <Types verb="lost" tone="danger" types={lost} />
      <div>
        {after.location?.region && <p className="ff-note">In {after.location.region}.</p>}
        {matchedBy && <p className="ff-note">{matchedBy}</p>}
        <NotApplied filters={after.notApplied} />
        <Sources sources={sides.flatMap(({ sources }) => sources)} />
      </div>
    </>
  );
}

function Types({ verb, tone, types }: { verb: string; tone: string; types: string[] }): ReactNode {
  if (types.length === 0) return null;
  const count = <strong data-tone={tone}>{`${counted(types.length, 'type')} ${verb}`}</strong>;

  if (types.length <= NAMED_IN_BRIEF) {
    return (
      <p className="ff-secondary">
        {count} <span className="ff-mono">{types.join(', ')}</span>
      </p>
    );
  }
  return (
    <details className="ff-secondary">
      <summary>
        {count} <span className="ff-mono">{types.slice(0, NAMED_IN_BRIEF).join(', ')}, …</span>
      </summary>
      <span className="ff-mono">{types.slice(NAMED_IN_BRIEF).join(', ')}</span>
    </details>
  );
}
