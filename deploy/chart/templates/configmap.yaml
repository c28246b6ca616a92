{{- include "fleetform.check" . -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "fleetform.metadata" . | nindent 2 }}
data:
  fleetform.yaml: |
    {{- include "fleetform.config" . | nindent 4 }}
