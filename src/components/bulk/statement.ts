import type { Edit } from '#core/api/changes.ts';

/** An edit, and the same in words as the start of a title: "Allow arm64". */
export interface Statement {
  edit: Edit;
  words: string;
}

/** How each part of the dialog hands over what it holds: undefined while that is incomplete, and it then says why. */
export interface Stating {
  read(): Promise<Statement | undefined> | Statement | undefined;
}
