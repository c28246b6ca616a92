apiVersion: v1
kind: ServiceAccount
metadata:
  name: fleetform
  namespace: fleetform
---
# No Secrets and no CRDs: schemas come from the cluster's OpenAPI document.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fleetform
rules:
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [list]
  - apiGroups: ['']
    resources: [nodes]
    verbs: [list, watch]
  # For a console that only reads, keep get, list and watch. Add a rule for each further kind that you configure.
  - apiGroups: [karpenter.sh]
    resources: [nodepools]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [karpenter.k8s.aws]
    resources: [ec2nodeclasses]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [karpenter.azure.com]
    resources: [aksnodeclasses]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [cluster.x-k8s.io]
    resources: [machinedeployments]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [cluster.x-k8s.io]
    resources: [machines]
    verbs: [list]
  - apiGroups: [castai.upbound.io]
    resources: [nodeconfigurations, nodetemplates]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    resources: [ionoscloudclusters, ionoscloudmachinetemplates]
    verbs: [get, list, watch, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fleetform
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fleetform
subjects:
  - kind: ServiceAccount
    name: fleetform
    namespace: fleetform
