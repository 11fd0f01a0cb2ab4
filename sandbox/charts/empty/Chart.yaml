apiVersion: v2
name: empty
description: A chart that creates nothing.
version: 1.0.0
