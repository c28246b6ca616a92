import type { ReactNode, Ref } from 'react';
import { counted } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import { IssueList } from '#src/components/form/IssueList.tsx';
import { useDocumentForm, useSetting } from '#src/components/form/state/context.ts';
import { withoutRepeats } from '#src/components/form/state/issues.ts';

/** Every error, each a link to its field. It waits for the first review, so the form does not jump while typing. */
export function ErrorSummary({ ref }: { ref: Ref<HTMLDivElement> }): ReactNode {
  const form = useDocumentForm();
  const errors = useSetting((state) =>
    state.submitted ? withoutRepeats([...state.refusals, ...state.errors]) : [],
  );
  const general = useSetting(({ issues }) =>
    issues.filter((issue) => (issue.path === '' || issue.listed) && !isError(issue) && !issue.deferred),
  );
  const { schema } = form.state;
  return (
    <>
      <IssueList
        ref={ref}
        title={`${counted(errors.length, 'problem')} to fix before the review`}
        schema={schema}
        issues={errors}
        onReveal={(path) => form.reveal(path)}
      />
      <IssueList
        title="Worth checking"
        schema={schema}
        issues={general}
        onReveal={(path) => form.reveal(path)}
      />
    </>
  );
}
