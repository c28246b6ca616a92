import { defineConfig } from 'oxlint';
import { importRules } from './scripts/import-rules.ts';

export default defineConfig({
  plugins: ['eslint', 'typescript', 'oxc', 'import', 'react', 'jsx-a11y'],
  categories: { correctness: 'error' },
  ignorePatterns: ['dist', 'node_modules'],
  rules: {
    eqeqeq: 'error',
    'no-eval': 'error',
    'no-new-func': 'error',
    'import/no-cycle': ['error', { ignoreTypes: false }],
    'react/rules-of-hooks': 'error',
    'react/no-danger': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/no-non-null-assertion': 'error',
    'typescript/consistent-type-imports': 'error',
    'typescript/no-import-type-side-effects': 'error',
    'typescript/explicit-module-boundary-types': 'error',
    'jsx-a11y/prefer-tag-over-role': 'off',
  },
  overrides: [
    ...importRules,
    {
      files: ['**/*.test.ts', '**/testing/**', 'e2e/**', 'conformance/**', 'bench/**'],
      rules: {
        'typescript/explicit-module-boundary-types': 'off',
        'typescript/no-non-null-assertion': 'off',
        'react/rules-of-hooks': 'off',
        'no-empty-pattern': 'off',
      },
    },
    {
      files: ['e2e/**', 'conformance/browser/**'],
      rules: {
        'no-restricted-properties': [
          'error',
          {
            property: 'fill',
            message: 'It takes the focus by itself, which hides faults. Use typeInto or pasteInto.',
          },
          {
            property: 'clear',
            allowObjects: ['localStorage', 'sessionStorage'],
            message: 'It takes the focus by itself, which hides faults. Use typeInto with empty text.',
          },
        ],
      },
    },
  ],
});
