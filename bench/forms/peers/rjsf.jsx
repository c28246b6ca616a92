import '@mantine/core/styles.css';
import { MantineProvider } from '@mantine/core';
import Form from '@rjsf/mantine';
import validator from '@rjsf/validator-ajv8';
import { boot } from './boot.js';

void boot(({ schema, data }) => (
  <MantineProvider>
    <Form
      schema={schema}
      initialFormData={data}
      validator={validator}
      showErrorList={false}
      liveValidate="onChange"
    />
  </MantineProvider>
));
