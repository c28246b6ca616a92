import { Box, Button, FileButton, Group } from '@mantine/core';
import { FolderOpen, Upload } from 'lucide-react';
import { useImperativeHandle, useRef, useState, type DragEvent, type ReactNode, type Ref } from 'react';
import { flushSync } from 'react-dom';
import { messageOf } from '#src/api/error.ts';
import { FolderBar } from './FolderBar.tsx';
import classes from './Import.module.css';
import type { Spot } from './LineLink.tsx';
import { NumberedText, type Lines } from './NumberedText.tsx';
import { droppedIn, sourceOf, type Picked, type Source } from './source.ts';

export interface SourceBox {
  show(spot: Spot): void;
}

interface Props {
  source: Source;
  onChange: (source: Source) => void;
  ref: Ref<SourceBox>;
}

/** React's types lack the attribute. */
const FOLDER_INPUT = { 'aria-label': 'Folder to import', webkitdirectory: '' };

/** The code to import. A file is opened into the same box as pasted text, so that a fault can be mended there. */
export function SourceInput({ source, onChange, ref }: Props): ReactNode {
  const [isDropping, setIsDropping] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const [wanted, setWanted] = useState<string>();
  const forgetFile = useRef<() => void>(null);
  const forgetFolder = useRef<() => void>(null);
  const lines = useRef<Lines>(null);

  const files = 'files' in source ? source.files : [];
  const shown =
    files.find(({ path }) => path === wanted) ?? files.find(({ path }) => path.endsWith('.tf')) ?? files[0];

  useImperativeHandle(ref, () => ({
    show({ file, line = 1 }) {
      // The line can be selected only once its file is in the box.
      flushSync(() => setWanted(file));
      lines.current?.show(line);
    },
  }));

  function change(next: Source): void {
    setRefusal(undefined);
    onChange(next);
  }

  function edit(text: string): void {
    change(
      'text' in source
        ? { text }
        : { ...source, files: files.map((file) => (file === shown ? { ...file, text } : file)) },
    );
  }

  function open(picked: Promise<Picked[]>): void {
    picked.then(sourceOf).then(change, (error: unknown) => setRefusal(messageOf(error)));
  }

  function choose(chosen: File[]): void {
    if (chosen.length > 0)
      open(Promise.resolve(chosen.map((file) => ({ path: file.webkitRelativePath || file.name, file }))));
    // Otherwise the browser would not report the same file again once it is mended.
    forgetFile.current?.();
    forgetFolder.current?.();
  }

  function hover(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setIsDropping(event.type === 'dragover');
  }

  function drop(event: DragEvent): void {
    hover(event);
    if (event.dataTransfer.types.includes('Files')) open(droppedIn(event.dataTransfer));
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- the buttons below do the same
    <div
      className={classes.source}
      data-dropping={isDropping || undefined}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={drop}
    >
      {'files' in source && (
        <FolderBar folder={source} shown={shown?.path} onShow={setWanted} onChange={change} />
      )}
      <NumberedText
        key={shown?.path}
        ref={lines}
        aria-label="Code to import"
        placeholder="Paste Terraform, Pulumi, YAML or JSON"
        value={'text' in source ? source.text : (shown?.text ?? '')}
        onChange={({ currentTarget }) => edit(currentTarget.value)}
      />
      <Group gap="4px 12px" p="10px 12px" c="dimmed" fz={13} className={classes.sourceBar}>
        <FileButton
          multiple
          onChange={choose}
          resetRef={forgetFile}
          inputProps={{ 'aria-label': 'File to import' }}
        >
          {(props) => (
            <Button {...props} variant="default" leftSection={<Upload size={14} />}>
              Choose a file
            </Button>
          )}
        </FileButton>
        <FileButton multiple onChange={choose} resetRef={forgetFolder} inputProps={FOLDER_INPUT}>
          {(props) => (
            <Button {...props} variant="default" leftSection={<FolderOpen size={14} />}>
              Choose a folder
            </Button>
          )}
        </FileButton>
        {refusal === undefined ? (
          <span>or drop one here, up to 5 MB</span>
        ) : (
          <Box component="span" role="alert" c="var(--ff-danger)">
            {refusal}
          </Box>
        )}
      </Group>
    </div>
  );
}
