import { ChevronRight } from 'lucide-react';
import { memo, useMemo, useState, type ReactNode } from 'react';
import { choiceOf, isShown, lockReason } from '#core/form/field.ts';
import { sectionsOf, type FormSection } from '#core/form/layout.ts';
import { isGroup } from '#core/form/shape.ts';
import { totalWeight } from '#core/form/weight.ts';
import { isError } from '#core/issue.ts';
import { isWithin } from '#core/pointer.ts';
import { FieldList, FirstFieldContext, HEIGHT_PER_INPUT } from './FieldList.tsx';
import { LazyMount, MountingContext } from './parts/LazyMount.tsx';
import { useFormPart, useHoldsTarget, useSetting } from './state/context.ts';
import { FieldSlot } from './widgets/widget.tsx';
import classes from './Form.module.css';

/** A form with more inputs than this mounts only what is in view. */
const SHORT_FORM = 120;

export function useSections(): FormSection[] {
  const schema = useSetting((state) => state.schema);
  const outline = useSetting((state) => state.outline);
  const sections = useMemo(() => sectionsOf(schema, outline), [schema, outline]);
  const conditional = useMemo(
    () => sections.filter(({ fields }) => fields.every(({ ui }) => ui.showWhen)),
    [sections],
  );
  const shown = useFormPart(({ draft }) =>
    conditional.map(({ fields }) => fields.some((field) => isShown(field, draft))),
  );
  return useMemo(
    () => sections.filter((section) => shown[conditional.indexOf(section)] ?? true),
    [sections, conditional, shown],
  );
}

export const Sections = memo(function Sections({ sections }: { sections: FormSection[] }): ReactNode {
  const fields = sections.flatMap((section) => section.fields);
  const first = useSetting(({ stored }) => fields.find((field) => !lockReason(field, stored))?.path);
  const opening = sections.findIndex((section) => section.fields.some(({ path }) => path === first));
  return (
    <MountingContext value={totalWeight(fields) > SHORT_FORM ? 'in-view' : 'all'}>
      <FirstFieldContext value={first}>
        {sections.map((section, index) => (
          <Section
            key={section.fields[0]?.path}
            section={section}
            index={index}
            eager={index <= Math.max(opening, 0)}
          />
        ))}
      </FirstFieldContext>
    </MountingContext>
  );
});

function Section({
  section: { title, description, folded, fields },
  index,
  eager,
}: {
  section: FormSection;
  index: number;
  eager: boolean;
}): ReactNode {
  const paths = fields.map(({ path }) => path);
  const [opened, setOpened] = useState(!folded);
  const sought = useHoldsTarget(paths);
  const faulty = useSetting(
    ({ issues }) =>
      folded && issues.some((issue) => isError(issue) && paths.some((path) => isWithin(issue.path, path))),
  );
  const [wanted, setWanted] = useState(false);
  if (wanted !== (sought || faulty)) {
    setWanted(!wanted);
    if (!wanted) setOpened(true);
  }

  // The heading already names a section's only object.
  const [only] = fields;
  const alone =
    only && fields.length === 1 && !choiceOf(only) && isGroup(only.schema) && only.ui.widget === undefined;

  return (
    <section className={classes.section} data-section={index}>
      <h2>
        {folded ? (
          <button type="button" aria-expanded={opened} onClick={() => setOpened(!opened)}>
            {title}
            <ChevronRight size={16} />
          </button>
        ) : (
          title
        )}
      </h2>
      {description && <p className={classes.about}>{description}</p>}
      {opened && (
        <LazyMount
          paths={paths}
          height={totalWeight(fields) * HEIGHT_PER_INPUT}
          eager={eager || folded}
          className={classes.body}
        >
          {alone ? <FieldSlot field={only} bare /> : <FieldList fields={fields} />}
        </LazyMount>
      )}
    </section>
  );
}
