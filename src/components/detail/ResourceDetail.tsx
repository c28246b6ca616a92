import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import { links } from '#src/app/links.ts';
import { ShownCluster } from '#src/app/shownCluster.ts';
import { ActionsMenu } from '#src/components/actions/ActionsMenu.tsx';
import { Operations, type ActionRequest } from '#src/components/actions/Operations.tsx';
import { useActivity } from '#src/components/actions/useActivity.ts';
import { InCluster } from '#src/components/clusters/ClusterLink.tsx';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { StatusBadge } from '#src/components/ui/StatusBadge.tsx';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { Rollout } from '#src/components/workloads/onDemand.ts';
import { DeleteResource } from './DeleteResource.tsx';
import classes from './ResourceDetail.module.css';
import { ResourceMenu } from './ResourceMenu.tsx';
import { ResourceViews } from './ResourceViews.tsx';
import { SaveReport } from './SaveReport.tsx';

const ActionDialog = onDemand(
  async () => (await import('#src/components/actions/ActionDialog.tsx')).ActionDialog,
);

const Source = onDemand(async () => (await import('#src/components/git/Source.tsx')).Source);

interface Props {
  resource: Resource;
  kind: KindDescription;
  freshness: ReactNode;
}

export function ResourceDetail({ resource, kind, freshness }: Props): ReactNode {
  const { status, notices, connection, parent } = resource;
  const navigate = useNavigate();
  const activity = useActivity(resource);
  const { actions = [], operations = [] } = activity.data ?? {};
  const [request, setRequest] = useState<ActionRequest>();
  const [deleting, setDeleting] = useState(false);
  // Of what has ended, only the latest is still news.
  const shownOperations = operations.filter(({ state }, index) => state === 'running' || index === 0);

  return (
    <ShownCluster value={resource.cluster}>
      <PageHeader
        eyebrow={<InCluster what={kind.title} cluster={resource.cluster} />}
        title={resource.name}
        badge={
          <>
            <StatusBadge status={status} />
            {status.since && (
              <small>
                <RelativeTime at={status.since} />
              </small>
            )}
          </>
        }
        actions={
          <>
            <ActionsMenu actions={actions} operations={operations} onRequest={setRequest} />
            <GuardedButton
              to={links.edit(resource)}
              denied={resource.denied.update}
              leftSection={<Pencil size={14} />}
            >
              Edit
            </GuardedButton>
            <ResourceMenu resource={resource} onDelete={() => setDeleting(true)} />
          </>
        }
      />
      <div className={classes.news}>
        <SaveReport
          schema={kind.schema}
          activity={activity.data}
          savedAt={resource.updatedAt}
          onRequest={setRequest}
        />
        {status.state !== 'ready' && status.message && (
          <Notice tone={status.state === 'failing' ? 'danger' : 'info'} title={status.label}>
            {status.message}
          </Notice>
        )}
        {notices.map(({ severity, title, message }) => (
          <Notice key={title} tone={severity} title={title}>
            {message}
          </Notice>
        ))}
        {resource.owner && <Source key={resource.version} resource={resource} schema={kind.schema} />}
        {activity.error && kind.actions.length > 0 && (
          <Notice tone="warning" title="Actions and their progress cannot be read">
            {activity.error.message}
          </Notice>
        )}
        {kind.hasRollout ? (
          <Rollout resource={resource} when="under-way" />
        ) : (
          <Operations operations={shownOperations} actions={actions} onRequest={setRequest} />
        )}
      </div>
      <ResourceViews resource={resource} kind={kind} aside={freshness} />
      {request && <ActionDialog resource={resource} {...request} onClose={() => setRequest(undefined)} />}
      {deleting && (
        <DeleteResource
          resource={resource}
          onClose={() => setDeleting(false)}
          onDeleted={() => void navigate(links.list({ connection, kind: kind.id, parent }))}
        />
      )}
    </ShownCluster>
  );
}
