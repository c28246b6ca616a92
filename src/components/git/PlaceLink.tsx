import type { ReactNode } from 'react';
import type { GitPlace, PullRequest } from '#core/api/git.ts';
import classes from './Git.module.css';

function ExternalLink({ url, children }: { url: string | undefined; children: ReactNode }): ReactNode {
  if (url === undefined) return children;
  return (
    <a className="ff-link" href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

export function RequestLink({
  request: { url, repository, number, sandbox },
}: {
  request: PullRequest;
}): ReactNode {
  return (
    <ExternalLink url={sandbox ? undefined : url}>
      {repository} #{number}
    </ExternalLink>
  );
}

/** A file and its line, linked to its host. */
export function FileLink({ place: { path = '.', line, url } }: { place: GitPlace }): ReactNode {
  return (
    <span className={classes.path}>
      <ExternalLink url={url}>{line === undefined ? path : `${path}:${line}`}</ExternalLink>
    </span>
  );
}

export function PlaceLink({ place }: { place: GitPlace }): ReactNode {
  const { repository, branch, path = '.' } = place;
  return (
    <>
      {path !== '.' && (
        <>
          <FileLink place={place} /> in{' '}
        </>
      )}
      {repository}
      {branch !== undefined && <span className="ff-dim"> on {branch}</span>}
    </>
  );
}
