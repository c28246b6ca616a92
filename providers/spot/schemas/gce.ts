// Settings of a Compute Engine VM, shared by GKE clusters and by Elastigroups.
import type { Schema } from '#core/schema/types.ts';
import { gcpMachineTypeOptions } from '../../catalog/options.ts';
import { block, choice, flag, integer, keyedBy, list, suggesting, text } from '../../kit/schema.ts';

export const machineType = suggesting(gcpMachineTypeOptions());

export const provisioningModel = choice('Provisioning model', '', {
  SPOT: 'Spot',
  PREEMPTIBLE: 'Preemptible',
});

export const gceFields = {
  serviceAccount: text('Service account', 'The identity that VMs call Google Cloud with.'),
  minCpuPlatform: text('Oldest CPU platform', '', { ui: { placeholder: 'Intel Cascade Lake' } }),
  ipForwarding: flag('IP forwarding'),
};

export const backendServices = (more: Record<string, Schema> = {}): Schema =>
  list(
    'Backend services',
    'New VMs are registered with these.',
    block(
      'Backend service',
      '',
      {
        backendServiceName: text('Name'),
        locationType: choice('Scope', '', { global: 'Global', regional: 'Regional' }),
        scheme: choice('Scheme', '', { EXTERNAL: 'External', INTERNAL: 'Internal' }),
        namedPorts: block('Named port', '', {
          name: text('Port name'),
          ports: list('Ports', '', integer('Port'), { ui: { itemName: 'port' } }),
        }),
        ...more,
      },
      { required: ['backendServiceName'] },
    ),
    { ...keyedBy('backendServiceName'), ui: { itemName: 'backend service' } },
  );
