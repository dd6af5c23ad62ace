package source

// appliedKinds are the other kinds that the role may get and list, by API group: those that Cozystack's apps apply,
// and those that their operators make in between them and their Pods. They are found by discovery.
var appliedKinds = map[string]string{
	"autoscaling":               "HorizontalPodAutoscaler",
	"autoscaling.k8s.io":        "VerticalPodAutoscaler",
	"batch":                     "CronJob",
	"gateway.networking.k8s.io": "Gateway HTTPRoute TLSRoute",
	"networking.k8s.io":         "NetworkPolicy",
	"policy":                    "PodDisruptionBudget",
	groupRBAC:                   "Role RoleBinding",

	"apps.foundationdb.org":          "FoundationDBCluster",
	"cert-manager.io":                "ClusterIssuer",
	"cilium.io":                      "CiliumNetworkPolicy CiliumClusterwideNetworkPolicy",
	"clickhouse-keeper.altinity.com": "ClickHouseKeeperInstallation",
	"clickhouse.altinity.com":        "ClickHouseInstallation",
	"core.strimzi.io":                "StrimziPodSet",
	"cozystack.io":                   "WorkloadMonitor",
	"databases.spotahome.com":        "RedisFailover",
	"etcd-operator.cozystack.io":     "EtcdCluster EtcdMember",
	"etcd.aenix.io":                  "EtcdCluster",
	"grafana.integreatly.org":        "Grafana GrafanaDashboard GrafanaDatasource",
	"k8s.mariadb.com":                "MariaDB Database User Grant",
	"kafka.strimzi.io":               "Kafka KafkaNodePool KafkaTopic",
	"objectstorage.k8s.io":           "BucketClaim BucketAccess",
	"opensearch.opster.io":           "OpenSearchCluster",
	"operator.victoriametrics.com":   "VMAgent VMAlert VMAlertmanager VMCluster VLCluster VMPodScrape VMServiceScrape VMRule",
	"piraeus.io":                     "LinstorCluster LinstorSatellite",
	"postgresql.cnpg.io":             "Cluster Pooler ScheduledBackup",
	"psmdb.percona.com":              "PerconaServerMongoDB",
	"rabbitmq.com":                   "RabbitmqCluster User Vhost Permission",
}
