apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - rbac.yaml
  - gateway.yaml
# A change to the configuration renames the ConfigMap, which restarts the pods.
configMapGenerator:
  - name: fleetform
    namespace: fleetform
    files: [fleetform.yaml]
images:
  - name: fleetform
    newName: registry.example.com/fleetform
    newTag: 0.1.0
