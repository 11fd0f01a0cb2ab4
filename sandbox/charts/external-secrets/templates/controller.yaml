apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Values.serviceAccount.name }}
  annotations: {{ toJson .Values.serviceAccount.annotations }}
---
apiVersion: v1
kind: Service
metadata: { name: external-secrets }
spec: { selector: { app.kubernetes.io/name: external-secrets }, ports: [{ port: 443 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: external-secrets }
spec:
  replicas: 2
  selector: { matchLabels: { app.kubernetes.io/name: external-secrets } }
  template:
    metadata: { labels: { app.kubernetes.io/name: external-secrets } }
    spec:
      serviceAccountName: {{ .Values.serviceAccount.name }}
      nodeSelector: {{ toJson .Values.global.nodeSelector }}
      tolerations: {{ toJson .Values.global.tolerations }}
      containers: [{ name: controller, image: example.com/external-secrets }]
