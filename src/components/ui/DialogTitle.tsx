import { Box } from '@mantine/core';
import { use, type ReactNode } from 'react';
import { ShownCluster } from '#src/app/shownCluster.ts';

/** A dialog hides the page, so its title repeats the cluster that the page is about. */
export function DialogTitle({ children }: { children: ReactNode }): ReactNode {
  const cluster = use(ShownCluster);
  if (cluster === undefined) return children;
  return (
    <Box component="span" display="block">
      {children}{' '}
      <Box component="span" className="ff-caps" display="block">
        in <span className="ff-name">{cluster}</span>
      </Box>
    </Box>
  );
}
