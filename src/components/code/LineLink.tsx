import type { ReactNode } from 'react';

/** A place in what is being imported. Pasted text has no `file`. */
export interface Spot {
  file?: string;
  line?: number;
}

export const spotName = ({ file, line }: Spot): string =>
  file === undefined ? `Line ${line}` : `${file}${line === undefined ? '' : `:${line}`}`;

export function LineLink({ file, line, onShow }: Spot & { onShow: (spot: Spot) => void }): ReactNode {
  if (file === undefined && line === undefined) return null;
  return (
    <button type="button" className="ff-link" onClick={() => onShow({ file, line })}>
      {spotName({ file, line })}
    </button>
  );
}
