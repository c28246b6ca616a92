import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import classes from './Choices.module.css';

export function Choices({ children }: { children: ReactNode }): ReactNode {
  return <ul className={classes.choices}>{children}</ul>;
}

interface Props {
  title: string;
  text: string | undefined;
  to: string;
  /** Why it cannot be chosen. It stays in view, and says so. */
  denied: string | undefined;
}

export function Choice({ title, text, to, denied }: Props): ReactNode {
  return (
    <li className={classes.choice} data-unavailable={denied ? true : undefined}>
      <div>
        {denied ? (
          <span>{title}</span>
        ) : (
          <Link className="ff-cover" to={to}>
            {title}
          </Link>
        )}
        {(denied ?? text) && <p className="ff-note">{denied ?? text}</p>}
      </div>
      {!denied && <ChevronRight size={16} />}
    </li>
  );
}
