import { useState, type ReactNode } from 'react';
import { decodeBase64, encodeBase64 } from '#core/form/base64.ts';
import { readYaml, writeYaml } from '#core/form/yaml.ts';
import type { Json } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { messageOf } from '#src/api/error.ts';
import { useDocumentForm, useSetting } from '../state/context.ts';
import { useTypedText, type FieldState, type Reading } from '../state/useField.ts';
import { CodeEditor } from './CodeEditor.tsx';
import { completionFor } from './completion.ts';

function wiring({
  control,
  labelId,
  field,
}: FieldState): Pick<Parameters<typeof CodeEditor>[0], 'naming' | 'disabled' | 'invalid' | 'placeholder'> {
  return {
    naming: { 'aria-labelledby': labelId, 'aria-describedby': control['aria-describedby'] },
    disabled: control.disabled,
    invalid: control['aria-invalid'],
    placeholder: field.ui.placeholder,
  };
}

function parseJson(text: string): Reading {
  try {
    return { value: JSON.parse(text) as Json };
  } catch (error) {
    return { value: undefined, fault: `Not valid JSON: ${messageOf(error)}` };
  }
}

/** JSON that was stored on one line is spread out, but only where doing so provably changes no value. */
function spreadOut(text: string): string {
  const { value } = parseJson(text);
  return JSON.stringify(value) === text ? JSON.stringify(value, null, 2) : text;
}

/** A string edited as text. Text that is back where it began gives the stored bytes again. */
export function TextCode({ state }: { state: FieldState }): ReactNode {
  const { field, value, emptied } = state;
  const { language, encoding } = field.ui;
  const stored = useSetting(({ base }) => getAt(base, field.path));
  // Compressed user data, for one, is base64 but not text: it is then edited as it is stored.
  const [opaque, setOpaque] = useState(false);
  // Once so, always so: the meaning of the text must not change while it is typed.
  if (!opaque && encoding === 'base64' && typeof value === 'string' && decodeBase64(value) === undefined)
    setOpaque(true);
  const encoded = encoding === 'base64' && !opaque;

  function write(held: Json | undefined): string {
    if (typeof held !== 'string') return '';
    const plain = encoded ? (decodeBase64(held) ?? held) : held;
    return language === 'json' ? spreadOut(plain) : plain;
  }

  function read(typed: string): Reading {
    if (typed === '') return { value: emptied('') };
    if (typed === write(stored)) return { value: stored };
    return {
      value: encoded ? encodeBase64(typed) : typed,
      fault: language === 'json' ? parseJson(typed).fault : undefined,
    };
  }

  const [text, onText] = useTypedText(state, write, read);
  return (
    <>
      <CodeEditor {...wiring(state)} text={text} language={language} onChange={onText} />
      {opaque && (
        <p className="ff-note">The value does not decode to text, so it is shown and saved as it is.</p>
      )}
    </>
  );
}

/** Any value, edited as YAML or JSON. While the text does not parse, the draft keeps the last value that did. */
export function DataCode({ state }: { state: FieldState }): ReactNode {
  const { field, value } = state;
  const form = useDocumentForm();
  const language = field.ui.language === 'json' ? 'json' : 'yaml';

  function write(current: Json | undefined): string {
    return language === 'json'
      ? (JSON.stringify(current, null, 2) ?? '')
      : writeYaml(current).replace(/^(.*)\n$/, '$1');
  }

  function read(typed: string): Reading {
    if (typed.trim() === '') return { value: undefined };
    const reading = language === 'json' ? parseJson(typed) : parseYaml(typed);
    return reading.fault === undefined ? reading : { value, fault: reading.fault };
  }

  function parseYaml(typed: string): Reading {
    const reading = readYaml(typed, field, form.state.base);
    return reading.fault
      ? { value: undefined, fault: `Line ${reading.fault.line}: ${reading.fault.message}` }
      : { value: reading.value };
  }

  const [text, onText] = useTypedText(state, write, read);
  return (
    <CodeEditor
      {...wiring(state)}
      text={text}
      language={language}
      placeholder={field.ui.placeholder ?? language.toUpperCase()}
      complete={language === 'yaml' ? completionFor(field) : undefined}
      onChange={onText}
    />
  );
}
