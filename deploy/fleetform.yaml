# The variables come from the Secret named fleetform.
connections:
  - { id: cluster, provider: kubernetes, inCluster: true }
auth:
  mode: oidc
  oidc:
    issuer: https://id.example.com
    clientId: fleetform
    clientSecret: ${OIDC_CLIENT_SECRET}
    grants:
      - { group: platform, role: editor }
      - { group: operations, role: viewer }
publicUrl: https://fleets.example.com
database: ${DATABASE_URL}
