import type { ImportedDefinition } from '#core/api/code.ts';
import { asNew } from '#core/form/copies.ts';
import { importedOver } from '#core/form/import-over.ts';
import type { Imported } from '#src/components/editor/start.ts';
import { spotName } from './LineLink.tsx';

/** How an editor opens a definition from a file. */
export function opening(definition: ImportedDefinition): Imported {
  const fileNotes = definition.notes
    .filter(({ isAboutParent }) => !isAboutParent)
    .map(({ line, ...note }) => ({
      ...note,
      message: `${note.message} (${spotName({ file: definition.file, line })})`,
      listed: true,
    }));

  return (kind, over) => {
    const placed = asNew(kind, definition.document);
    const notes = [...fileNotes, ...placed.notes];
    if (over) {
      return {
        ...importedOver(kind, over, { ...definition, document: placed.draft, notes }),
        title: 'Imported over the current definition',
        message:
          'Fields that the file does not mention keep their values. Nothing changes until you review and apply it.',
      };
    }
    return {
      draft: placed.draft,
      notes,
      title: 'Imported as a draft',
      message: 'Check the fields that are marked. Nothing is created until you review and apply it.',
    };
  };
}
