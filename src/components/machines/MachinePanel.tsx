import { useDebouncedValue } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import type { JsonObject } from '#core/json.ts';
import type { Edit } from '#core/machines/query.ts';
import type { MachineNotes } from './notes.ts';
import { Report } from './Report.tsx';

const PAUSE_MS = 200;

interface Props {
  place: Place;
  draft: JsonObject;
  /** Without it, fixes and savings are shown but cannot be applied. An edit without a `value` unsets its field. */
  onApply?: (edits: Edit[]) => void;
  onNotes?: (notes: MachineNotes) => void;
}

/** Which machines a draft allows. A keystroke costs it one timer: the gateway is asked once typing pauses. */
export function MachinePanel({ place, draft, onApply, onNotes }: Props): ReactNode {
  const [settled] = useDebouncedValue(draft, PAUSE_MS);
  return (
    <Report place={place} draft={settled} isBehind={settled !== draft} onApply={onApply} onNotes={onNotes} />
  );
}
