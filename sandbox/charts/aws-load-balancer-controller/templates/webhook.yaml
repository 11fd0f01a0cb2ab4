apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: aws-load-balancer-controller }
webhooks:
  - name: mservice.elbv2.k8s.aws
    failurePolicy: Fail
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      service: { name: aws-load-balancer-controller, namespace: {{ .Release.Namespace }} }
    namespaceSelector:
      matchExpressions: {{ toJson .Values.serviceMutatorWebhookConfig.namespaceSelectors }}
    rules: [{ apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [services] }]
