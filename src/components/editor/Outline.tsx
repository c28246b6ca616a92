import { memo, type ReactNode, type RefObject } from 'react';
import { choiceOf } from '#core/form/field.ts';
import type { FormSection } from '#core/form/layout.ts';
import { isError } from '#core/issue.ts';
import { isWithin, type Pointer } from '#core/pointer.ts';
import { focusControl } from '#src/components/form/parts/focus.ts';
import { useDocumentForm, useFormPart, useSetting } from '#src/components/form/state/context.ts';
import { FindField } from './FindField.tsx';
import classes from './Outline.module.css';
import { useCurrentSection } from './useCurrentSection.ts';

interface Props {
  sections: FormSection[];
  /** The element that holds the sections. */
  main: RefObject<HTMLElement | null>;
}

/** The index of the section that draws a path: the one with the nearest field above it. */
function sectionOf(sections: FormSection[], path: Pointer): number {
  let [best, depth] = [-1, -1];
  for (const [index, { fields }] of sections.entries()) {
    for (const field of fields)
      if (field.path.length > depth && isWithin(path, field.path)) [best, depth] = [index, field.path.length];
  }
  return best;
}

/** Find-a-field, and an index of the sections that marks those with changes or errors. */
export const Outline = memo(function Outline({ sections, main }: Props): ReactNode {
  const form = useDocumentForm();
  const current = useCurrentSection(sections, main);
  const holding = (paths: Pointer[]): number[] => [
    ...new Set(paths.map((path) => sectionOf(sections, path))),
  ];
  const changed = useFormPart(({ dirty }) => holding(dirty));
  const faulty = useSetting(({ issues }) => holding(issues.filter(isError).map(({ path }) => path)));

  function open(index: number): void {
    const section = main.current?.querySelector<HTMLElement>(`[data-section="${index}"]`);
    section?.scrollIntoView({ behavior: 'instant' });
    const first = sections[index]?.fields[0];
    // Going to one side of an either/or would choose it.
    if (section && first && choiceOf(first)) focusControl(section);
    else form.reveal(first?.path ?? '');
  }

  return (
    <div className={classes.outline}>
      <FindField sections={sections} />
      <nav aria-label="Sections" className={classes.index}>
        {sections.map(({ title, fields }, index) => {
          const mark = faulty.includes(index) ? 'has errors' : changed.includes(index) && 'changed';
          return (
            <button
              key={fields[0]?.path}
              type="button"
              aria-current={index === current}
              onClick={() => open(index)}
            >
              <span>{title}</span>
              {mark && (
                <span className={classes.mark} data-tone={mark === 'changed' ? 'accent' : 'danger'}>
                  <span className="ff-visually-hidden">, {mark}</span>
                </span>
              )}
            </button>
          );
        })}
      </nav>
    </div>
  );
});
