import { NativeSelect } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import type { MachineReport } from '#core/api/machines.ts';
import { formatCount } from '#core/form/words.ts';
import classes from './Panel.module.css';
import { usePickedRegion } from './queries.ts';
import { Sources } from './Sources.tsx';

export function NotApplied({ filters }: { filters: MachineReport['notApplied'] }): ReactNode {
  if (filters.length === 0) return null;
  const titles = filters.map(({ title }) => title).join(', ');
  return <p className="ff-note">Not applied, so fewer types may match: {titles}.</p>;
}

/** What an answer rests on, and what it leaves out. */
export const Basis = memo(function Basis({
  place,
  report,
}: {
  place: Place;
  report: MachineReport;
}): ReactNode {
  const { location, answeredBy, answerFailure, unconfirmed, total } = report;
  return (
    <div className={classes.basis}>
      {location && !location.source && <RegionSelect place={place} choices={location.choices} />}
      {location?.source && (
        <p className="ff-note">
          In {location.region}, the region of {location.source}.
        </p>
      )}
      {answeredBy && <p className="ff-note">Matched by {answeredBy} itself.</p>}
      {answerFailure && <p className="ff-note">Matched from the catalogue instead. {answerFailure}</p>}
      <NotApplied filters={report.notApplied} />
      {unconfirmed > 0 && (
        <p className="ff-note">
          Availability is unknown for {unconfirmed === total ? 'all' : formatCount(unconfirmed)} of them.
        </p>
      )}
      <Sources sources={report.sources} />
    </div>
  );
});

function RegionSelect({
  place,
  choices,
}: {
  place: Place;
  choices: NonNullable<MachineReport['location']>['choices'];
}): ReactNode {
  const [picked, pick] = usePickedRegion(place);
  return (
    <NativeSelect
      size="xs"
      label="Show for region"
      data={[{ value: '', label: 'Any region' }, ...choices]}
      value={picked ?? ''}
      onChange={({ currentTarget }) => pick(currentTarget.value || undefined)}
      mb={8}
    />
  );
}
