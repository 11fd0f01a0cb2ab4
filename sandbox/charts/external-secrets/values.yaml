serviceAccount: {}
crds: {}
global: {}
