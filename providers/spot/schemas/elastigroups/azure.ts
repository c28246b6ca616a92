// Names and shapes follow spotinst-sdk-go where the OpenAPI file differs.
import type { Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { regionOptions, typeOptions } from '../../../catalog/options.ts';
import {
  among,
  block,
  choice,
  flag,
  integer,
  keyedBy,
  list,
  set,
  suggesting,
  text,
} from '../../../kit/schema.ts';
import { awsTags, script } from '../aws/ec2.ts';
import { fixedText, LAUNCH } from '../clusters/common.ts';
import { asYaml, inline, NEW_NODES, percent, seconds, within } from '../common.ts';
import { COMMITMENTS } from '../effects.ts';
import { needing } from '../reuse.ts';
import { ordered } from '../rules.ts';
import {
  amount,
  capacity,
  CAPACITY_SECTION,
  count,
  entries,
  health,
  names,
  naming,
  returnToSpot,
  scaling,
  SCALING_SECTIONS,
  scheduling,
  share,
  strategy,
  suggested,
  windows,
} from './common.ts';

/** Spot writes an Elastigroup's sizes in lower case. */
const size = suggesting(
  typeOptions('azure').map((option) => ({ ...option, value: String(option.value).toLowerCase() })),
);
const zone = among({ 1: 'Zone 1', 2: 'Zone 2', 3: 'Zone 3' });
const gib = (title: string): Schema => integer(title, '', { minimum: 0, ui: { unit: 'GiB' } });

/** An Azure resource, by its name and its resource group. */
const named = { name: text('Name'), resourceGroupName: text('Resource group') };
const resources = (title: string, itemName: string, more: Record<string, Schema> = {}): Schema =>
  entries(title, itemName, { ...named, ...more }, Object.keys(named));

const vmSizes = inline(
  'VM sizes',
  {
    spotSizes: set('Spot sizes', 'More sizes mean fewer interruptions.', size),
    spotSizeAttributes: block(
      'Attributes',
      '',
      {
        minCpu: count('Minimum vCPUs'),
        maxCpu: count('Maximum vCPUs'),
        minMemory: gib('Minimum memory'),
        maxMemory: gib('Maximum memory'),
        minStorage: gib('Minimum storage'),
        maxStorage: gib('Maximum storage'),
      },
      {
        'x-kubernetes-validations': ['Cpu', 'Memory', 'Storage'].map((name) =>
          ordered(`min${name}`, `max${name}`),
        ),
      },
    ),
    excludedVmSizes: set('Excluded sizes', 'When sizes are chosen by attributes.', size),
    preferredSpotSizes: set('Preferred spot sizes', '', size, { ui: { whenUnset: 'no preference' } }),
    odSizes: set('On-demand sizes', '', size),
  },
  { ui: { choices: [{ title: 'Chosen by', among: ['spotSizes', 'spotSizeAttributes'] }] } },
);

const image = inline(
  'Image',
  {
    marketplace: block('Marketplace', '', {
      publisher: text('Publisher'),
      offer: text('Offer'),
      sku: text('SKU'),
      version: text('Version'),
    }),
    custom: block('Custom', '', named),
    gallery: block('Gallery', '', {
      galleryName: text('Gallery'),
      imageName: text('Image'),
      version: text('Version'),
      resourceGroupName: named.resourceGroupName,
      spotAccountId: text('Spot account', "Where the gallery is another account's."),
    }),
  },
  { ui: { choices: [{ title: 'Image', among: ['marketplace', 'custom', 'gallery'] }] } },
);

const network = inline('Network', {
  virtualNetworkName: text('Virtual network'),
  resourceGroupName: text("Network's resource group"),
  networkInterfaces: entries(
    'Network interfaces',
    'interface',
    {
      subnetName: text('Subnet'),
      isPrimary: flag('Primary'),
      assignPublicIp: flag('Public IP'),
      publicIpSku: suggested('Public IP SKU', 'Standard', 'Basic'),
      publicIps: resources('Existing public IPs', 'address'),
      privateIpAddresses: names('Private IPs', 'address'),
      enableIPForwarding: flag('IP forwarding'),
      securityGroup: block('Security group', '', named),
      applicationSecurityGroups: resources('Application security groups', 'group'),
      additionalIpConfigurations: entries('Further IP configurations', 'configuration', {
        name: named.name,
        privateIpAddressVersion: suggested('IP version', 'IPv4', 'IPv6'),
      }),
    },
    ['subnetName', 'isPrimary'],
  ),
});

const extension = {
  name: named.name,
  publisher: text('Publisher'),
  type: text('Type'),
  apiVersion: text('Version'),
  minorVersionAutoUpgrade: flag('Take minor versions'),
  enableAutomaticUpgrade: flag('Upgrade automatically'),
  publicSettings: asYaml('Settings'),
  // A secret field takes one line of text, so this is set in the YAML view.
  protectedSettings: {
    title: 'Protected settings',
    type: 'object',
    additionalProperties: true,
    writeOnly: true,
    'x-ui': { widget: 'hidden' },
  },
  protectedSettingsFromKeyVault: block('Protected settings from a key vault', '', {
    sourceVault: text('Vault'),
    secretUrl: text('URL'),
  }),
} satisfies Record<string, Schema>;

const diskType = suggested('Disk type', 'Standard_LRS', 'StandardSSD_LRS', 'Premium_LRS', 'UltraSSD_LRS');

const launchSpecification = inline('Launch settings', {
  image,
  customData: script('Custom data', 'Runs when a VM first starts.'),
  userData: script('User data', 'A VM can read it from the metadata service.'),
  shutdownScript: script('Shutdown script', 'Runs before a VM is deleted.'),
  tags: { ...awsTags, title: 'Azure tags' },
  osDisk: block('OS disk', '', { sizeGB: gib('Size'), type: diskType }),
  dataDisks: entries('Data disks', 'disk', { lun: count('LUN'), sizeGB: gib('Size'), type: diskType }),
  network: needing(network, 'virtualNetworkName', 'resourceGroupName', 'networkInterfaces'),
  loadBalancersConfig: inline('Load balancers', {
    loadBalancers: resources('Load balancers', 'load balancer', {
      type: choice('Type', '', { loadBalancer: 'Load balancer', applicationGateway: 'Application gateway' }),
      sku: suggested('SKU', 'Standard', 'Basic'),
      backendPoolNames: names('Backend pools', 'pool'),
    }),
  }),
  login: inline('Login', {
    userName: text('User name'),
    password: text('Password', '', { writeOnly: true }),
    sshPublicKey: text('SSH public key', '', { ui: { wide: true } }),
  }),
  managedServiceIdentities: resources('Managed identities', 'identity'),
  security: inline('Security', {
    securityType: choice('Security type', '', {
      Standard: 'Standard',
      TrustedLaunch: 'Trusted launch',
      ConfidentialVM: 'Confidential VM',
    }),
    secureBootEnabled: flag('Secure boot'),
    vTpmEnabled: flag('Virtual TPM'),
    confidentialOsDiskEncryption: flag('Confidential OS disk encryption'),
    encryptionAtHost: flag('Encryption at host'),
  }),
  secrets: entries('Certificates from key vaults', 'vault', {
    sourceVault: block('Vault', '', named),
    vaultCertificates: entries('Certificates', 'certificate', {
      certificateUrl: text('URL'),
      certificateStore: text('Store'),
    }),
  }),
  extensions: list(
    'Extensions',
    '',
    block('Extension', '', extension, { required: ['name', 'publisher', 'type'] }),
    {
      ...keyedBy('name'),
      ui: { itemName: 'extension' },
    },
  ),
  bootDiagnostics: block('Boot diagnostics', '', {
    isEnabled: flag('Enabled'),
    type: choice('Storage', '', { managed: 'Managed', unmanaged: 'Your own' }),
    storageUri: text('Storage URI'),
  }),
  proximityPlacementGroups: resources('Proximity placement groups', 'group'),
  vmNamePrefix: text('Name prefix'),
  licenseType: text('Licence type'),
});

const compute = inline(
  'Compute',
  {
    os: choice(
      'Operating system',
      '',
      { Linux: 'Linux', Windows: 'Windows' },
      { 'x-immutable': 'Spot fixes this at creation.' },
    ),
    zones: set('Zones', '', zone, { ui: { whenUnset: 'no zone' } }),
    preferredZones: set('Preferred zones', '', zone, { ui: { whenUnset: 'no preference' } }),
    vmSizes: needing(vmSizes, 'odSizes'),
    launchSpecification,
  },
  { ...NEW_NODES, required: ['os', 'vmSizes', 'launchSpecification'] },
);

const capacityReservation = block(
  'Capacity reservations',
  '',
  {
    shouldUtilize: flag('Use reservations'),
    utilizationStrategy: choice('Prefer them to', '', {
      utilizeOverSpot: 'Spot',
      utilizeOverOD: 'On-demand',
    }),
    capacityReservationGroups: resources('Reservation groups', 'group', {
      shouldPrioritize: flag('Try first'),
    }),
  },
  { 'x-impact': COMMITMENTS['x-impact'], 'x-effect': { ...COMMITMENTS['x-effect'], to: undefined } },
);

const sections: Section[] = [
  {
    title: 'General',
    fields: ['/name', '/description', '/region', '/resourceGroupName', ...within('/compute', 'os', 'zones')],
  },
  CAPACITY_SECTION,
  { title: 'VM sizes', fields: ['/compute/vmSizes'] },
  { title: 'Cost and stability', fields: ['/strategy'] },
  {
    title: 'Image and start-up',
    fields: within(LAUNCH, 'image', 'customData', 'userData', 'shutdownScript', 'tags'),
  },
  { title: 'Storage', fields: within(LAUNCH, 'osDisk', 'dataDisks') },
  { title: 'Network', fields: within(LAUNCH, 'network', 'loadBalancersConfig') },
  {
    title: 'Login and security',
    fields: within(LAUNCH, 'login', 'managedServiceIdentities', 'security', 'secrets'),
  },
  { title: 'Health', fields: ['/health'] },
  ...SCALING_SECTIONS,
  { title: 'Advanced', fields: ['/compute', '/integrations'], folded: true },
];

export const azureGroupSchema: Schema = block(
  'Azure Elastigroup',
  '',
  {
    ...naming,
    region: {
      ...suggesting(regionOptions(['azure'])),
      title: 'Region',
      'x-immutable': 'A group stays in its region.',
    },
    resourceGroupName: fixedText('Resource group'),
    capacity: capacity(),
    strategy: strategy({
      spotPercentage: share,
      availabilityVsCost: percent(
        'Stability over cost',
        '0 takes the cheapest markets, and 100 the steadiest.',
      ),
      shouldUtilizeCommitments: flag('Use commitments', '', COMMITMENTS),
      revertToSpot: returnToSpot(),
      optimizationWindows: windows,
      signals: entries('Signals to wait for', 'signal', {
        type: suggested('Signal', 'vmReady', 'vmReadyToShutdown'),
        timeout: seconds('Timeout', ''),
      }),
      capacityReservation,
    }),
    compute,
    health: health('/health', {
      healthCheckTypes: set(
        'Health checks',
        '',
        among({ vmState: 'VM state', applicationGateway: 'Application gateway' }),
      ),
    }),
    scaling: scaling({
      isEnabled: flag('Enabled'),
      action: inline('Action', {
        type: suggested('Action', 'adjustment', 'updateCapacity'),
        adjustment: amount('By'),
        minimum: amount('New minimum'),
        target: amount('New target'),
        maximum: amount('New maximum'),
      }),
    }),
    scheduling: scheduling(
      'type',
      {
        scale: 'Set the capacity',
        scaleUp: 'Add VMs',
        scaleDown: 'Remove VMs',
        deployment: 'Replace every VM',
      },
      {
        scaleMinCapacity: count('New minimum'),
        scaleTargetCapacity: count('New target'),
        scaleMaxCapacity: count('New maximum'),
        adjustment: integer('VMs', '', { minimum: 1 }),
        adjustmentPercentage: percent('Percentage', '', { minimum: 1 }),
        batchSizePercentage: percent('Batch size', '', { minimum: 1 }),
        gracePeriod: seconds('Grace period', '', { minimum: 1 }),
      },
    ),
    integrations: { ...asYaml('Integrations'), ...NEW_NODES },
  },
  { required: ['name', 'region', 'resourceGroupName', 'capacity', 'strategy', 'compute'], ui: { sections } },
);
