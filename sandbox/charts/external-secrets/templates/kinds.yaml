apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clustersecretstores.external-secrets.io
  annotations: {{ toJson .Values.crds.annotations }}
spec:
  group: external-secrets.io
  scope: Cluster
  names: { kind: ClusterSecretStore, plural: clustersecretstores }
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } } }
