import { Button, Group, Stack } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { childFields } from '#core/form/layout.ts';
import { rootField, type Field } from '#core/form/field.ts';
import type { Issue } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import { isWithin } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { ApiError } from '#src/api/error.ts';
import { ErrorNotice } from '#src/components/ui/Notice.tsx';
import { FieldList } from './FieldList.tsx';
import { FormScope } from './FormScope.tsx';
import { IssueList } from './IssueList.tsx';
import { useSetting } from './state/context.ts';
import { DocumentForm } from './state/DocumentForm.ts';
import classes from './Form.module.css';

const NO_PARAMETERS: Schema = { type: 'object' };

/** A form for a few values that are no resource: an action's parameters, or a write's options. */
export function useSmallForm(schema: Schema = NO_PARAMETERS): DocumentForm {
  const [form] = useState(() => new DocumentForm({ schema, base: {} }));
  return form;
}

export function SmallFields({ form }: { form: DocumentForm }): ReactNode {
  const fields = childFields(rootField(form.state.schema), {});
  if (fields.length === 0) return null;
  return (
    <FormScope form={form} className={classes.small}>
      <FieldList fields={fields} />
      <OtherIssues schema={form.state.schema} fields={fields} />
    </FormScope>
  );
}

/** The issues that no field shows. Without them a refused form would do nothing and say nothing. */
function OtherIssues({ schema, fields }: { schema: Schema; fields: Field[] }): ReactNode {
  const issues = useSetting((state) =>
    state.issues.filter(({ path }) => !fields.some((field) => isWithin(path, field.path))),
  );
  return <IssueList title="Check these values" schema={schema} issues={issues} />;
}

interface Props {
  schema: Schema | undefined;
  submitLabel: string;
  /** Colours the button for an action that disrupts. */
  danger?: boolean;
  /** Holds the button back, until an effect is acknowledged for one. */
  disabled?: boolean;
  pending: boolean;
  error: unknown;
  onSubmit: (values: JsonObject) => void;
  onCancel?: () => void;
  /** Drawn between the fields and the buttons. */
  children?: ReactNode;
}

export function ParametersForm({
  schema,
  submitLabel,
  danger,
  disabled,
  pending,
  error,
  onSubmit,
  onCancel,
  children,
}: Props): ReactNode {
  const form = useSmallForm(schema);
  useEffect(() => {
    const issues = (error instanceof ApiError && error.problem.issues) || [];
    // A refusal that names no field is in the notice below.
    form.remark(
      'gateway',
      issues.filter(({ path }) => path !== ''),
    );
  }, [form, error]);
  const showFirstError = ([first]: Issue[]): void => form.reveal(first?.path ?? '');

  return (
    <Stack>
      <SmallFields form={form} />
      {children}
      <ErrorNotice error={error} />
      <Group justify="end" gap={8}>
        {onCancel && (
          <Button variant="default" onClick={onCancel}>
            Cancel
          </Button>
        )}
        <Button
          color={danger ? 'red' : undefined}
          disabled={disabled}
          loading={pending}
          onClick={() => void form.submit(onSubmit, showFirstError)}
        >
          {submitLabel}
        </Button>
      </Group>
    </Stack>
  );
}
