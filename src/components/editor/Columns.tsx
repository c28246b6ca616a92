import { useRef, type ReactNode } from 'react';
import { Sections, useSections } from '#src/components/form/Sections.tsx';
import { Outline } from './Outline.tsx';
import classes from './Editor.module.css';

interface Props {
  beside: 'yaml' | 'machines' | 'nothing';
  aside: ReactNode;
  /** The notices above the form. */
  children: ReactNode;
}

/** The editor's layout: the outline, the form's sections, and what stands beside them. */
export function Columns({ beside, aside, children }: Props): ReactNode {
  const sections = useSections();
  const main = useRef<HTMLDivElement>(null);
  return (
    <div className={classes.columns} data-beside={beside}>
      <Outline sections={sections} main={main} />
      <div ref={main} className={classes.main}>
        <div className={classes.notices}>{children}</div>
        <Sections sections={sections} />
      </div>
      <div className={classes.aside}>{aside}</div>
    </div>
  );
}
