import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { CostBreakdown, CostGroup } from '#core/api/costs.ts';
import { formatCount } from '#core/form/words.ts';
import { amountIn, formatMonthly } from '#core/machines/money.ts';
import { Table } from '#src/components/ui/Table.tsx';
import classes from './Charts.module.css';
import { currenciesOf, omissionsOf } from './words.ts';

interface Props {
  costs: CostBreakdown;
  /** What the groups are: "Cluster". */
  heading: string;
  linkTo: (id: string) => string | undefined;
}

export function GroupTable({ costs: { items, total }, heading, linkTo }: Props): ReactNode {
  const currencies = currenciesOf(total.monthly);
  const dearestFirst = (a: CostGroup, b: CostGroup): number =>
    currencies
      .map((currency) => amountIn(b.monthly, currency) - amountIn(a.monthly, currency))
      .find(Boolean) ?? 0;

  function row(group: CostGroup): ReactNode {
    const { id, title, monthly, nodes, spotNodes, vcpus, unreported } = group;
    const link = id === null ? undefined : linkTo(id);
    const omissions = omissionsOf(group);
    return (
      <tr key={group === total ? 'total' : `group ${id}`}>
        <th scope="row">
          {link ? (
            <Link className="ff-link" to={link}>
              {title}
            </Link>
          ) : (
            title
          )}
          {omissions.length > 0 && <small data-tone="warning">Leaves out {omissions.join(', ')}</small>}
          {nodes === 0 && unreported > 0 && <small>Its kinds report no nodes</small>}
        </th>
        {currencies.map((currency) => {
          const amount = amountIn(monthly, currency);
          return (
            <td key={currency}>
              {amount > 0 ? formatMonthly({ amount, currency }) : <span className="ff-dim">–</span>}
            </td>
          );
        })}
        {[nodes, spotNodes, vcpus].map((count, column) => (
          <td key={column}>{formatCount(count)}</td>
        ))}
      </tr>
    );
  }

  return (
    <div className={classes.table}>
      <Table
        label={`Cost a month by ${heading.toLowerCase()}`}
        columns={[heading, ...currencies, 'Nodes', 'On spot', 'vCPU']}
      >
        {[...items.toSorted(dearestFirst), total].map(row)}
      </Table>
    </div>
  );
}
