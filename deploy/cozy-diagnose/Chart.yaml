apiVersion: v2
name: cozy-diagnose
description: Alerts on stuck Cozystack tenant clusters and Flux releases, with their root cause
type: application
version: 0.1.0
