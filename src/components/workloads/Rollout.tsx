import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Resource } from '#core/api/resources.ts';
import type { RolloutNode, RolloutState } from '#core/api/workloads.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { groupBy } from '#core/machines/collections.ts';
import { hasStalled, isBehind } from '#core/scheduling/stalls.ts';
import { resourcePath } from '#src/api/client.ts';
import { REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { Badge, type Tone } from '#src/components/ui/Badge.tsx';
import { MixBar } from '#src/components/ui/MixBar.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { ShowMore } from '#src/components/ui/ShowMore.tsx';
import { NodeNames } from './NodeNames.tsx';
import { NotChecked } from './NotChecked.tsx';
import classes from './Workloads.module.css';

const ROLLING_INTERVAL = 3000;
/** A controller takes a while to notice a save. */
const NOTICING_MS = 60_000;
const FIRST_ROWS = 6;

const STATES: { state: RolloutState; label: string; tone: Tone }[] = [
  { state: 'current', label: 'Current', tone: 'success' },
  { state: 'starting', label: 'Starting', tone: 'accent' },
  { state: 'replacing', label: 'Being replaced', tone: 'info' },
  { state: 'drifted', label: 'Drifted', tone: 'neutral' },
  { state: 'held', label: 'Held', tone: 'warning' },
];

interface Props {
  resource: Resource;
  /** A rollout under way is news. One at rest, or one that cannot be read, is shown beside the nodes. */
  when: 'under-way' | 'at-rest';
}

/** How far a resource's nodes are from its definition, and what holds the rest back. */
export function Rollout({ resource, when }: Props): ReactNode {
  const { data } = useRead(`${resourcePath(resource)}/rollout`, undefined, {
    refetchInterval: ({ state }) => {
      const isJustSaved = Date.now() - Date.parse(resource.updatedAt ?? '') < NOTICING_MS;
      return isJustSaved || state.data?.items.some(isBehind) ? ROLLING_INTERVAL : REFRESH_INTERVAL;
    },
  });
  if (data?.unavailable !== undefined)
    return when === 'at-rest' && <NotChecked gaps={[`Which nodes have drifted. ${data.unavailable}`]} />;
  const { items = [], notChecked = [] } = data ?? {};
  const behind = items.filter(isBehind);
  if (items.length === 0 || behind.length > 0 !== (when === 'under-way')) return null;

  const since = behind.flatMap((node) => node.since ?? []).toSorted()[0];
  const current = items.filter(({ state }) => state === 'current').length;
  const rows = STATES.toReversed().flatMap((look) => {
    const nodes = items.filter(({ state }) => state === look.state);
    return [...groupBy(nodes, ({ state, image, reason }) => `${state} ${image} ${reason}`)].map(
      ([key, same]) => ({ ...look, key, same }),
    );
  });
  return (
    <section aria-label="Rollout" className="ff-card">
      <div className="ff-line">
        <h3>Rollout</h3>
        <RolloutBadge behind={behind} />
        <p className="ff-dim">
          {formatCount(current)} of {counted(items.length, 'node')} current
          {since && (
            <>
              {' · '}began <RelativeTime at={since} />
            </>
          )}
        </p>
      </div>
      {behind.length > 0 && (
        <MixBar
          legend="inline"
          shares={STATES.map((look) => ({
            ...look,
            count: items.filter(({ state }) => state === look.state).length,
          }))}
        />
      )}
      <ShowMore items={rows} first={FIRST_ROWS}>
        {(shown) => (
          <ul className="ff-rows">
            {shown.map(({ key, label, tone, same }) => (
              <li key={key} className={classes.row}>
                <span>
                  <Badge tone={tone}>{label}</Badge>
                </span>
                <div>
                  {same[0].reason}
                  <NodeNames names={same.map(({ name }) => name)} />
                </div>
                <span className="ff-mono ff-dim">{same[0].image}</span>
              </li>
            ))}
          </ul>
        )}
      </ShowMore>
      <NotChecked gaps={notChecked} />
    </section>
  );
}

function RolloutBadge({ behind }: { behind: RolloutNode[] }): ReactNode {
  if (behind.length === 0) return <Badge tone="success">Complete</Badge>;
  if (hasStalled(behind)) return <Badge tone="warning">Stalled</Badge>;
  return (
    <Badge tone="info">
      <LoaderCircle size={11} className="ff-spin" />
      Under way
    </Badge>
  );
}
