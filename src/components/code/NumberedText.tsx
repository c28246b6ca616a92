import { useImperativeHandle, useRef, type ComponentProps, type ReactNode, type Ref } from 'react';
import classes from './Import.module.css';

export interface Lines {
  /** Selects a line and brings it into view. */
  show(line: number): void;
}

type Props = Omit<ComponentProps<'textarea'>, 'ref' | 'value'> & { value: string; ref: Ref<Lines> };

/** A plain text area with line numbers, since every note on a file names its line. */
export function NumberedText({ ref, ...props }: Props): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const gutter = useRef<HTMLPreElement>(null);
  const lines = props.value.split('\n');

  useImperativeHandle(ref, () => ({
    show(line) {
      const box = area.current;
      if (!box) return;
      const start = lines.slice(0, line - 1).reduce((offset, { length }) => offset + length + 1, 0);
      box.focus();
      box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
      box.scrollTo(0, line * Number.parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2);
    },
  }));

  return (
    <div className={classes.numbered}>
      <pre ref={gutter} aria-hidden>
        {lines.map((_, index) => index + 1).join('\n')}
      </pre>
      <textarea
        ref={area}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        wrap="off"
        onScroll={({ currentTarget }) => gutter.current?.scrollTo(0, currentTarget.scrollTop)}
        {...props}
      />
    </div>
  );
}
