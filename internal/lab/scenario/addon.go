package scenario

import (
	"fmt"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	fluxmeta "github.com/fluxcd/pkg/apis/meta"
)

const cniNamespace = "cozy-cilium"

type addon struct {
	name     string
	needsCNI bool
}

var standardAddons = []addon{
	{"cilium", false}, {"coredns", true}, {"csi", true}, {"metrics-server", true},
	{"prometheus-operator-crds", false}, {"vsnap-crd", false},
}

func (w *World) addAddons() {
	c := w.Cluster
	for i := range w.Addons {
		next := addon{fmt.Sprintf("extra-%02d", i), true}
		if i < len(standardAddons) {
			next = standardAddons[i]
		}
		r := w.newRelease(w.Namespace, c.Name+"-"+next.name, next.name, c.Age).SetTimeout(10 * time.Minute)
		r.Parent, r.Source = w.Release, platformSource(next.name)
		r.Labels = map[string]string{"cozystack.io/target-cluster-name": c.Name, shardLabel: defaultShard}
		r.Spec.ReleaseName, r.Spec.TargetNamespace, r.Spec.StorageNamespace = next.name, "cozy-"+next.name, "cozy-"+next.name
		r.Spec.KubeConfig = kubeconfigSecret(w.adminKubeconfigName(), inClusterKey)
		r.Spec.Install.CreateNamespace = true
		r.Spec.Install.Remediation, r.Spec.Upgrade.Remediation = &helmv2.InstallRemediation{Retries: -1}, &helmv2.UpgradeRemediation{Retries: -1}
		if next.needsCNI {
			r.Spec.DependsOn = []helmv2.DependencyReference{{Namespace: w.Namespace, Name: c.Addons[0].Name}}
		}
		c.Addons = append(c.Addons, r.Succeed(after(c.Age, 2*time.Minute)))
	}
}

func kubeconfigSecret(name, key string) *fluxmeta.KubeConfigReference {
	return &fluxmeta.KubeConfigReference{SecretRef: &fluxmeta.SecretKeyReference{Name: name, Key: key}}
}

// AddonsWaitForNodes leaves the CNI retrying its install, and the add-ons that need it waiting.
func (w *World) AddonsWaitForNodes() *World {
	c := w.Cluster
	for i, r := range c.Addons {
		switch {
		case i == 0:
			retryInstall(r.Create(c.Age), r.Timeout("Deployment/cilium-operator"))
		case len(r.Spec.DependsOn) > 0:
			r.Create(c.Age).AwaitRelease(c.Addons[0])
		}
	}
	return w
}

// retryInstall replays unlimited remediation, which uninstalls between attempts.
func retryInstall(r *Release, failure Failure) {
	attempts, elapsed := int64(r.Age/r.timeout()), r.Age%r.timeout()
	if attempts > 0 {
		r.Fail(elapsed, failure)
		r.Revisions, r.Status.Failures, r.Status.InstallFailures = nil, attempts, attempts
	}
	r.Run(elapsed)
}

// addonsWaitForKubeconfig is their state until the control plane has published one.
func (w *World) addonsWaitForKubeconfig() {
	w.AddonsWaitForNodes()
	for _, r := range w.Cluster.Addons {
		if len(r.Spec.DependsOn) == 0 {
			r.Create(r.Age).awaitKubeconfig()
		}
	}
}

func (r *Release) awaitKubeconfig() {
	name := r.Spec.KubeConfig.SecretRef.Name
	r.Await(r.Age, "RESTClientError", fmt.Sprintf("could not get KubeConfig secret '%s/%s': secrets %q not found", r.Namespace, name, name))
}
