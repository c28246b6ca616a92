import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { NEAR_LIMIT } from '#core/near-limit.ts';
import type { Overview } from '#core/api/overview.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { formatMonthly } from '#core/machines/money.ts';
import { useWaitingCount } from '#src/api/waiting.ts';
import { links } from '#src/app/links.ts';
import { Tile, Tiles } from '#src/components/ui/Tiles.tsx';
import classes from './Answers.module.css';
import { gapsOf } from './gaps.ts';
import { Panel, PanelNote } from './Panel.tsx';
import { ChangingRows, FailingRows, NearLimitRows } from './Rows.tsx';
import { Spend } from './Spend.tsx';

interface Props {
  overview: Overview;
  /** It is the page's only answer, so there is no longer list to lead to. */
  alone?: boolean;
}

const MOST_CLUSTERS = 3;
const FAILING = links.list({ state: 'failing' });
const NEAR = links.overview('near-limit');
const CHANGING = links.overview('changing');
const COSTS = links.costs();

const seeAll = (to: string, total: number, alone?: boolean): { to: string; label: string } | undefined =>
  total > 0 && !alone ? { to, label: 'See all' } : undefined;

const nothing = (gap: string | undefined, words: string): ReactNode => (
  <PanelNote>{gap ? `Of what was read, nothing ${words}.` : `Nothing ${words}.`}</PanelNote>
);

function WaitingPods({ total, clusters, unread }: Overview['waitingPods']): ReactNode {
  const gap = unread > 0 && `The pods of ${counted(unread, 'cluster')} could not be counted.`;
  if (total === 0) return gap && <PanelNote>{gap}</PanelNote>;
  const named = clusters.slice(0, MOST_CLUSTERS);
  const rest = total - named.reduce((sum, { pods }) => sum + pods, 0);
  return (
    <PanelNote>
      {counted(total, 'pod')} {total === 1 ? 'waits' : 'wait'} for a node:{' '}
      {named.map(({ name, pods }, index) => (
        <Fragment key={index}>
          {index > 0 && ', '}
          <Link className="ff-link" to={links.waitingPods(name)}>
            {formatCount(pods)} in {name}
          </Link>
        </Fragment>
      ))}
      {rest > 0 && ` and ${formatCount(rest)} elsewhere`}. {gap}
    </PanelNote>
  );
}

function Failing({ overview }: Props): ReactNode {
  const { failing } = overview;
  const gap = gapsOf(overview).failing;
  return (
    <Panel
      title="Failing"
      count={failing.total}
      tone="danger"
      gap={gap}
      more={seeAll(FAILING, failing.total)}
    >
      {failing.total === 0 ? nothing(gap, 'is failing') : <FailingRows {...failing} />}
      <WaitingPods {...overview.waitingPods} />
      {failing.unknown > 0 && (
        <PanelNote>
          Not counted:{' '}
          <Link className="ff-link" to={links.list({ state: 'unknown' })}>
            {formatCount(failing.unknown)} disabled or of unknown state
          </Link>
        </PanelNote>
      )}
    </Panel>
  );
}

export function NearLimit({ overview, alone }: Props): ReactNode {
  const { total } = overview.nearLimit;
  const gap = gapsOf(overview).nearLimit;
  return (
    <Panel title="Near a limit" count={total} tone="warning" gap={gap} more={seeAll(NEAR, total, alone)}>
      {total === 0 ? (
        nothing(gap, `uses ${NEAR_LIMIT * 100}% of its limit on vCPUs or nodes`)
      ) : (
        <NearLimitRows {...overview.nearLimit} />
      )}
    </Panel>
  );
}

export function Changing({ overview, alone }: Props): ReactNode {
  const { total } = overview.changing;
  const waiting = useWaitingCount();
  const gap = gapsOf(overview).changing;
  return (
    <Panel title="Changing" count={total} tone="info" gap={gap} more={seeAll(CHANGING, total, alone)}>
      {total === 0 ? nothing(gap, 'is changing') : <ChangingRows {...overview.changing} />}
      {waiting !== undefined && (
        <PanelNote>
          <Link className="ff-link" to={links.changes({ view: 'waiting' })}>
            {waiting === '1' ? '1 change waits' : `${waiting} changes wait`} for you
          </Link>
        </PanelNote>
      )}
    </Panel>
  );
}

/** Where the panels stand in one column, their figures come first, so that all four are in view. */
function Figures({ overview }: Props): ReactNode {
  const { failing, nearLimit, changing, costs } = overview;
  const gaps = gapsOf(overview);
  const figures: [label: string, to: string, figure: string, gap: string | undefined][] = [
    ['Failing', FAILING, formatCount(failing.total), gaps.failing],
    ['Near a limit', NEAR, formatCount(nearLimit.total), gaps.nearLimit],
    ['Changing', CHANGING, formatCount(changing.total), gaps.changing],
    ['Cost a month', COSTS, costs.map(formatMonthly).join('\n') || '–', gaps.costs],
  ];
  return (
    <div className={classes.figures}>
      <Tiles>
        {figures.map(([label, to, figure, gap]) => (
          <Tile key={label} large label={label} note={gap && 'Incomplete'}>
            <Link to={to}>{figure}</Link>
          </Tile>
        ))}
      </Tiles>
    </div>
  );
}

export function Answers({ overview }: Props): ReactNode {
  return (
    <div className={classes.answers}>
      <Figures overview={overview} />
      <Failing overview={overview} />
      <NearLimit overview={overview} />
      <Changing overview={overview} />
      <Panel title="Cost a month" gap={gapsOf(overview).costs} more={{ to: COSTS, label: 'All costs' }}>
        <Spend {...overview} />
      </Panel>
    </div>
  );
}
