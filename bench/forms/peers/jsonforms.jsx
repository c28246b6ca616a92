import { materialCells, materialRenderers } from '@jsonforms/material-renderers';
import { JsonForms } from '@jsonforms/react';
import { boot } from './boot.js';

void boot(({ schema, data }) => (
  <JsonForms schema={schema} data={data} renderers={materialRenderers} cells={materialCells} />
));
