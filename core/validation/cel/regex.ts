import { RE2JS } from '@bufbuild/re2';
import { cached } from './cache.ts';

export const compilePattern = cached((pattern): ((text: string) => boolean) | undefined => {
  try {
    const compiled = RE2JS.compile(pattern);
    return (text) => compiled.test(text);
  } catch {
    return undefined;
  }
});
