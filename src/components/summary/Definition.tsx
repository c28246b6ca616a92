import { ActionIcon, Switch } from '@mantine/core';
import { Pencil } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import { getAt } from '#core/pointer.ts';
import { links } from '#src/app/links.ts';
import { Section } from '#src/components/ui/Section.tsx';
import { summarise } from './summarise.ts';
import { Entries } from './Entries.tsx';
import { useLinkedField } from './useLinkedField.ts';
import classes from './Summary.module.css';

export function Definition({ resource, kind }: { resource: Resource; kind: KindDescription }): ReactNode {
  const { path, container } = useLinkedField();
  // An inherited value shows beside the field that is not set.
  const [withUnset, setWithUnset] = useState(
    path !== undefined && getAt(resource.document, path) === undefined,
  );
  const sections = useMemo(
    () => summarise(kind.schema, resource, withUnset),
    [kind.schema, resource, withUnset],
  );
  return (
    <div ref={container}>
      <Section
        title="Definition"
        aside={
          <Switch
            size="xs"
            label="Show unset fields"
            labelPosition="left"
            checked={withUnset}
            onChange={() => setWithUnset(!withUnset)}
          />
        }
      >
        {sections.map(({ title, entries }, index) => (
          <div key={index} className="ff-frame">
            {title && (
              <div className={classes.head}>
                <h3>{title}</h3>
                {!resource.denied.update && (
                  <ActionIcon
                    component={Link}
                    to={links.edit(resource, { field: entries[0]?.field.path })}
                    variant="subtle"
                    size={26}
                    aria-label={`Change ${title}`}
                  >
                    <Pencil size={13} />
                  </ActionIcon>
                )}
              </div>
            )}
            <Entries entries={entries} hints={kind.hints} />
          </div>
        ))}
      </Section>
    </div>
  );
}
