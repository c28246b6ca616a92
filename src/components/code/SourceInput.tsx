import { Button, FileButton } from '@mantine/core';
import { FileCode, Upload } from 'lucide-react';
import { useRef, useState, type DragEvent, type ReactNode } from 'react';
import classes from './Import.module.css';
import type { Source } from './useImport.ts';

export function SourceInput({
  source,
  onChange,
}: {
  source: Source;
  onChange: (source: Source) => void;
}): ReactNode {
  const [isDropping, setIsDropping] = useState(false);
  const forgetChoice = useRef<() => void>(null);

  function hover(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setIsDropping(event.type === 'dragover');
  }

  function drop(event: DragEvent): void {
    hover(event);
    const [file] = event.dataTransfer.files;
    if (file) onChange(file);
  }

  function choose(file: File | null): void {
    if (file) onChange(file);
    // Otherwise the browser would not report the same file again once it is mended.
    forgetChoice.current?.();
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- the button below does the same
    <div
      className={classes.source}
      data-dropping={isDropping || undefined}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={drop}
    >
      {typeof source === 'string' ? (
        <textarea
          aria-label="Code to import"
          placeholder="Paste Terraform, a Pulumi program, YAML or JSON"
          spellCheck={false}
          autoCapitalize="off"
          autoComplete="off"
          wrap="off"
          value={source}
          onChange={({ currentTarget }) => onChange(currentTarget.value)}
        />
      ) : (
        <div className={classes.file}>
          <FileCode size={22} />
          <p className="ff-mono">{source.name}</p>
          <Button variant="subtle" onClick={() => onChange('')}>
            Paste text instead
          </Button>
        </div>
      )}
      <div className={classes.sourceBar}>
        <FileButton onChange={choose} resetRef={forgetChoice} inputProps={{ 'aria-label': 'File to import' }}>
          {(props) => (
            <Button {...props} variant="default" leftSection={<Upload size={14} />}>
              Choose a file
            </Button>
          )}
        </FileButton>
        <span>or drop one here, up to 5 MB</span>
      </div>
    </div>
  );
}
