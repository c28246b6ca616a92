{{- define "fleetform.name" -}}
{{- ternary .Release.Name (printf "%s-fleetform" .Release.Name) (contains "fleetform" .Release.Name) -}}
{{- end -}}

{{- define "fleetform.selector" -}}
app.kubernetes.io/name: fleetform
app.kubernetes.io/instance: {{ quote .Release.Name }}
{{- end -}}

{{- define "fleetform.labels" -}}
{{ include "fleetform.selector" . }}
app.kubernetes.io/version: {{ quote .Chart.AppVersion }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{- define "fleetform.metadata" -}}
name: {{ include "fleetform.name" . }}
namespace: {{ quote .Release.Namespace }}
labels:
  {{- include "fleetform.labels" . | nindent 2 }}
{{- end -}}

{{/* The gateway's configuration file: `config`, after the connection to its own cluster. */}}
{{- define "fleetform.config" -}}
{{- $config := deepCopy .Values.config -}}
{{- with .Values.cluster -}}
  {{- if ne .access "none" -}}
    {{- $own := dict "id" .id "provider" "kubernetes" "inCluster" true "readOnly" (eq .access "read") -}}
    {{- with .labels }}{{ $_ := set $own "labels" . }}{{ end -}}
    {{- with .kinds }}{{ $_ := set $own "kinds" . }}{{ end -}}
    {{- $_ := set $config "connections" (prepend ($config.connections | default list) $own) -}}
  {{- end -}}
{{- end -}}
{{- toYaml $config -}}
{{- end -}}
