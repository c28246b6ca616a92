import type { ReactNode } from 'react';
import classes from './Charts.module.css';

export function Legend({ withGaps, withMadeUp }: { withGaps?: boolean; withMadeUp?: boolean }): ReactNode {
  return (
    <p className="ff-legend" aria-hidden>
      <span>
        <i className={classes.onDemand} /> On-demand
      </span>
      <span>
        <i className={classes.spot} /> Spot
      </span>
      {withGaps && (
        <span>
          <i className={classes.gap} /> Not read in full that day
        </span>
      )}
      {withMadeUp && (
        <span>
          <i className={classes.madeUp} /> Made up
        </span>
      )}
    </p>
  );
}
