import '@mantine/spotlight/styles.layer.css';
import { createSpotlight, Spotlight, useSpotlight } from '@mantine/spotlight';
import { Search } from 'lucide-react';
import { useEffect, useId, useState, type ReactNode } from 'react';
import { useDialogFocus } from '#src/components/ui/useDialogFocus.ts';
import classes from './Palette.module.css';
import { useCommands, type Command } from './useCommands.ts';

const PROMPT = 'Find a resource, a page or a command';

/** Spotlight marks its selection for the eye only, so the roles of a combobox are added here. */
export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const id = useId();
  const focus = useDialogFocus();
  const [store] = useState(() => {
    const [created, { open }] = createSpotlight();
    open();
    return created;
  });
  const { query, selected } = useSpotlight(store);
  const { commands, caveat } = useCommands(query.trim());
  // Results arrive after the keystroke at which Spotlight selects the first.
  const active = Math.max(0, Math.min(selected, commands.length - 1));
  useEffect(() => store.updateState((state) => ({ ...state, selected: active })), [store, active, selected]);

  const scrollArea = { viewportProps: { id, role: 'listbox', 'aria-label': 'Results' } };
  const option = (command: Command, index: number): ReactNode => (
    <Spotlight.Action
      key={index}
      role="option"
      aria-selected={index === active}
      // It keeps an `id` to itself.
      renderRoot={(props) => <button {...props} id={`${id}-${index}`} />}
      mod={{ selected: index === active }}
      onPointerMove={() => store.updateState((state) => ({ ...state, selected: index }))}
      onClick={() => {
        onClose();
        command.run();
      }}
    >
      <command.icon size={15} className="ff-dim" />
      <span className="ff-truncate">{command.label}</span>
      <small className="ff-truncate">{command.hint}</small>
    </Spotlight.Action>
  );

  return (
    <Spotlight.Root
      store={store}
      shortcut={null}
      yOffset="12vh"
      transitionProps={{ duration: 0 }}
      overlayProps={{ bg: 'var(--ff-overlay)' }}
      attributes={{ content: { 'aria-label': 'Command palette' } }}
      classNames={classes}
      onSpotlightClose={onClose}
    >
      <Spotlight.Search
        ref={focus}
        data-autofocus
        role="combobox"
        variant="unstyled"
        aria-label={PROMPT}
        aria-controls={id}
        aria-expanded={commands.length > 0}
        aria-activedescendant={commands.length > 0 ? `${id}-${active}` : undefined}
        placeholder={PROMPT}
        leftSection={<Search size={16} />}
      />
      <Spotlight.ActionsList mah="min(440px, 60dvh)" {...scrollArea}>
        {[...new Set(commands.map(({ group }) => group))].map((group) => (
          <Spotlight.ActionsGroup key={group} label={group} role="group" aria-label={group}>
            {commands.map((command, index) => command.group === group && option(command, index))}
          </Spotlight.ActionsGroup>
        ))}
      </Spotlight.ActionsList>
      {caveat && (
        <Spotlight.Footer role="status" fz="xs" c="var(--ff-warning)">
          {caveat}
        </Spotlight.Footer>
      )}
    </Spotlight.Root>
  );
}
