serviceAccount: {}
settings: {}
