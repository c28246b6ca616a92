import type { ReactNode } from 'react';
import classes from './Sidebar.module.css';

export function Logo(): ReactNode {
  return (
    <span className={classes.logo}>
      <svg width="22" height="22" viewBox="0 0 24 24" aria-hidden>
        <rect width="24" height="24" rx="5" fill="var(--ff-accent)" />
        <path fill="var(--ff-on-accent)" d="M6 5.5h13l-1 3.4H5zM6 10.3h9l-1 3.4H5zM6 15.1h4.5l-1 3.4H5z" />
      </svg>
      Fleetform
    </span>
  );
}
