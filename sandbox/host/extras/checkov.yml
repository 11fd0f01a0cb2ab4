# The scanner of docs/security.md.
name: cdktf-eks-checkov
channels:
  - conda-forge
  - nodefaults
dependencies:
  - checkov=3.2.489
  - python=3.12
