import type { Edit } from '#core/api/changes.ts';

/** An edit, and the same in words as the start of a title: "Allow arm64". */
export interface NamedEdit {
  edit: Edit;
  words: string;
}

/** The inputs for one sort of edit. While they are incomplete, `read` shows their errors and gives undefined. */
export interface EditFields {
  read(): Promise<NamedEdit | undefined> | NamedEdit | undefined;
}
