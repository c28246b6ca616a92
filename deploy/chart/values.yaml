image:
  # No image is published: build the Dockerfile, and push it to your own registry.
  repository: registry.example.com/fleetform
  # By default, the chart's appVersion. A digest comes before a tag.
  tag: ''
  digest: ''
  pullPolicy: IfNotPresent
imagePullSecrets: []

# More than one needs config.database.
replicas: 1

# The gateway's configuration file: see docs/configuration.md. It goes into a ConfigMap, so write each secret as ${NAME}.
config:
  connections: []
  auth:
    mode: token
    secret: ${FLEETFORM_SECRET}
  # publicUrl: https://fleets.example.com
  # database: ${DATABASE_URL}

# A Secret of yours, whose keys fill each ${NAME}. Empty, for none.
existingSecret: fleetform
# Further variables, as a container's `env`: a proxy's address, or a key of another Secret.
env: []

# The cluster that the gateway runs in. The chart adds its connection, and the rights that it needs.
cluster:
  # write, read or none.
  access: write
  id: cluster
  labels: {}
  # Kinds beyond the well-known ones, as <plural>.<group>.
  kinds: []

serviceAccount:
  annotations: {}

# The volume for SQLite. With config.database there is none.
persistence:
  size: 5Gi
  # By default, the cluster's default class.
  storageClass: ''
  existingClaim: ''

# Its host and path are those of config.publicUrl.
ingress:
  enabled: false
  className: ''
  annotations: {}
  tlsSecret: ''

serviceMonitor:
  enabled: false
  # A Secret that holds an unscoped viewer's token: see docs/metrics.md.
  tokenSecret: { name: fleetform-metrics, key: token }
  interval: 30s
  labels: {}

resources:
  requests: { cpu: 100m, memory: 256Mi }
  limits: { memory: 1Gi }

# Set a key to null where the platform chooses it, as OpenShift does.
podSecurityContext:
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000

# For kubeconfigs and certificate authorities.
extraVolumes: []
extraVolumeMounts: []

podAnnotations: {}
podLabels: {}
priorityClassName: ''
nodeSelector: {}
tolerations: []
affinity: {}
