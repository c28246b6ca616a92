import type { ReactNode } from 'react';

interface Props {
  line: number | undefined;
  onShow: (line: number) => void;
}

export function LineLink({ line, onShow }: Props): ReactNode {
  if (line === undefined) return null;
  return (
    <button type="button" className="ff-link" onClick={() => onShow(line)}>
      Line {line}
    </button>
  );
}
