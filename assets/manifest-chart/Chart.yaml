apiVersion: v2
name: manifest
description: Creates the Kubernetes objects that it is given, exactly as they are.
version: 1.0.0
