import { Menu } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import {
  cloneElement,
  createContext,
  use,
  useRef,
  type ReactElement,
  type ReactNode,
  type RefAttributes,
} from 'react';
import { takeFocus } from './takeFocus.ts';
import classes from './ChoiceMenu.module.css';

const FocusTargetContext = createContext(() => {});

export function ChoiceMenu({
  target,
  children,
}: {
  target: ReactElement<RefAttributes<HTMLElement>>;
  children: ReactNode;
}): ReactNode {
  const button = useRef<HTMLElement>(null);
  // Mantine's own return of focus comes late, when a dialog may have taken it, and misses in a shadow root.
  const focusTarget = (): void => button.current?.focus();
  return (
    <Menu
      position="bottom-end"
      returnFocus={false}
      withInitialFocusPlaceholder={false}
      transitionProps={{ duration: 0 }}
    >
      <Menu.Target>{cloneElement(target, { ref: button })}</Menu.Target>
      <Menu.Dropdown className={classes.menu}>
        <div
          ref={takeFocus}
          role="presentation"
          onKeyDownCapture={({ key }) => key === 'Escape' && focusTarget()}
        >
          <FocusTargetContext value={focusTarget}>{children}</FocusTargetContext>
        </div>
      </Menu.Dropdown>
    </Menu>
  );
}

interface ChoiceProps {
  label: string;
  icon?: LucideIcon;
  danger?: boolean;
  /** Why it cannot be chosen. It stays in the menu, and says so. */
  denied?: string;
  onChoose: () => void;
}

export function MenuChoice({ label, icon: Icon, danger, denied, onChoose }: ChoiceProps): ReactNode {
  const focusTarget = use(FocusTargetContext);
  const available = denied === undefined;
  return (
    <Menu.Item
      className={classes.choice}
      mod={{ danger }}
      leftSection={Icon && <Icon size={14} />}
      aria-disabled={!available}
      closeMenuOnClick={available}
      onClick={() => {
        if (!available) return;
        focusTarget();
        onChoose();
      }}
    >
      {label}
      {denied && <small>{denied}</small>}
    </Menu.Item>
  );
}
