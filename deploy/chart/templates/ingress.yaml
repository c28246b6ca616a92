{{- if .Values.ingress.enabled -}}
{{- $url := urlParse (.Values.config.publicUrl | default "") -}}
{{- $host := lower $url.hostname -}}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "fleetform.metadata" . | nindent 2 }}
  {{- with .Values.ingress.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - hosts: [{{ quote $host }}]
      secretName: {{ quote . }}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: {{ trimSuffix "/" $url.path | default "/" | quote }}
            pathType: Prefix
            backend:
              service:
                name: {{ include "fleetform.name" . }}
                port: { name: http }
{{- end }}
