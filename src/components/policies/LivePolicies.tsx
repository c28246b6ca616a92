import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { memo, type ReactNode } from 'react';
import { addressPath, type Address, type Place } from '#core/address.ts';
import type { JsonObject } from '#core/json.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { useGateway } from '#src/api/context.ts';
import { changesOf } from '#src/components/form/state/changes.ts';
import { useFormPart, useSetting } from '#src/components/form/state/context.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import { OUTCOMES } from './outcomes.ts';
import { PolicyMessage } from './PolicyNotices.tsx';
import classes from './Policies.module.css';

const PAUSE_MS = 400;

/** The rules that the form's draft breaks. The gateway is asked once typing pauses, and gets no hidden value. */
export function LivePolicies({ address }: { address: Place | Address }): ReactNode {
  const draft = useFormPart((state) => (changesOf(state).length > 0 ? state.draft : undefined));
  const [paused] = useDebouncedValue(draft, PAUSE_MS);
  return (
    <div className={classes.live} role="status" aria-label="Policies">
      {draft && paused && <BrokenRules address={address} draft={paused} />}
    </div>
  );
}

const BrokenRules = memo(function BrokenRules({
  address,
  draft,
}: {
  address: Place | Address;
  draft: JsonObject;
}): ReactNode {
  const gateway = useGateway();
  const schema = useSetting((setting) => setting.schema);
  const base = useSetting((setting) => setting.base);
  const visible = (document: JsonObject): JsonObject =>
    redactDocument(schema, document, 'sensitive').document;
  const path = `policies/${addressPath(address)}` as const;
  const body = { base: 'id' in address ? visible(base) : undefined, draft: visible(draft) };
  const { data, isError } = useQuery({
    queryKey: [path, body],
    queryFn: ({ signal }) => gateway.request('POST', path, { body, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
    retry: false,
  });

  if (isError)
    return <p className="ff-dim">Policies could not be checked just now. The review checks them.</p>;
  return data?.policies.map((policy) => (
    <p key={policy.name}>
      <Badge tone={OUTCOMES[policy.outcome].tone}>{OUTCOMES[policy.outcome].badge}</Badge>
      <PolicyMessage policy={policy} />
    </p>
  ));
});
