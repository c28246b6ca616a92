apiVersion: apps/v1
kind: Deployment
metadata:
  name: fleetform
  namespace: fleetform
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: fleetform }
  template:
    metadata:
      labels: { app.kubernetes.io/name: fleetform }
    spec:
      serviceAccountName: fleetform
      # Five seconds for the load balancer to let go, then up to 25 for the requests under way.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      # The gateway replaces nodes, perhaps its own.
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: fleetform }
      containers:
        - name: gateway
          image: fleetform
          ports:
            - { name: http, containerPort: 4600 }
          envFrom:
            - secretRef: { name: fleetform }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            initialDelaySeconds: 30
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec: { command: [sleep, '5'] }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /etc/fleetform, readOnly: true }
            - { name: data, mountPath: /data }
      volumes:
        - name: config
          configMap: { name: fleetform }
        # History and sign-ins are in PostgreSQL.
        - name: data
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: fleetform
  namespace: fleetform
spec:
  selector: { app.kubernetes.io/name: fleetform }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: fleetform
  namespace: fleetform
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: fleetform }
