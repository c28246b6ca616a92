import { ActionIcon, Menu } from '@mantine/core';
import { Columns2, Copy, Ellipsis, History, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Resource } from '#core/api/resources.ts';
import { links } from '#src/app/links.ts';
import { ChoiceMenu, MenuChoice } from '#src/components/ui/ChoiceMenu.tsx';

interface Props {
  resource: Resource;
  /** In a list, where the menu also stands in for the detail page's own buttons and tabs. */
  inRow?: boolean;
  onDelete: () => void;
}

export function ResourceMenu({ resource, inRow, onDelete }: Props): ReactNode {
  const navigate = useNavigate();
  const go = (to: string) => () => void navigate(to);
  const { denied } = resource;
  return (
    <ChoiceMenu
      target={
        <ActionIcon
          variant={inRow ? 'subtle' : 'default'}
          size={inRow ? 24 : 34}
          aria-label={`More for ${resource.name}`}
        >
          <Ellipsis size={16} />
        </ActionIcon>
      }
    >
      {inRow && (
        <MenuChoice icon={Pencil} label="Edit" denied={denied.update} onChoose={go(links.edit(resource))} />
      )}
      <MenuChoice
        icon={Copy}
        label="Duplicate"
        denied={denied.create}
        onChoose={go(links.create(resource, { from: resource }))}
      />
      <MenuChoice icon={Columns2} label="Compare" onChoose={go(links.compare(resource))} />
      {inRow && (
        <MenuChoice icon={History} label="History" onChoose={go(links.detail(resource, 'history'))} />
      )}
      <Menu.Divider />
      <MenuChoice icon={Trash2} label="Delete" danger denied={denied.delete} onChoose={onDelete} />
    </ChoiceMenu>
  );
}
