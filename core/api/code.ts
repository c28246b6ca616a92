import { z } from 'zod';
import { issue, jsonObject, pointer } from './common.ts';

export const Format = z.enum(['yaml', 'json', 'terraform', 'pulumi', 'crossplane']).meta({ id: 'Format' });
export type Format = z.infer<typeof Format>;

export const Note = issue
  .extend({
    isAboutParent: z.boolean().optional().describe('Choosing a cluster resolves it'),
    isAboutOthers: z
      .boolean()
      .optional()
      .describe('The skipped file may change the definitions that were read'),
    otherKind: z.string().optional().describe('It only says that something of this kind was skipped'),
  })
  .meta({ id: 'Note', description: 'An issue with the line of the file that it comes from' });
export type Note = z.infer<typeof Note>;

export const ExportedFile = z
  .object({
    format: Format,
    fileName: z.string(),
    text: z.string(),
    notes: z.array(issue).describe('Every field that the text does not carry as it is'),
  })
  .meta({ id: 'ExportedFile' });
export type ExportedFile = z.infer<typeof ExportedFile>;

export const ImportTarget = z
  .object({
    connection: z.string(),
    kind: z.string(),
  })
  .meta({ id: 'ImportTarget', description: 'A kind on a connection that a definition can be opened as' });
export type ImportTarget = z.infer<typeof ImportTarget>;

export const ImportedDefinition = z
  .object({
    name: z.string(),
    kindTitle: z.string(),
    format: Format,
    file: z.string().optional().describe('Among several files'),
    line: z.int(),
    document: jsonObject.describe('Without `writeOnly` values: those are asked for again'),
    unset: z
      .array(pointer)
      .describe(
        "The fields that the file says are not set, as with Terraform's `-1`. Over a resource, they are cleared",
      ),
    unread: z
      .array(pointer)
      .describe(
        'The fields whose values could not be read, or only in part. Over a resource, they keep what they have',
      ),
    parent: z.string().optional().describe('The cluster or namespace that the file names'),
    id: z.string().optional(),
    notes: z.array(Note),
    targets: z.array(ImportTarget),
  })
  .meta({
    id: 'ImportedDefinition',
    description: 'One definition in a file. One that fits several kinds is listed once for each',
  });
export type ImportedDefinition = z.infer<typeof ImportedDefinition>;

export const ImportResult = z
  .object({
    items: z.array(ImportedDefinition),
    notes: z.array(Note).describe('What concerns the file and no one definition'),
  })
  .meta({ id: 'ImportResult' });
export type ImportResult = z.infer<typeof ImportResult>;
