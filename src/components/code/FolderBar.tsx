import { Button, Select } from '@mantine/core';
import type { ReactNode } from 'react';
import { isAutomaticVarFile, isVarFile } from '#core/code-files.ts';
import { formatCount } from '#core/form/words.ts';
import classes from './Import.module.css';
import { NO_SOURCE, type Folder, type Source } from './source.ts';

interface Props {
  folder: Folder;
  shown: string | undefined;
  onShow: (path: string) => void;
  onChange: (source: Source) => void;
}

const NONE = '';

/** Which of a folder's files is in the box, and which values its variables get. */
export function FolderBar({ folder, shown, onShow, onChange }: Props): ReactNode {
  const paths = folder.files.map(({ path }) => path);
  const varFiles = paths.filter((path) => isVarFile(path) && !isAutomaticVarFile(path));
  return (
    <div className={classes.folderBar}>
      <Select
        label={`File (of ${formatCount(paths.length)})`}
        searchable
        limit={200}
        data={paths}
        value={shown}
        onChange={(path) => path && onShow(path)}
      />
      {varFiles.length > 0 && (
        <Select
          label="Further variables"
          data={[{ value: NONE, label: 'None' }, ...varFiles.map((path) => ({ value: path, label: path }))]}
          value={folder.varFiles[0] ?? NONE}
          onChange={(path) => onChange({ ...folder, varFiles: path ? [path] : [] })}
        />
      )}
      <Button variant="default" onClick={() => onChange(NO_SOURCE)}>
        Close the folder
      </Button>
    </div>
  );
}
