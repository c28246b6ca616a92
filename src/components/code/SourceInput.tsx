import { Box, Button, FileButton, Group } from '@mantine/core';
import { Upload } from 'lucide-react';
import { useRef, useState, type DragEvent, type ReactNode, type Ref } from 'react';
import { messageOf } from '#src/api/error.ts';
import classes from './Import.module.css';
import { NumberedText, type Lines } from './NumberedText.tsx';
import { textOfFile } from './useImport.ts';

interface Props {
  text: string;
  onChange: (text: string) => void;
  ref: Ref<Lines>;
}

/** The code to import. A file is opened into the same box as pasted text, so that a fault can be mended there. */
export function SourceInput({ text, onChange, ref }: Props): ReactNode {
  const [isDropping, setIsDropping] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const forgetChoice = useRef<() => void>(null);

  function change(next: string): void {
    setRefusal(undefined);
    onChange(next);
  }

  function open(file: File | null | undefined): void {
    if (!file) return;
    textOfFile(file).then(
      (content) => (content.trim() === '' ? setRefusal(`${file.name} is empty.`) : change(content)),
      (error: unknown) => setRefusal(`${file.name} was not opened: ${messageOf(error)}.`),
    );
    // Otherwise the browser would not report the same file again once it is mended.
    forgetChoice.current?.();
  }

  function hover(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setIsDropping(event.type === 'dragover');
  }

  function drop(event: DragEvent): void {
    hover(event);
    const { files } = event.dataTransfer;
    if (files.length > 1) setRefusal('Drop one file at a time.');
    else open(files[0]);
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
      <NumberedText
        ref={ref}
        aria-label="Code to import"
        placeholder="Paste Terraform, Pulumi, YAML or JSON"
        value={text}
        onChange={({ currentTarget }) => change(currentTarget.value)}
      />
      <Group gap="4px 12px" p="10px 12px" c="dimmed" fz={13} className={classes.sourceBar}>
        <FileButton onChange={open} resetRef={forgetChoice} inputProps={{ 'aria-label': 'File to import' }}>
          {(props) => (
            <Button {...props} variant="default" leftSection={<Upload size={14} />}>
              Choose a file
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
