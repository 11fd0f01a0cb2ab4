apiVersion: v2
name: karpenter
description: A stand-in for the real chart of this name.
version: 1.14.1
