apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: nodepools.karpenter.sh
  annotations: {{ toJson .Values.additionalAnnotations }}
spec:
  group: karpenter.sh
  scope: Cluster
  names: { kind: NodePool, plural: nodepools }
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } } }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ec2nodeclasses.karpenter.k8s.aws
  annotations: {{ toJson .Values.additionalAnnotations }}
spec:
  group: karpenter.k8s.aws
  scope: Cluster
  names: { kind: EC2NodeClass, plural: ec2nodeclasses }
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } } }
