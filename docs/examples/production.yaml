# A shared cluster: data that outlives it, a trusted certificate, a pool for each kind of work, and monitoring.
config:
  # Put your own name and address here. The certificate authority and the alerts both use the address.
  hpcc-aks:admin_username: jdoe
  hpcc-aks:aks_admin_name: Jane Doe
  hpcc-aks:aks_admin_email: jane.doe@contoso.com
  hpcc-aks:aks_azure_region: eastus2
  hpcc-aks:extra_tags:
    cost-center: "4711"

  # Fixed addresses, so that the allow-lists do not follow whoever deployed last.
  hpcc-aks:detect_admin_ip: false
  hpcc-aks:aks_admin_ip_cidr_map:
    office: 203.0.113.0/24
  hpcc-aks:hpcc_user_ip_cidr_list:
    - 198.51.100.0/24
  hpcc-aks:cluster_admins:
    - Data Platform Admins
  hpcc-aks:cluster_viewers:
    - Data Engineers
  hpcc-aks:aks_dns_zone_name: hpcc.example.com
  hpcc-aks:aks_dns_zone_resource_group_name: dns
  hpcc-aks:enable_code_security: true

  hpcc-aks:external_storage_desired: true
  hpcc-aks:enable_premium_storage: true
  hpcc-aks:storage_data_accounts: 4
  # Set key_vault_id too, to keep the password outside the stack.
  hpcc-aks:backup: { replication: GRS }

  # A share that AzCopy can fill.
  hpcc-aks:landing_zones:
    inbox: { size_gb: 2000 }
  hpcc-aks:landing_zone_users:
    - Data Engineers
  hpcc-aks:landing_zone_ip_cidr_list:
    - 198.51.100.0/24

  hpcc-aks:hpcc_version: 10.6.12
  hpcc-aks:kubernetes_version: "1.36"
  hpcc-aks:cluster_sku_tier: Standard
  hpcc-aks:availability_zones: ["1", "2", "3"]
  hpcc-aks:system_node_pool_auto_scaling_min_nodes: 3
  hpcc-aks:aks_logging_monitoring_enabled: true

  hpcc-aks:roxie_clusters:
    # Two replicas, so that queries are answered during a node upgrade.
    roxie: { replicas: 2, cpus: 2, memory_gib: 8 }
  # That holds for Dali's node too. Callers must post JSON or SOAP.
  hpcc-aks:detach_query_service: true
  hpcc-aks:aks_4nodepools: true
  hpcc-aks:thor_num_workers: 8
  hpcc-aks:thor_max_jobs: 2
  hpcc-aks:thor_worker_cpus: 4
  hpcc-aks:node_pools:
    thor:
      role: thor
      vm_size: Standard_E16ds_v5
      # Workers talk to one another all the time, and are quicker in one zone.
      zones: ["1"]
