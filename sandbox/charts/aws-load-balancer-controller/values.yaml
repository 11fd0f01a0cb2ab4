serviceAccount: {}
serviceMutatorWebhookConfig: {}
