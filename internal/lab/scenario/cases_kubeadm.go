package scenario

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var _ = register(func() []Scenario { return slices.Concat(kubeadmScenarios(), groupScenarios(), nodePodScenarios()) })

// TalosGroup is the group that a Talos control plane gives its token.
const TalosGroup = "system:bootstrappers:nodes"

// BindGroup has the tenant's bindings for bootstrap tokens name another group than kubeadm's.
func (w *World) BindGroup(group string) *World {
	subjects := []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.GroupKind, Name: group}}
	for _, binding := range []string{BootstrapBinding, AutoApproveBinding, "kubeadm:get-nodes"} {
		if !slices.Contains(w.Cluster.MissingBindings, binding) {
			w.Patch(TenantServer, "ClusterRoleBinding", binding, SetField(subjects, "subjects"))
		}
	}
	return w
}

func groupScenarios() []Scenario {
	const groups, ownGroup = "auth-extra-groups", "system:bootstrappers:fleet"
	return []Scenario{
		tenant("group-of-talos-agreed", settled, func(w *World) Want {
			w.BindGroup(TalosGroup).SetTokenKey(groups, TalosGroup)
			return healthy()
		}).against("A token must be in kubeadm's group."),
		tenant("group-of-talos-workers-silent", stuck, func(w *World) Want {
			w.BindGroup(TalosGroup).SetTokenKey(groups, TalosGroup).WorkersNeverJoined()
			return blocked("WorkerSilent")
		}),
		tenant("group-of-talos-unbound", settled, func(w *World) Want {
			w.DeleteBinding(BootstrapBinding).BindGroup(TalosGroup).SetTokenKey(groups, TalosGroup)
			return degraded("BootstrapRBACMissing").advising("system-bootstrap-node-bootstrapper", "--group="+TalosGroup)
		}),
		tenant("group-of-talos-not-in-secret", stuck, func(w *World) Want {
			w.BindGroup(TalosGroup).WorkersNeverJoined()
			return blocked("BootstrapTokenInvalid").replaceable().blaming("lacks " + TalosGroup)
		}),
		tenant("group-of-its-own-agreed", settled, func(w *World) Want {
			w.BindGroup(ownGroup).SetTokenKey(groups, "system:bootstrappers:other,"+ownGroup)
			return healthy()
		}),
		tenant("group-of-every-token-bound", settled, func(w *World) Want {
			delete(w.BindGroup("system:bootstrappers").TokenSecret().Data, groups)
			return healthy()
		}).against("A token needs a group of its own."),
	}
}

func kubeadmScenarios() []Scenario {
	unsign := func(w *World) {
		w.Patch(TenantServer, kindConfigMap.name, clusterInfo, SetField(map[string]string{"kubeconfig": "kind: Config"}, "data"))
	}
	return slices.Concat(
		timed("kubeadm-token-not-signed", func(w *World) Want {
			unsign(w.UseKubeadm().WorkersNeverJoined())
			return blocked("KubeadmTokenUnsigned").blaming("jws-kubeconfig-" + w.Workers()[0].Config.Token.ID).advising("bootstrapsigner")
		}),
		[]Scenario{
			tenant("kubeadm-token-may-not-sign", stuck, func(w *World) Want {
				w.UseKubeadm().Pool().Resize(1)
				unsign(w.WorkersNeverJoined())
				w.Patch(TenantServer, kindSecret.name, w.Workers()[0].Config.Token.SecretName(), func(secret *unstructured.Unstructured) {
					unstructured.RemoveNestedField(secret.Object, "data", "usage-bootstrap-signing")
				})
				return blocked("KubeadmTokenUnsigned").blaming("usage-bootstrap-signing").notAdvising("bootstrapsigner")
			}),
			tenant("kubeadm-renews-another-token", stuck, func(w *World) Want {
				k, renewed := w.UseKubeadm().oneMore(stuck, Booted), w.NewToken("renewed")
				k.TokenLost = true
				w.AcceptToken(renewed, time.Minute)
				w.Patch(ManagementServer, string(Kubeadm), k.Name, SetField(renewed.String(), "spec", "joinConfiguration", "discovery", "bootstrapToken", "token"))
				return blocked("KubeadmTokenLost").blaming(k.Config.Token.ID, renewed.ID).notAdvising("clocks")
			}).against("The guest holds the token that its KubeadmConfig shows."),
			tenant("kubeadm-with-wait-on", settled, func(w *World) Want {
				w.UseKubeadm().Release.SetWait(true)
				return healthy("WaitPrecedesToken").blaming("could").advising("disableWait", "v1.30", "md0")
			}),
			tenant("other-providers-with-wait-on", settled, func(w *World) Want {
				w.UseOtherProviders().Release.SetWait(true)
				return healthy()
			}).against("Any kubeadm cluster is about to get Cozystack's Talos chart."),
		},
	)
}

const cloudControllerPod = "openstack-cloud-controller-manager-x7k2p"

func (w *World) addCloudController(fault PodFault) {
	w.extend(TenantServer, func(o *objects) {
		template := newTemplate("manager", "cloud-controller:1.0", corev1.RestartPolicyAlways)
		template.Fault = fault
		o.addPod(o.metaIn("kube-system", cloudControllerPod, w.Cluster.Age, nil), template, w.Workers()[0].VMName, w.Cluster.Age)
	})
}

func nodePodScenarios() []Scenario {
	unmatched := func(w *World) *World { return w.UseOtherProviders().WorkersStopAt(Registered, "") }
	return slices.Concat(
		timed("cloud-controller-not-installed", func(w *World) Want {
			unmatched(w)
			return blocked("ProviderIDMismatch").blaming("CloudControllerMissing").advising("Install").notAdvising("Check that name")
		}),
		timed("cloud-controller-not-scheduled", func(w *World) Want {
			unmatched(w).addCloudController(PodFault{PodNotScheduled, "Unschedulable", "2 node(s) had untolerated taint {node.cluster.x-k8s.io/uninitialized: }"})
			return blocked("ProviderIDMismatch").blaming(cloudControllerPod, "untolerated taint").advising("tolerate").notAdvising("Install")
		}),
		timedLater("node-runtime-fails", func(w *World, age time.Duration) Want {
			k := w.oneMore(age, NodeUnready)
			w.Patch(TenantServer, kindNode.name, k.VMName, SetField([]corev1.NodeCondition{{
				Type: corev1.NodeReady, Status: corev1.ConditionFalse, Reason: "KubeletNotReady", Message: "container runtime is down", LastTransitionTime: w.ago(k.joinAge()),
			}}, "status", "conditions"))
			return blocked("NodeNotReady").blaming("runtime is down").without(k.CNIPodName())
		}),
		[]Scenario{
			tenant("cloud-controller-runs-in-vain", stuck, func(w *World) Want {
				unmatched(w).addCloudController(PodFault{})
				return blocked("ProviderIDMismatch").advising("logs " + cloudControllerPod).notAdvising("Install")
			}),
			tenant("node-without-cni-pod", settled, func(w *World) Want {
				k := w.oneMore(stuck, NodeUnready)
				w.Remove(TenantServer, kindPod.name, k.CNIPodName())
				return blocked("NodeNotReady").blaming("No Pod of a common network plugin").advising("DaemonSet")
			}),
		},
	)
}
