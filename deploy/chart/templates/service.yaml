apiVersion: v1
kind: Service
metadata:
  {{- include "fleetform.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "fleetform.selector" . | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
