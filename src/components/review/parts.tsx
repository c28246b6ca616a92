import { Button, Checkbox, Stack, TextInput } from '@mantine/core';
import { useState, useSyncExternalStore, type ReactNode } from 'react';
import type { Plan } from '#core/api/writes.ts';
import { counted } from '#core/form/words.ts';
import type { JsonObject } from '#core/json.ts';
import { ApiError, hasCode, messageOf } from '#src/api/error.ts';
import { parentLabel } from '#src/api/estate.ts';
import type { PlannedWrite } from '#src/api/writes.ts';
import { Labels } from '#src/components/clusters/Labels.tsx';
import type { DocumentForm } from '#src/components/form/state/DocumentForm.ts';
import { PolicyNotices } from '#src/components/policies/PolicyNotices.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { NameList } from '#src/components/workloads/NodeNames.tsx';
import { useStranding } from '#src/components/workloads/useStranding.tsx';
import { WorkloadEffects } from '#src/components/workloads/WorkloadEffects.tsx';
import classes from './Review.module.css';

/** What a review opens with: where the write goes, what it does to nodes, and what else to know first. */
export function ConsequencesNotice({ plan, onReplan }: { plan: Plan; onReplan?: () => void }): ReactNode {
  const { cluster, labels, connection, parentTitle, parentName } = plan.target;
  return (
    <>
      <dl className={classes.target}>
        <div>
          <dt className="ff-caps">Cluster</dt>
          <dd>{cluster}</dd>
          {/* A link would leave the review. */}
          {Object.keys(labels).length > 0 && (
            <dd>
              <Labels labels={labels} linkTo={null} />
            </dd>
          )}
        </div>
        <div>
          <dt className="ff-caps">Connection</dt>
          <dd>{connection}</dd>
        </div>
        {parentTitle && parentName !== cluster && (
          <div>
            <dt className="ff-caps">{parentLabel(parentTitle)}</dt>
            <dd>{parentName}</dd>
          </div>
        )}
      </dl>
      <EffectOnNodes plan={plan} />
      {plan.workloads && (
        <WorkloadEffects
          workloads={plan.workloads}
          keepsNodes={!disturbsNodes(plan)}
          onCheckAgain={onReplan}
        />
      )}
      <PolicyNotices policies={plan.policies} approvers={plan.approvers} />
      {plan.applyDenied !== undefined && plan.policies.every(({ outcome }) => outcome === 'warn') && (
        <Notice title="You can propose this">
          {plan.applyDenied} {plan.approvers}
        </Notice>
      )}
      {plan.notices.map(({ severity, title, message }) => (
        <Notice key={title} tone={severity} title={title}>
          {message}
        </Notice>
      ))}
    </>
  );
}

/** An unsettled write makes a plan disruptive too, whatever it does to nodes. */
const disturbsNodes = ({ consequences, impact }: Plan): boolean =>
  consequences.disruptive && impact !== 'none' && impact !== 'new-nodes';

function EffectOnNodes({ plan }: { plan: Plan }): ReactNode {
  const { consequences, impact, changes, workloads } = plan;
  const { sentence, nodes, notes } = consequences;
  const tone = disturbsNodes(plan) ? (impact === 'replaces-nodes' ? 'danger' : 'warning') : 'info';
  return (
    <Notice tone={tone} role="status" title={<span className={classes.sentence}>{sentence}</span>}>
      {notes
        .filter((note) => !changes.some((change) => change.note === note))
        .map((note) => (
          <p key={note}>{note}</p>
        ))}
      {nodes && nodes.names.length > 0 && (
        // Where workloads are known, they matter more than host names.
        <details open={nodes.names.length <= 16 && !workloads?.total}>
          <summary>
            {counted(nodes.names.length, 'node')} {nodes.exact ? 'affected' : 'that may be affected'}
          </summary>
          <NameList names={nodes.names} />
        </details>
      )}
    </Notice>
  );
}

export function RequestDetails({ plan: { request } }: { plan: Plan }): ReactNode {
  if (!request) return null;
  return (
    <details>
      <summary>The exact request</summary>
      <pre className="ff-code">
        {request.method} {request.url}
        {request.body !== undefined && `\n\n${JSON.stringify(request.body, null, 2)}`}
      </pre>
    </details>
  );
}

/** No answer came, so the write may have landed. It must be read, not sent again. */
export function isUnsettled({ error, plan }: PlannedWrite): boolean {
  const unanswered =
    error instanceof ApiError && (error.problem.status === 0 || error.problem.code === 'unexpected-answer');
  return hasCode(error, 'outcome-unknown') || (unanswered && plan !== undefined);
}

/** Why a plan or a write did not go through, and the way on. */
export function WriteFailure({ write }: { write: PlannedWrite }): ReactNode {
  const { error, planChanged, replan } = write;
  if (!error) {
    return (
      planChanged && (
        <Notice tone="warning" role="alert" title="This is no longer what you reviewed">
          Nothing was written. The resource or its nodes changed meanwhile, so please read the plan again.
        </Notice>
      )
    );
  }
  const unsettled = isUnsettled(write);
  const again = (
    <Button variant="default" size="xs" onClick={replan}>
      Check again
    </Button>
  );
  return (
    <Notice
      tone={unsettled ? 'warning' : 'danger'}
      role="alert"
      title={unsettled ? 'The outcome is unknown' : 'Nothing was written'}
      actions={again}
    >
      <p>{messageOf(error)}</p>
      {unsettled && <p>Checking again reads the provider afresh and sends nothing.</p>}
    </Notice>
  );
}

export function useOptions(form: DocumentForm): JsonObject {
  return useSyncExternalStore(form.subscribe, () => form.state.draft);
}

export interface Consent {
  note: string;
  /** The plan is harmless, or this very plan has been acknowledged. */
  given: boolean;
  noteField: ReactNode;
  /** It belongs beside the button that it unlocks. */
  checkbox: ReactNode;
}

export function acknowledgementOf(plans: Plan[]): string {
  const disturbing = plans.filter(disturbsNodes);
  const isUnknown = disturbing.length > 0 && disturbing.every(({ impact }) => impact === 'unknown');
  const effect = isUnknown ? 'that the effect on running nodes is unknown' : 'the effect on running nodes';
  const risks = [
    disturbing.length > 0 && effect,
    plans.some(({ unsettled }) => unsettled.length > 0) && 'that the earlier write may still land',
  ];
  return `I understand ${risks.filter(Boolean).join(', and ') || effect}`;
}

/** The note for history, and the acknowledgements that a disruptive or stranding plan needs. */
export function useConsent(plan: Plan | undefined): Consent {
  const [note, setNote] = useState('');
  const [acknowledged, setAcknowledged] = useState<string>();
  const needed = plan?.consequences.disruptive === true;
  const checked = plan !== undefined && acknowledged === plan.digest;
  const stranding = useStranding(plan ? [plan] : [], plan?.digest);
  const noteField = (
    <TextInput
      label="Note for the history"
      placeholder="Optional: why this change"
      maxLength={500}
      value={note}
      onChange={({ target }) => setNote(target.value)}
    />
  );
  const checkbox = (needed || stranding.checkbox) && (
    <Stack gap={8} mr="auto">
      {needed && (
        <Checkbox
          label={acknowledgementOf([plan])}
          checked={checked}
          onChange={() => setAcknowledged(checked ? undefined : plan.digest)}
        />
      )}
      {stranding.checkbox}
    </Stack>
  );
  return {
    note,
    given: (!needed || checked) && stranding.given,
    noteField,
    checkbox,
  };
}
