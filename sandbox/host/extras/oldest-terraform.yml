# The oldest Terraform that the library supports.
name: cdktf-eks-oldest-terraform
channels:
  - conda-forge
  - nodefaults
dependencies:
  - terraform=1.5.7
