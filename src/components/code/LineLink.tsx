import type { ReactNode } from 'react';
import classes from './Import.module.css';

interface Props {
  line: number | undefined;
  onShow: (line: number) => void;
}

export function LineLink({ line, onShow }: Props): ReactNode {
  if (line === undefined) return null;
  return (
    <button type="button" className={classes.line} onClick={() => onShow(line)}>
      Line {line}
    </button>
  );
}
