{{- $_ := required "clusterName is required" .Values.clusterName }}
{{- $_ := required "region is required" .Values.region }}
{{- $_ := required "vpcId is required" .Values.vpcId }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Values.serviceAccount.name }}
  annotations: {{ toJson .Values.serviceAccount.annotations }}
---
apiVersion: v1
kind: Service
metadata: { name: aws-load-balancer-controller }
spec: { selector: { app.kubernetes.io/name: aws-load-balancer-controller }, ports: [{ port: 443 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: aws-load-balancer-controller }
spec:
  replicas: 2
  selector: { matchLabels: { app.kubernetes.io/name: aws-load-balancer-controller } }
  template:
    metadata: { labels: { app.kubernetes.io/name: aws-load-balancer-controller } }
    spec:
      serviceAccountName: {{ .Values.serviceAccount.name }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      containers: [{ name: controller, image: example.com/aws-load-balancer-controller }]
