{{- if .Values.serviceMonitor.enabled -}}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "fleetform.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (include "fleetform.labels" . | fromYaml) (.Values.serviceMonitor.labels | default dict) | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "fleetform.selector" . | nindent 6 }}
  endpoints:
    - port: http
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      authorization:
        credentials:
          {{- toYaml .Values.serviceMonitor.tokenSecret | nindent 10 }}
{{- end }}
