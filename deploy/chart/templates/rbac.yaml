{{- if ne .Values.cluster.access "none" -}}
{{- $verbs := ternary "[get, list, watch, create, patch, delete]" "[get, list, watch]" (eq .Values.cluster.access "write") -}}
{{- /* These two have no namespace, and releases in two namespaces may share a name. */ -}}
{{- $name := printf "%s:%s" .Release.Namespace (include "fleetform.name" .) -}}
# The rules of deploy/rbac.yaml, which gives their reasons. A test holds the two equal.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ quote $name }}
  labels:
    {{- include "fleetform.labels" . | nindent 4 }}
rules:
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [list]
  - apiGroups: ['']
    resources: [nodes]
    verbs: [list, watch]
  - apiGroups: ['']
    resources: [pods, persistentvolumeclaims, persistentvolumes]
    verbs: [list]
  - apiGroups: [apps]
    resources: [daemonsets, replicasets]
    verbs: [list]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list]
  - apiGroups: [karpenter.sh]
    resources: [nodeclaims]
    verbs: [list]
  - apiGroups: [argoproj.io]
    resources: [applications]
    verbs: [list]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [get]
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: [gitrepositories]
    verbs: [get]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [get]
  - apiGroups: [karpenter.sh]
    resources: [nodepools]
    verbs: {{ $verbs }}
  - apiGroups: [karpenter.k8s.aws]
    resources: [ec2nodeclasses]
    verbs: {{ $verbs }}
  - apiGroups: [karpenter.azure.com]
    resources: [aksnodeclasses]
    verbs: {{ $verbs }}
  - apiGroups: [cluster.x-k8s.io]
    resources: [machinedeployments]
    verbs: {{ $verbs }}
  - apiGroups: [cluster.x-k8s.io]
    resources: [machines]
    verbs: [list]
  - apiGroups: [castai.upbound.io]
    resources: [nodeconfigurations, nodetemplates]
    verbs: {{ $verbs }}
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    resources: [ionoscloudclusters, ionoscloudmachinetemplates]
    verbs: {{ $verbs }}
  {{- range .Values.cluster.kinds }}
  {{- $kind := splitn "." 2 . }}
  - apiGroups: [{{ quote $kind._1 }}]
    resources: [{{ quote $kind._0 }}]
    verbs: {{ $verbs }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ quote $name }}
  labels:
    {{- include "fleetform.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ quote $name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "fleetform.name" . }}
    namespace: {{ quote .Release.Namespace }}
{{- end }}
