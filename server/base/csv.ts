import { stringify } from 'csv-stringify/sync';

/** A spreadsheet runs a cell that starts like a formula, also after blanks; an apostrophe makes it text. */
const asText = (cell: string): string => (/^([\t\r\n]|\s*[=+\-@＝＋－＠])/.test(cell) ? `'${cell}` : cell);

/** Every cell is quoted, so that a spreadsheet that splits at semicolons finds no new cell inside one. */
export const csvLines = (rows: string[][]): string =>
  stringify(
    rows.map((row) => row.map(asText)),
    { quoted: true, record_delimiter: 'windows' },
  );

/** The byte order mark tells Excel that the file is UTF-8. A name that is not a plain word is quoted like any cell. */
export const csvHeader = (names: string[]): string =>
  `\uFEFF${names.every((name) => /^\w+$/.test(name)) ? `${names.join(',')}\r\n` : csvLines([names])}`;
