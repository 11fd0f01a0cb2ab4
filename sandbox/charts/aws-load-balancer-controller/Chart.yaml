apiVersion: v2
name: aws-load-balancer-controller
description: A stand-in for the real chart of this name.
version: 3.5.0
