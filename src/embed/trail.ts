import type { Path } from 'react-router';

const isList = ({ pathname }: Path): boolean => pathname === '/resources';
const isChooser = ({ pathname }: Path): boolean => pathname === '/new';
const isEditor = ({ pathname }: Path): boolean => /^\/new\/|^\/resources(\/[^/]+){4}\/edit$/.test(pathname);

/**
 * The pages that "Back" leads through, the shown one last. Unlike a history it holds each page once, as it was
 * left, and no editor that the user has finished with.
 */
export function stepTo(trail: Path[], next: Path): Path[] {
  const known = trail.findIndex(({ pathname }) => pathname === next.pathname);
  if (known >= 0) return [...trail.slice(0, known), next];
  const before = isEditor(next) ? trail : trail.filter((page) => !isChooser(page));
  return [...before.filter((page) => !isEditor(page)), next];
}

/** A panel has no filters for connection, kind or parent. So a link to any list leads to the one it came from. */
export function listOf(trail: Path[], wanted: Path): Path | undefined {
  return isList(wanted) ? trail.find(isList) : undefined;
}
