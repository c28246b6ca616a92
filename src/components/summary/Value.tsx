import { useState, type ReactNode } from 'react';
import { decodeBase64 } from '#core/form/base64.ts';
import type { Field } from '#core/form/field.ts';
import { counted, describeValue, optionsOf, unitOf } from '#core/form/words.ts';
import { equal, isObject, type Json } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { LONGEST_LINE } from '#src/components/review/Value.tsx';

const CronWords = onDemand(
  async () => (await import('#src/components/form/widgets/CronWords.tsx')).CronWords,
);

const MOST_CHIPS = 16;

/** One value, in the form's own words. */
export function Value({ field, value }: { field: Field; value: Json }): ReactNode {
  const { schema, ui } = field;
  if (Array.isArray(value) && value.length > 0) {
    return (
      <Chips
        chips={value.map((item, index) => (
          <Scalar key={index} schema={schema.items} value={item} />
        ))}
      />
    );
  }
  if (isObject(value) && Object.keys(value).length > 0) {
    const chips = Object.entries(value).map(([key, item]) => (
      <span key={key} className="ff-mono">
        <span className="ff-dim">{key}: </span>
        {typeof item === 'string' ? item : JSON.stringify(item)}
      </span>
    ));
    return <Chips chips={chips} />;
  }
  if (
    typeof value === 'string' &&
    value !== '' &&
    (ui.widget === 'code' || schema['x-sensitive'] || value.includes('\n') || value.length > LONGEST_LINE)
  ) {
    return (
      <LongText text={(ui.encoding && decodeBase64(value)) ?? value} sensitive={schema['x-sensitive']} />
    );
  }
  if (ui.widget === 'cron' && typeof value === 'string') {
    return (
      <div>
        <span className="ff-mono">{value}</span>
        <CronWords expression={value} dialect={ui.cron} />
      </div>
    );
  }
  const note = ui.notes?.find((each) => equal(each.value, value))?.note;
  return (
    <span>
      <Scalar schema={schema} value={value} />
      {note && <span className="ff-dim"> · {note}</span>}
    </span>
  );
}

function Scalar({ schema, value }: { schema: Schema | undefined; value: Json }): ReactNode {
  const words = describeValue(schema, value);
  const unit = unitOf(schema);
  if (typeof value === 'number' && unit && words.endsWith(unit)) {
    return (
      <>
        {value}
        <span className="ff-dim">{words.slice(String(value).length)}</span>
      </>
    );
  }
  // An id such as `eu-central-1` is worth seeing beside its label; `amd64` beside "AMD64" is not.
  const labelled =
    typeof value === 'string' && optionsOf(schema).some((option) => option.value === value && option.group);
  return (
    <>
      {words}
      {labelled && !words.toLowerCase().includes(value.toLowerCase()) && (
        <span className="ff-mono ff-dim"> {value}</span>
      )}
    </>
  );
}

function Chips({ chips }: { chips: ReactNode[] }): ReactNode {
  const [all, setAll] = useState(false);
  return (
    <ul className="ff-chips">
      {(all ? chips : chips.slice(0, MOST_CHIPS)).map((chip, index) => (
        <li key={index}>{chip}</li>
      ))}
      {chips.length > MOST_CHIPS && (
        <li>
          <button type="button" className="ff-text-button" onClick={() => setAll(!all)}>
            {all ? 'Show fewer' : `${chips.length - MOST_CHIPS} more`}
          </button>
        </li>
      )}
    </ul>
  );
}

/** Folded, and not in the page until it is opened: it may be long, and it may hold secrets. */
function LongText({ text, sensitive }: { text: string; sensitive?: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {counted(text.trimEnd().split('\n').length, 'line')}
        {sensitive && <span className="ff-dim"> · may hold secrets</span>}
      </summary>
      {open && <pre className="ff-code">{text}</pre>}
    </details>
  );
}
