// Names from github.com/castai/terraform-provider-castai, docs/resources.
import type { CodeMapping } from '../../kit/code/mapping.ts';
import { configurationDocument, policiesDocument, templateDocument } from '../wire.ts';
import { autoscalerBody } from './autoscaler.ts';
import { configurationBody } from './configuration.ts';
import { templateBody } from './template.ts';

const common = { parentAttribute: 'cluster_id', importId: '{parent}/{name}' };
const apiVersion = 'castai.upbound.io/v1alpha1';

export const code: Record<string, CodeMapping> = {
  'node-configuration': {
    ...common,
    terraform: 'castai_node_configuration',
    importedPulumiClass: 'config.NodeConfiguration',
    crossplane: { apiVersion, kind: 'NodeConfiguration' },
    body: configurationBody,
    fromWire: configurationDocument,
  },
  'node-template': {
    ...common,
    terraform: 'castai_node_template',
    importedPulumiClass: 'config.NodeTemplate',
    crossplane: { apiVersion, kind: 'NodeTemplate' },
    body: templateBody,
    wrapper: 'template',
    fromWire: templateDocument,
  },
  autoscaler: {
    terraform: 'castai_autoscaler',
    pulumi: { package: '@castai/pulumi', class: 'Autoscaler' },
    parentAttribute: 'cluster_id',
    body: autoscalerBody,
    fromWire: policiesDocument,
  },
};
