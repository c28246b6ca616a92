import { Combobox, Modal, useCombobox } from '@mantine/core';
import { Search } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useReturnFocus } from '#src/components/ui/useReturnFocus.ts';
import classes from './Palette.module.css';
import { useCommands, type Command } from './useCommands.ts';

const keyOf = ({ group, label, hint }: Command): string => JSON.stringify([group, label, hint]);

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [query, setQuery] = useState('');
  const commands = useCommands(query.trim());
  const combobox = useCombobox({ opened: true });
  useReturnFocus();

  const { selectFirstOption } = combobox;
  const offered = commands.map(keyOf).join();
  useEffect(() => void selectFirstOption(), [offered, selectFirstOption]);

  return (
    <Modal.Root opened onClose={onClose} size={600} yOffset="12vh" transitionProps={{ duration: 0 }}>
      <Modal.Overlay />
      <Modal.Content aria-label="Command palette">
        <Combobox
          store={combobox}
          onOptionSubmit={(index) => {
            onClose();
            commands[Number(index)]?.run();
          }}
        >
          <div className={classes.search}>
            <Search size={16} />
            <Combobox.EventsTarget withExpandedAttribute>
              <input
                data-autofocus
                aria-label="Find a resource, a page or a command"
                placeholder="Find a resource, a page or a command"
                value={query}
                onChange={(event) => setQuery(event.currentTarget.value)}
                onKeyDown={(event) => event.key === 'Escape' && onClose()}
              />
            </Combobox.EventsTarget>
          </div>
          <Combobox.Options className={classes.options} aria-label="Results">
            {[...new Set(commands.map(({ group }) => group))].map((group) => (
              <Combobox.Group key={group} label={group}>
                {commands.map(
                  (command, index) =>
                    command.group === group && (
                      <Combobox.Option key={index} value={String(index)} className={classes.option}>
                        <command.icon size={15} />
                        <span className="ff-truncate">{command.label}</span>
                        <span className={`ff-truncate ${classes.hint}`}>{command.hint}</span>
                      </Combobox.Option>
                    ),
                )}
              </Combobox.Group>
            ))}
          </Combobox.Options>
          {commands.length === 0 && (
            <p role="status" className={classes.nothing}>
              Nothing matches “{query}”.
            </p>
          )}
        </Combobox>
      </Modal.Content>
    </Modal.Root>
  );
}
