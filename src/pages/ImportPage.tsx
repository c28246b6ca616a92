import { FileCode } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { parseAddress } from '#src/app/address.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { Findings } from '#src/components/code/Findings.tsx';
import classes from '#src/components/code/Import.module.css';
import { SourceInput } from '#src/components/code/SourceInput.tsx';
import { useImport, type Source } from '#src/components/code/useImport.ts';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';

export function ImportPage(): ReactNode {
  const [{ over }] = useSearchState(['over']);
  const [source, setSource] = useState<Source>('');
  const { query, isBehind } = useImport(source);

  function outcome(): ReactNode {
    if (isBehind || query.isLoading) return <Loading rows={3} />;
    if (query.data) return <Findings result={query.data} over={parseAddress(over ?? '')} />;
    if (query.error) {
      return (
        <Notice tone="danger" role="alert" title="This cannot be imported">
          {query.error.message}
        </Notice>
      );
    }
    return (
      <EmptyState icon={FileCode} title="Nothing to import yet">
        The format and the kind are detected. Programs are read and never run.
      </EmptyState>
    );
  }

  return (
    <>
      <PageHeader
        title="Import"
        description="Bring in a definition from code. It opens as a draft, and nothing changes until you have reviewed it."
      />
      <div className={classes.columns}>
        <SourceInput source={source} onChange={setSource} />
        <div className={classes.outcome}>{outcome()}</div>
      </div>
    </>
  );
}
