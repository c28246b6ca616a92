export const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export const abbreviate = (day: string): string => day.slice(0, 3);

const END = `(${DAYS.map(abbreviate).join('|')}|):(\\d\\d:\\d\\d|)`;
const WINDOW = new RegExp(`^${END}-${END}$`);

/** The day and time of both ends of a weekly window, such as `Sat:08:00-Sun:08:00`. Any may still be blank. */
export const windowParts = (text: string): string[] | undefined => WINDOW.exec(text)?.slice(1);

/** "Sat 08:00 to Sun 20:30 UTC", for a window that is complete. */
export function describeWindow(text: string): string | undefined {
  const parts = windowParts(text);
  if (!parts || parts.includes('')) return undefined;
  return `${parts.slice(0, 2).join(' ')} to ${parts.slice(2).join(' ')} UTC`;
}
