# The newest AWS provider on conda-forge.
name: cdktf-eks-newest-provider
channels:
  - conda-forge
  - nodefaults
dependencies:
  - terraform-provider-aws=6.46.0
