import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import type { PendingPod, PoolVerdict } from '#core/api/workloads.ts';
import { counted, formatCount, inSentence } from '#core/form/words.ts';
import { aboutWorkload } from '#core/scheduling/words.ts';
import { joinWords } from '#core/validation/wording.ts';
import { REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { parseAddressPath } from '#src/app/address.ts';
import { links } from '#src/app/links.ts';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { ShowMore } from '#src/components/ui/ShowMore.tsx';
import { NotChecked } from './NotChecked.tsx';
import classes from './Workloads.module.css';

const FIRST = { workloads: 3, pools: 2 };
const MOST_WORKLOADS = 100;

function PoolRow({ pod, pool }: { pod: PendingPod; pool: PoolVerdict }): ReactNode {
  const { connection = '', kind = '', parent = '', id = '' } = parseAddressPath(pool.resource);
  const address = { connection, kind, parent, id };
  const [first, ...rest] = pool.edit ?? [];
  return (
    <li className={classes.row}>
      <span>
        <Link className="ff-link" to={links.detail(address)}>
          {pool.name}
        </Link>
      </span>
      <div>
        {pool.fits === true && <p>Fits. A node may be on its way, or the cloud may have none to spare.</p>}
        {pool.fits === null && <p>May fit.</p>}
        {pool.reasons.map(({ message }) => (
          <p key={message} className={pool.fits === null ? 'ff-dim' : undefined}>
            {message}
          </p>
        ))}
        {first !== undefined && (
          <p className="ff-dim">To admit it: {joinWords([first, ...rest].map(inSentence), 'and')}.</p>
        )}
      </div>
      {first !== undefined && (
        <GuardedButton
          denied={pool.denied}
          to={links.edit(address, { admit: `${pod.namespace}/${pod.name}` })}
          variant="default"
          size="xs"
          aria-label={`Review this edit of ${pool.name}`}
        >
          Review this edit
        </GuardedButton>
      )}
    </li>
  );
}

function WaitingWorkload({ pod }: { pod: PendingPod }): ReactNode {
  const { namespace, workload, pods, since, message, pools } = pod;
  const name = `${namespace}/${workload.name}`;
  return (
    <div role="group" aria-label={name} className="ff-card">
      <div className="ff-line">
        <h3>{name}</h3>
        <p className="ff-dim">
          {aboutWorkload({ ...workload, pods })}
          {since && (
            <>
              {' · '}began to wait <RelativeTime at={since} />
            </>
          )}
        </p>
      </div>
      {pools.length === 0 && (
        <p className="ff-dim">The cluster has no pool that could start a node for it.</p>
      )}
      <ShowMore items={pools} first={FIRST.pools}>
        {(shown) => (
          <ul className="ff-rows" aria-label="Pools, nearest first">
            {shown.map((pool) => (
              <PoolRow key={pool.resource} pod={pod} pool={pool} />
            ))}
          </ul>
        )}
      </ShowMore>
      {message && (
        <details>
          <summary>What the scheduler says of the running nodes</summary>
          <p className="ff-dim">{message}</p>
        </details>
      )}
    </div>
  );
}

function arriveAt(section: HTMLElement | null): void {
  section?.focus({ preventScroll: true });
  // The router scrolls a new page to its top once it is drawn.
  requestAnimationFrame(() => section?.scrollIntoView({ block: 'start' }));
}

/** A cluster's pods that wait for a node, by workload, and why each pool starts none. */
export function PendingPods({ cluster }: { cluster: string }): ReactNode {
  const { data, error } = useRead(
    'pending',
    { cluster, group: 'workload', limit: MOST_WORKLOADS },
    { refetchInterval: REFRESH_INTERVAL },
  );
  const { hash } = useLocation();
  if (error) return <NotChecked gaps={[`Whether pods wait for a node. ${error.message}`]} />;
  if (!data) return null;
  const { items, total, checked, notChecked } = data;
  if (!checked) return <NotChecked gaps={[`Whether pods wait for a node. ${notChecked.join(' ')}`]} />;
  if (total === 0) return <NotChecked gaps={notChecked} />;
  const listed = items.reduce((sum, { pods }) => sum + pods, 0);
  return (
    <Section
      ref={hash === '#waiting' ? arriveAt : undefined}
      title={`${counted(total, 'pod')} ${total === 1 ? 'waits' : 'wait'} for a node`}
      aside={listed < total && <span className="ff-dim">The first {formatCount(listed)} are shown</span>}
    >
      <ShowMore items={items} first={FIRST.workloads}>
        {(shown) =>
          shown.map((pod) => (
            <WaitingWorkload key={`${pod.connection}/${pod.namespace}/${pod.name}`} pod={pod} />
          ))
        }
      </ShowMore>
      <NotChecked gaps={notChecked} />
    </Section>
  );
}
