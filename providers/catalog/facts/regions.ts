import { CLOUDS, type Cloud } from '#core/machines/catalog.ts';

export interface Region {
  cloud: Cloud;
  id: string;
  city: string;
  /** ISO 3166 code. */
  country: string;
  area: string;
}

/** By cloud and area: `id city country`, separated by commas. No id is used by two clouds. */
const PLACES: Record<Cloud, Record<string, string>> = {
  hetzner: {
    Europe: 'fsn1 Falkenstein DE, nbg1 Nuremberg DE, hel1 Helsinki FI',
    Americas: 'ash Ashburn US, hil Hillsboro US',
    'Asia Pacific': 'sin Singapore SG',
  },
  aws: {
    Europe: `eu-central-1 Frankfurt DE, eu-central-2 Zurich CH, eu-north-1 Stockholm SE, eu-west-1 Dublin IE,
      eu-west-2 London GB, eu-west-3 Paris FR`,
    Americas: `us-east-1 Northern Virginia US, us-east-2 Ohio US, us-west-1 Northern California US,
      us-west-2 Oregon US, ca-central-1 Montréal CA, sa-east-1 São Paulo BR`,
    'Asia Pacific': `ap-northeast-1 Tokyo JP, ap-northeast-2 Seoul KR, ap-northeast-3 Osaka JP,
      ap-south-1 Mumbai IN, ap-southeast-1 Singapore SG, ap-southeast-2 Sydney AU`,
  },
  gcp: {
    Europe: `europe-west1 St. Ghislain BE, europe-west2 London GB, europe-west3 Frankfurt DE,
      europe-west4 Eemshaven NL, europe-west6 Zurich CH, europe-west8 Milan IT, europe-west9 Paris FR,
      europe-west10 Berlin DE, europe-west12 Turin IT, europe-central2 Warsaw PL, europe-north1 Hamina FI,
      europe-southwest1 Madrid ES`,
    Americas: `us-central1 Council Bluffs US, us-east1 Moncks Corner US, us-east4 Ashburn US,
      us-east5 Columbus US, us-south1 Dallas US, us-west1 The Dalles US, us-west2 Los Angeles US,
      us-west3 Salt Lake City US, us-west4 Las Vegas US, northamerica-northeast1 Montréal CA,
      northamerica-northeast2 Toronto CA, southamerica-east1 São Paulo BR, southamerica-west1 Santiago CL`,
    'Asia Pacific': `asia-east1 Changhua County TW, asia-east2 Hong Kong HK, asia-northeast1 Tokyo JP,
      asia-northeast2 Osaka JP, asia-northeast3 Seoul KR, asia-south1 Mumbai IN, asia-south2 Delhi IN,
      asia-southeast1 Singapore SG, asia-southeast2 Jakarta ID, australia-southeast1 Sydney AU,
      australia-southeast2 Melbourne AU`,
    'Middle East and Africa': `me-central1 Doha QA, me-central2 Dammam SA, me-west1 Tel Aviv IL,
      africa-south1 Johannesburg ZA`,
  },
  azure: {
    Europe: `westeurope Netherlands NL, northeurope Ireland IE, germanywestcentral Frankfurt DE,
      francecentral Paris FR, uksouth London GB, swedencentral Gävle SE, switzerlandnorth Zurich CH,
      polandcentral Warsaw PL, italynorth Milan IT, spaincentral Madrid ES, norwayeast Oslo NO`,
    Americas: `eastus Virginia US, eastus2 Virginia US, centralus Iowa US, southcentralus Texas US,
      westus California US, westus2 Washington US, westus3 Phoenix US, canadacentral Toronto CA,
      brazilsouth São Paulo BR`,
    'Asia Pacific': `japaneast Tokyo JP, koreacentral Seoul KR, eastasia Hong Kong HK,
      southeastasia Singapore SG, centralindia Pune IN, australiaeast New South Wales AU`,
    'Middle East and Africa': 'uaenorth Dubai AE, southafricanorth Johannesburg ZA',
  },
};

export const REGIONS: Region[] = CLOUDS.flatMap((cloud) =>
  Object.entries(PLACES[cloud]).flatMap(([area, places]) =>
    places.split(/,\s+/).map((place) => {
      const [id = '', ...words] = place.split(' ');
      return { cloud, id, city: words.slice(0, -1).join(' '), country: words.at(-1) ?? '', area };
    }),
  ),
);

export const regionsOf = (cloud: Cloud): string[] =>
  REGIONS.filter((region) => region.cloud === cloud).map(({ id }) => id);
