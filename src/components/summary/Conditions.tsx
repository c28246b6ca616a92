import type { ReactNode } from 'react';
import type { Condition } from '#core/api/resources.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { Table } from '#src/components/ui/Table.tsx';
import classes from './Conditions.module.css';

/** Conditions for which False is the healthy answer. */
const ABNORMAL =
  /(Paused|Deleting|Scaling(Up|Down)|RollingOut|Remediating|Degraded|Stalled|Failed|Pressure)$/;

const isHealthy = ({ type, status }: Condition): boolean =>
  status === (ABNORMAL.test(type) ? 'False' : 'True');

/** While all is well, they are one line. */
export function Conditions({ conditions }: { conditions: Condition[] }): ReactNode {
  const table = <ConditionTable conditions={conditions} />;
  if (!conditions.every(isHealthy)) return <Section title="Conditions">{table}</Section>;
  return (
    <details className={classes.folded}>
      <summary>
        {conditions.length === 1 ? 'Its one condition is' : `All ${conditions.length} conditions are`} healthy
      </summary>
      {table}
    </details>
  );
}

function ConditionTable({ conditions }: { conditions: Condition[] }): ReactNode {
  return (
    <Table label="Conditions" columns={['Condition', 'Status', 'Reason', 'Since']}>
      {conditions.map((condition, index) => (
        <tr key={index}>
          <th scope="row">{condition.type}</th>
          <td>
            <Badge tone={isHealthy(condition) ? 'success' : 'warning'}>{condition.status}</Badge>
          </td>
          <td>
            {condition.reason !== condition.type && <p>{condition.reason}</p>}
            <p className="ff-dim">{condition.message}</p>
          </td>
          <td className="ff-dim">{condition.since && <RelativeTime at={condition.since} />}</td>
        </tr>
      ))}
    </Table>
  );
}
