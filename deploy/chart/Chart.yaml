apiVersion: v2
name: fleetform
description: One console for the definitions that decide which machines a cluster gets
type: application
version: 0.1.0
appVersion: 0.1.0
