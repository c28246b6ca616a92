import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { addressPath } from '#core/address.ts';
import type { BriefResource } from '#core/api/clusters.ts';
import { groupBy } from '#core/machines/collections.ts';
import { links } from '#src/app/links.ts';

export function ResourcesByKind({ resources }: { resources: BriefResource[] }): ReactNode {
  const kinds = [...groupBy(resources, ({ kindTitle }) => kindTitle)].toSorted(([a], [b]) =>
    a.localeCompare(b),
  );
  return (
    <ul className="ff-frame ff-rows">
      {kinds.map(([title, ofKind]) => (
        <li key={title}>
          <p className="ff-note">{title}</p>
          <Group gap="4px 14px">
            {ofKind.map((resource) => (
              <Link key={addressPath(resource)} className="ff-link" to={links.detail(resource)}>
                {resource.name}
              </Link>
            ))}
          </Group>
        </li>
      ))}
    </ul>
  );
}
