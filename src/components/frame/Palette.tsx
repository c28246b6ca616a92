import { Modal } from '@mantine/core';
import { Search } from 'lucide-react';
import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useDialogFocus } from '#src/components/ui/useDialogFocus.ts';
import classes from './Palette.module.css';
import { useCommands, type Command } from './useCommands.ts';

const PROMPT = 'Find a resource, a page or a command';

const keepInView = (option: HTMLElement | null): void => option?.scrollIntoView({ block: 'nearest' });

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const id = useId();
  const [query, setQuery] = useState('');
  const [position, setPosition] = useState(0);
  const commands = useCommands(query.trim());
  const active = Math.min(position, commands.length - 1);
  const focus = useDialogFocus();

  function run(command: Command | undefined): void {
    if (!command) return;
    onClose();
    command.run();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || commands.length === 0) return;
    if (event.key === 'Enter') run(commands[active]);
    else if (event.key === 'ArrowDown') setPosition((active + 1) % commands.length);
    else if (event.key === 'ArrowUp') setPosition((active + commands.length - 1) % commands.length);
    else return;
    event.preventDefault();
  }

  const option = (command: Command, index: number): ReactNode => (
    // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- the focus, and so the keys, stay in the input
    <div
      key={index}
      id={`${id}-${index}`}
      ref={index === active ? keepInView : undefined}
      role="option"
      tabIndex={-1}
      aria-selected={index === active}
      className={classes.option}
      onPointerMove={() => setPosition(index)}
      onClick={() => run(command)}
    >
      <command.icon size={15} />
      <span className="ff-truncate">{command.label}</span>
      <span className={`ff-truncate ${classes.hint}`}>{command.hint}</span>
    </div>
  );

  return (
    <Modal.Root opened onClose={onClose} size={600} yOffset="12vh" transitionProps={{ duration: 0 }}>
      <Modal.Overlay />
      <Modal.Content aria-label="Command palette">
        <div ref={focus} className={classes.search}>
          <Search size={16} />
          <input
            data-autofocus
            role="combobox"
            aria-label={PROMPT}
            aria-controls={id}
            aria-expanded={commands.length > 0}
            aria-activedescendant={commands.length > 0 ? `${id}-${active}` : undefined}
            placeholder={PROMPT}
            value={query}
            onKeyDown={onKeyDown}
            onChange={({ currentTarget }) => {
              setQuery(currentTarget.value);
              setPosition(0);
            }}
          />
        </div>
        <div id={id} role="listbox" aria-label="Results" className={classes.options}>
          {[...new Set(commands.map(({ group }) => group))].map((group) => (
            <div key={group} role="group" aria-label={group}>
              <p aria-hidden className={`ff-caps ${classes.group}`}>
                {group}
              </p>
              {commands.map((command, index) => command.group === group && option(command, index))}
            </div>
          ))}
        </div>
        {commands.length === 0 && (
          <p role="status" className={classes.nothing}>
            Nothing matches “{query}”.
          </p>
        )}
      </Modal.Content>
    </Modal.Root>
  );
}
