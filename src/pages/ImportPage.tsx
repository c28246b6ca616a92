import { Stack } from '@mantine/core';
import { FileCode } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { Note } from '#core/api/code.ts';
import { ApiError } from '#src/api/error.ts';
import { parseAddress } from '#src/app/address.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { Findings } from '#src/components/code/Findings.tsx';
import classes from '#src/components/code/Import.module.css';
import { LineLink, type Spot } from '#src/components/code/LineLink.tsx';
import { SourceInput, type SourceBox } from '#src/components/code/SourceInput.tsx';
import { useImport } from '#src/components/code/useImport.ts';
import { useSourceText } from '#src/components/code/useSourceText.ts';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';

export function ImportPage(): ReactNode {
  const [{ over }] = useSearchState(['over']);
  const [source, setSource] = useSourceText();
  const { query, isBehind } = useImport(source);
  const box = useRef<SourceBox>(null);
  const showLine = (spot: Spot): void => box.current?.show(spot);

  function outcome(): ReactNode {
    if (isBehind || query.isLoading) return <Loading rows={3} />;
    if (query.data)
      return <Findings result={query.data} over={parseAddress(over ?? '')} onShowLine={showLine} />;
    if (query.error) {
      const [fault]: Note[] = (query.error instanceof ApiError && query.error.problem.issues) || [];
      return (
        <Notice tone="danger" role="alert" title="This cannot be imported">
          <LineLink file={fault?.file} line={fault?.line} onShow={showLine} />
          {(fault?.file ?? fault?.line) !== undefined && ': '}
          {(fault ?? query.error).message}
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
        <SourceInput ref={box} source={source} onChange={setSource} />
        <Stack gap={24}>{outcome()}</Stack>
      </div>
    </>
  );
}
