apiVersion: v2
name: external-secrets
description: A stand-in for the real chart of this name.
version: 2.9.0
