import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { labelTexts, type Labels as LabelMap } from '#core/labels.ts';
import { useHostEvents } from '#src/app/host.ts';
import { links } from '#src/app/links.ts';
import classes from './Labels.module.css';

interface Props {
  labels: LabelMap;
  /** Where a label leads. Default: the resources that have it. Null where leaving would lose work. */
  linkTo?: ((label: string) => string) | null;
}

const toResources = (label: string): string => links.list({ label: [label] });

export function Labels({ labels, linkTo = toResources }: Props): ReactNode {
  const { embedded } = useHostEvents();
  const texts = labelTexts(labels).toSorted();
  if (texts.length === 0) return null;
  return (
    <ul className={classes.labels} aria-label="Labels">
      {texts.map((text) => (
        <li key={text}>{linkTo && !embedded ? <Link to={linkTo(text)}>{text}</Link> : text}</li>
      ))}
    </ul>
  );
}
