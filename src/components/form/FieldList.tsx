import { Stack } from '@mantine/core';
import { createContext, use, type ReactNode } from 'react';
import { choiceOf, type Field } from '#core/form/field.ts';
import { childFields, sidesOfChoice } from '#core/form/layout.ts';
import { inRuns, totalWeight } from '#core/form/weight.ts';
import { isObject, own, unionOfKeys } from '#core/json.ts';
import { getAt, isWithin } from '#core/pointer.ts';
import { LazyMount } from './parts/LazyMount.tsx';
import { useValuePart } from './state/context.ts';
import { ChoiceField } from './widgets/ChoiceField.tsx';
import { FieldSlot } from './widgets/widget.tsx';
import classes from './Form.module.css';

const RUN = 12;
export const HEIGHT_PER_INPUT = 52;

/** The path of the first field that can be edited: the runs that lead to it mount without waiting to be seen. */
export const FirstFieldContext = createContext<string | undefined>(undefined);

const pathsOf = (fields: Field[]): string[] => fields.flatMap(sidesOfChoice).map(({ path }) => path);

/** Fields on the form's grid. Many are cut into runs, which mount as they come into view. */
export function FieldList({ fields }: { fields: Field[] }): ReactNode {
  const first = use(FirstFieldContext);
  const drawn = fields.filter((field) => !choiceOf(field) || isFirstSide(field, fields));
  if (totalWeight(drawn) <= RUN) return <div className={classes.grid}>{drawn.map(draw)}</div>;
  return (
    <Stack gap={20}>
      {inRuns(drawn, RUN).map((run, index) => (
        <LazyMount
          key={run[0]?.path}
          paths={pathsOf(run)}
          height={totalWeight(run) * HEIGHT_PER_INPUT}
          eager={index === 0 && first !== undefined && run.some(({ path }) => isWithin(path, first))}
          className={classes.grid}
        >
          {run.map(draw)}
        </LazyMount>
      ))}
    </Stack>
  );
}

/** A choice is drawn once, where the first of its sides stands. */
function isFirstSide(field: Field, fields: Field[]): boolean {
  const sides = sidesOfChoice(field);
  return fields.find((other) => sides.includes(other)) === field;
}

function draw(field: Field): ReactNode {
  const choice = choiceOf(field);
  const sides = sidesOfChoice(field);
  if (choice && sides.length > 1) return <ChoiceField key={field.path} choice={choice} sides={sides} />;
  return <FieldSlot key={field.path} field={field} />;
}

/** An object's fields. It redraws when a key that the schema lacks comes or goes, not when a value changes. */
export function Members({ field, except }: { field: Field; except?: string }): ReactNode {
  // An unknown field that was just cleared keeps its place, so that it can be typed into again.
  const keys = useValuePart(field.path, (value, { outline }) => {
    const objects = [field.inList ? undefined : getAt(outline, field.path), value];
    return unionOfKeys(...objects.filter(isObject)).filter((key) => !own(field.schema.properties, key));
  });
  const unknown = Object.fromEntries(keys.map((key) => [key, null]));
  return <FieldList fields={childFields(field, unknown).filter(({ key }) => key !== except)} />;
}
