runtime: nodejs
description: Guard rails for HPCC Systems on Azure Kubernetes Service
