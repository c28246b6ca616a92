apiVersion: v1
kind: Namespace
metadata:
  name: fleetform
  labels:
    pod-security.kubernetes.io/enforce: restricted
