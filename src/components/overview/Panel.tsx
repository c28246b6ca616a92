import { ArrowRight } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { Link } from 'react-router';
import { formatCount } from '#core/form/words.ts';
import type { Tone } from '#src/components/ui/Badge.tsx';
import classes from './Panel.module.css';

interface Props {
  title: string;
  count?: number;
  /** The count's colour, while it is not zero. */
  tone?: Tone;
  /** What the answer leaves out. */
  gap: string | undefined;
  more?: { to: string; label: string };
  children: ReactNode;
}

/** One answer of the overview. */
export function Panel({ title, count, tone, gap, more, children }: Props): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className={classes.panel}>
      <div className={classes.head}>
        {count !== undefined && (
          <strong className="ff-total" data-tone={count > 0 ? tone : undefined}>
            {formatCount(count)}
          </strong>
        )}
        <h2 id={id}>{title}</h2>
        {more && (
          <Link to={more.to} className={classes.more}>
            {more.label} <ArrowRight size={13} />
          </Link>
        )}
        {gap && <small data-tone="warning">{gap}</small>}
      </div>
      {children}
    </section>
  );
}

export function PanelNote({ children }: { children: ReactNode }): ReactNode {
  return <p className={classes.note}>{children}</p>;
}
