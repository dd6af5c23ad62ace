package scenario

import (
	"fmt"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	corev1 "k8s.io/api/core/v1"
)

const (
	kubernetesVersion = "v1.33.5"
	defaultShard      = "shard0"
)

// Cluster is a tenant cluster. Its objects are named after the parent release.
type Cluster struct {
	Name string
	Age  time.Duration
	// NoDatastore makes the chart render a notice in place of the cluster.
	NoDatastore bool
	// Foreign swaps Kamaji and KubeVirt for providers whose own kinds are not served.
	Foreign bool
	// Paused sets spec.paused, and PauseAnnotation the annotation with the same effect.
	Paused, PauseAnnotation bool
	ControlPlane            ControlPlane
	Pools                   []*Pool
	Addons                  []*Release

	// Token is the release's own, and TrustdToken its look-alike. Both are empty before Talos.
	Token, TrustdToken Token
	// TokenJob creates the token in the tenant.
	TokenJob *Job

	// Unread hides the tenant's objects, as when its API cannot be reached.
	Unread bool
	// TokenSecrets are the tenant's bootstrap tokens, except those of kubeadm workers.
	TokenSecrets []*corev1.Secret
	// MissingBindings names the kubeadm ClusterRoleBindings that the tenant has lost.
	MissingBindings []string
	// CNIFault stops the CNI's Pod on every Node that is not Ready.
	CNIFault PodFault

	secret string
}

// Healthy returns a Cozystack tenant cluster with two Talos workers, which has run for days. Its
// chart creates the token in a hook, and Helm's wait is off.
func Healthy(o Options) *World { return Installed(o, settled) }

// Installed is Healthy at another age.
func Installed(o Options, age time.Duration) *World {
	w := &World{Options: o.withDefaults()}
	name := "kubernetes-" + w.App
	if w.CAPEM == nil {
		w.CAPEM = authorityPEM(w.seed("ca"))
	}
	w.AddController("cozy-fluxcd", "flux", "!"+shardLabel)
	w.AddShard(defaultShard)

	w.Release = w.addApplication("Kubernetes", "kubernetes", w.App, age)
	w.Release.setValues(`"nodeGroups":{"md0":{"minReplicas":2,"maxReplicas":6}},"version":"v1.33"`)
	for _, component := range []string{"cluster-autoscaler", "kccm", "kcsi-controller"} {
		workload := newWorkload(name+"-"+component, component, age)
		workload.Labels["app"] = workload.Name
		w.Release.Workloads = append(w.Release.Workloads, workload)
	}

	w.Cluster = &Cluster{
		Name: name, Age: age, Token: w.NewToken("bootstrap"), TrustdToken: w.NewToken("trustd"), secret: w.secret("cluster", 32),
		ControlPlane: ControlPlane{ServiceIP: address("10.96", w.seed("service")), Version: kubernetesVersion},
	}
	w.Cluster.TokenJob = w.addTokenHook()
	w.Release.AddHook(PostHook, kindJob.name, name+"-oidc-bootstrap").Job.mountSecret("tenant", w.adminKubeconfigName())
	w.Release.Succeed(age)

	w.AcceptToken(w.Cluster.Token, after(age, 30*time.Second))
	w.addAddons()
	w.AddPool("md0", 2)
	return w
}

// addApplication adds a release as Cozystack's API writes one for an app.
func (w *World) addApplication(appKind, chart, app string, age time.Duration) *Release {
	r := w.newRelease(w.Namespace, chart+"-"+app, chart, age).retryOnFailure().SetWait(false).SetTimeout(15 * time.Minute)
	r.Version = "1.6.2"
	r.Source = platformSource(chart)
	r.Labels = map[string]string{
		"apps.cozystack.io/application.group": "apps.cozystack.io",
		"apps.cozystack.io/application.kind":  appKind,
		"apps.cozystack.io/application.name":  app,
		shardLabel:                            defaultShard,
	}
	r.Spec.MaxHistory = new(maxHistory)
	r.Spec.ValuesFrom = []helmv2.ValuesReference{{Kind: kindSecret.name, Name: platformValues}}
	return r
}

const platformValues = "cozystack-values"

func platformSource(chart string) Source {
	return Source{Kind: ExternalArtifact, Namespace: "cozy-system", Name: "cozystack-application-" + chart}
}

func (w *World) addTokenHook() *Job {
	job := w.Release.AddHook(PostHook, kindJob.name, w.Cluster.Name+"-bootstrap-token-tenant").Job
	job.ReadSecret("TOKEN_ID", w.talosSecretsName(), "bootstrapTokenId")
	job.ReadSecret("TOKEN_SECRET", w.talosSecretsName(), "bootstrapTokenSecret")
	job.mountSecret("tenant", w.adminKubeconfigName())
	return job
}

func (w *World) talosSecretsName() string    { return w.Cluster.Name + "-talos-secrets" }
func (w *World) adminKubeconfigName() string { return w.Cluster.planeName() + "-admin-kubeconfig" }
func (w *World) serviceHost() string         { return w.Cluster.planeName() + "." + w.Namespace + ".svc" }
func (w *World) ingressHost() string {
	return fmt.Sprintf("%s.%s.example.org", w.Cluster.Name, w.Namespace)
}

func (c *Cluster) reachable() bool {
	return !c.Unread && !c.NoDatastore && c.ControlPlane.up() && !c.ControlPlane.NoKubeconfig
}

func (c *Cluster) labels() map[string]string {
	return map[string]string{"cluster.x-k8s.io/cluster-name": c.Name}
}

func (o *objects) addCluster(c *Cluster) {
	values := map[string]string{"values.yaml": "_namespace:\n  host: " + o.Namespace + ".example.org\n"}
	o.add(kindSecret, newSecret(o.meta(platformValues, platformAge, nil), corev1.SecretTypeOpaque, values))
	if c.Token != (Token{}) {
		o.addFor(o.Release, kindSecret, newSecret(o.meta(o.talosSecretsName(), c.Age, nil), corev1.SecretTypeOpaque, map[string]string{
			"bootstrapToken": c.Token.String(), "bootstrapTokenId": c.Token.ID, "bootstrapTokenSecret": c.Token.Secret,
			"token": c.TrustdToken.String(), "clusterId": o.random("cluster-id", 32), "clusterSecret": c.secret,
		}))
	}
	if c.NoDatastore {
		o.addFor(o.Release, kindConfigMap, &corev1.ConfigMap{
			ObjectMeta: o.meta(c.Name+"-awaiting-etcd", c.Age, nil),
			Data:       map[string]string{"status": "awaiting-etcd", "message": "This tenant has no DataStore yet."},
		})
		return
	}
	o.addClusterObject(c)
	o.addControlPlane(c)
	for _, pool := range c.Pools {
		o.addPool(pool)
	}
}
