import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { NO_PARENT } from '#core/address.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import { parentLabel } from '#src/api/estate.ts';
import { links } from '#src/app/links.ts';
import { ClusterLink } from '#src/components/clusters/ClusterLink.tsx';
import { Labels } from '#src/components/clusters/Labels.tsx';
import { Relations } from '#src/components/clusters/Relations.tsx';
import { MachinePanel } from '#src/components/machines/MachinePanel.tsx';
import { RunningCost } from '#src/components/machines/RunningCost.tsx';
import { Headroom } from '#src/components/nodes/Headroom.tsx';
import { FactValue } from '#src/components/ui/FactValue.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { Tile, Tiles } from '#src/components/ui/Tiles.tsx';
import { Conditions } from './Conditions.tsx';
import { Definition } from './Definition.tsx';
import { Entries } from './Entries.tsx';
import { summariseData } from './summarise.ts';
import classes from './Summary.module.css';

interface Props {
  resource: Resource;
  kind: KindDescription;
}

export function Summary({ resource, kind }: Props): ReactNode {
  const { conditions = [], details = {} } = resource.status;
  const reported = summariseData(details);
  const headline = resource.facts.filter(({ minor }) => !minor);
  return (
    <div className="ff-columns">
      <Stack gap={28}>
        {kind.choosesMachines && <Headroom address={resource} />}
        {headline.length > 0 && (
          <Tiles>
            {headline.map((fact) => (
              <Tile key={fact.label} label={fact.label}>
                <FactValue fact={fact} most={4} />
              </Tile>
            ))}
          </Tiles>
        )}
        {conditions.length > 0 && <Conditions conditions={conditions} />}
        <Definition resource={resource} kind={kind} />
        {reported.length > 0 && (
          <Section title="Reported by the provider">
            <div className="ff-frame">
              <Entries entries={reported} />
            </div>
          </Section>
        )}
      </Stack>
      <Stack gap={12} className="ff-side">
        <About resource={resource} kind={kind} />
        <Relations address={resource} />
        <RunningCost address={resource} />
        {kind.choosesMachines && <MachinePanel place={resource} draft={resource.document} />}
      </Stack>
    </div>
  );
}

function About({ resource, kind }: Props): ReactNode {
  const { cluster, labels, owner, connection, parent, createdAt, updatedAt } = resource;
  const docs = kind.schema['x-ui']?.docs;
  return (
    <div className={classes.about}>
      <dl>
        <Line label="Cluster">
          <ClusterLink name={cluster} />
        </Line>
        <Line label="Connection">
          <Link to={links.list({ connection })}>{connection}</Link>
        </Line>
        {parent !== NO_PARENT && resource.parentName !== cluster && (
          <Line label={parentLabel(kind.parentTitle)}>
            <Link to={links.list({ connection, kind: kind.id, parent })}>{resource.parentName}</Link>
          </Line>
        )}
        {owner && (
          <Line label="Managed by">
            {owner.tool} <span className="ff-dim">{owner.name}</span>
          </Line>
        )}
        {resource.id !== resource.name && (
          <Line label="ID">
            <span className="ff-mono">{resource.id}</span>
          </Line>
        )}
        {resource.facts
          .filter(({ minor }) => minor)
          .map((fact) => (
            <Line key={fact.label} label={fact.label}>
              <FactValue fact={fact} most={8} />
            </Line>
          ))}
        {createdAt && (
          <Line label="Created">
            <RelativeTime at={createdAt} />
          </Line>
        )}
        {updatedAt && (
          <Line label="Updated">
            <RelativeTime at={updatedAt} />
          </Line>
        )}
      </dl>
      <Labels labels={labels} />
      <p>
        {kind.description}{' '}
        {docs?.startsWith('https://') && (
          <a className="ff-link" href={docs} target="_blank" rel="noreferrer">
            Provider’s documentation
          </a>
        )}
      </p>
    </div>
  );
}

function Line({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt className="ff-caps">{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
