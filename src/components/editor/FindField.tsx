import { Combobox, useCombobox } from '@mantine/core';
import { Search } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { labelsAlong } from '#core/form/field.ts';
import type { FormSection } from '#core/form/layout.ts';
import { findFields, listFields, type FoundField } from '#core/form/search.ts';
import { TextInput } from '#src/components/form/parts/TextInput.tsx';
import { useDocumentForm } from '#src/components/form/state/context.ts';

const MOST_RESULTS = 10;

/** Finds any field, mounted or not, by its label, its wire name or its help. */
export function FindField({ sections }: { sections: FormSection[] }): ReactNode {
  const form = useDocumentForm();
  const [query, setQuery] = useState('');
  const [fields, setFields] = useState<FoundField[]>([]);
  const store = useCombobox();
  const results = query.trim() === '' ? undefined : findFields(fields, query).slice(0, MOST_RESULTS);
  const { selectFirstOption } = store;
  useEffect(() => {
    if (query !== '') selectFirstOption();
  }, [query, selectFirstOption]);

  function jump(path: string): void {
    setQuery('');
    store.closeDropdown();
    form.reveal(path);
  }

  return (
    <Combobox store={store} onOptionSubmit={jump} withinPortal={false} position="bottom-start" width={320}>
      <Combobox.Target withExpandedAttribute>
        <TextInput
          aria-label="Find a field"
          placeholder="Find a field"
          leftSection={<Search size={14} />}
          data-searching
          value={query}
          onFocus={() => setFields(listFields(sections, form.state.draft))}
          onChange={({ target }) => {
            setQuery(target.value);
            store.openDropdown();
          }}
          onBlur={() => store.closeDropdown()}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={!results}>
        {results?.length === 0 ? (
          <Combobox.Empty>No field matches.</Combobox.Empty>
        ) : (
          <Combobox.Options aria-label="Fields">
            {results?.map(({ field, section }) => (
              <Combobox.Option key={field.path} value={field.path}>
                {field.label}
                <small>
                  {[...new Set([section.title, ...labelsAlong(field.root, field.path).slice(0, -1)])].join(
                    ' › ',
                  )}
                </small>
              </Combobox.Option>
            ))}
          </Combobox.Options>
        )}
      </Combobox.Dropdown>
    </Combobox>
  );
}
