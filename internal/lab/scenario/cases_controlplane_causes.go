package scenario

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var (
	_ = register(planeCauseScenarios)
	_ = register(clusterAPIScenarios)
)

const (
	stepCreated   = "TenantControlPlaneCreated"
	kamajiRefuses = `cannot create or update TenantControlPlane: admission webhook "vtenantcontrolplane.kb.io" denied the request: `
	kamajiIsDown  = `cannot create or update TenantControlPlane: failed calling webhook "vtenantcontrolplane.kb.io": connection refused`
)

// planeCauseScenarios have the cause beneath, or beside, what the control plane's status says.
func planeCauseScenarios() []Scenario {
	return slices.Concat(
		timedLater("control-plane-step-fails", func(w *World, age time.Duration) Want {
			w.ProviderStepFails(stepCreated, kamajiIsDown, age)
			return degraded("ControlPlaneDegraded").blaming("connection refused")
		}),
		timed("other-infrastructure-not-ready", func(w *World) Want {
			w.UseOtherProviders().ControlPlaneNeverUp(NoRoom()).InfrastructureNeverReady("QuotaExceeded", "no floating IP is left")
			w.extend(ManagementServer, func(o *objects) {
				o.add(kindForeignControlPlane, &custom[none, none]{ObjectMeta: o.meta(w.Cluster.Name, w.Cluster.Age, nil)})
			})
			return blocked("InfrastructureNotReady").about("OpenStackCluster").blaming("no floating IP is left")
		}),
		[]Scenario{
			tenant("infrastructure-waits-for-control-plane", stuck, func(w *World) Want {
				w.ControlPlaneNeverUp(NoRoom()).InfrastructureNeverReady("", "KubevirtCluster status.ready is false")
				return blocked("ControlPlaneNotReady").without("KubevirtCluster")
			}).against("The Cluster says that its infrastructure is not ready, so that comes first."),
			tenant("control-plane-downgrade-refused", settled, func(w *World) Want {
				w.Cluster.ControlPlane.Version = "v1.34.2"
				w.ProviderStepFails(stepCreated, kamajiRefuses+"unable to downgrade a TenantControlPlane", young)
				return blocked("ControlPlaneUpdateRejected").blaming("unable to downgrade").advising("v1.34.2")
			}).against("The control plane is ready, so it is as it was asked to be."),
			tenant("control-plane-creation-refused", stuck, func(w *World) Want {
				w.ControlPlaneNeverUp(PodFault{Step: PodNotCreated}).ProviderStepFails(stepCreated, kamajiRefuses+"shared DataStore does not exist", stuck)
				w.Remove(ManagementServer, kindDeployment.name, w.Cluster.Name)
				return blocked("ControlPlaneNotReady").blaming("DataStore does not exist")
			}),
			tenant("control-plane-over-quota", settled, func(w *World) Want {
				w.ControlPlaneDown(stuck, PodFault{PodNotCreated, "FailedCreate", `pods "api" is forbidden: exceeded quota: compute`})
				return blocked("ControlPlaneNotReady").blaming("exceeded quota")
			}),
			tenant("control-plane-without-address", stuck, func(w *World) Want {
				w.ControlPlaneNeverUp(PodFault{Step: PodNotCreated}).Remove(ManagementServer, kindDeployment.name, w.Cluster.Name)
				w.Patch(ManagementServer, "Service", w.Cluster.Name, SetField(corev1.ServiceTypeLoadBalancer, "spec", "type"))
				w.warn(kind{"v1", "Service"}, w.Cluster.Name, "AllocationFailed", "the address pool is used up", time.Hour)
				return blocked("ControlPlaneNotReady").blaming("LoadBalancer", "the address pool is used up")
			}),
			tenant("control-plane-flaps", settled, func(w *World) Want {
				w.ControlPlaneDown(young, Crashes()).ControlPlaneRestarts(90)
				return blocked("ControlPlaneNotReady").blaming("OOMKilled", "90 times")
			}).against("Its conditions changed minutes ago, so the trouble is young."),
			tenant("control-plane-killed-once", settled, func(w *World) Want {
				w.ControlPlaneDown(young, Crashes()).ControlPlaneRestarts(1)
				return progressing()
			}),
			tenant("etcd-without-majority", settled, func(w *World) Want {
				w.ControlPlaneDown(stuck, Crashes()).AddEtcd(NoRoom(), 1)
				return blocked("ControlPlaneNotReady").blaming("Pod etcd-", "Insufficient memory")
			}).against("The API server crashes, so the fault is its own."),
			tenant("etcd-lacks-one-member", settled, func(w *World) Want {
				w.ControlPlaneDown(stuck, Crashes()).AddEtcd(NoRoom(), 2)
				return blocked("ControlPlaneNotReady").blaming(crashLoop).without("etcd")
			}),
			tenant("other-control-plane-machine-fails", stuck, func(w *World) Want {
				machine := w.UseOtherProviders().ControlPlaneNeverUp(NoRoom()).AddControlPlaneMachine("no valid host was found")
				return blocked("ControlPlaneNotReady").blaming(machine, "no valid host was found")
			}),
			tenant("admin-certificate-expired", settled, func(w *World) Want {
				w.HideTenant().ProbeFails(young).CertificateEnds(w.adminKubeconfigName(), young)
				return blocked("AdminCertificateExpired").blaming(w.adminKubeconfigName())
			}),
			tenant("admin-certificate-nearly-expired", settled, func(w *World) Want {
				w.HideTenant().CertificateEnds(w.adminKubeconfigName(), -day)
				return unknown()
			}),
		},
	)
}

func clusterAPIScenarios() []Scenario {
	const core = "capi-controller-manager"
	return slices.Concat(
		timedLater("cluster-api-disconnected", func(w *World, age time.Duration) Want {
			w.ProbeFails(age)
			return degraded("ClusterAPIDisconnected").blaming("probe last succeeded")
		}),
		timedLater("cluster-api-down-with-whole-pool", func(w *World, age time.Duration) Want {
			w.AddProviderController(core, "cluster-api").Break(age, ImagePullFails())
			return degraded("MachineCreationHeld").blaming(core)
		}),
		[]Scenario{
			tenant("cluster-api-certificate-expired", settled, func(w *World) Want {
				w.ProbeFails(stuck).CertificateEnds(w.Cluster.Name+"-kubeconfig", stuck)
				return degraded("ClusterAPIDisconnected").blaming(w.Cluster.Name+"-kubeconfig", "expired")
			}),
			tenant("cluster-api-down-and-pool-short", settled, func(w *World) Want {
				w.AddProviderController(core, "cluster-api").Break(stuck, ImagePullFails())
				w.Pool().JustAskedFor(1)
				return blocked("MachineCreationHeld").blaming(core, "ImagePullBackOff")
			}).against("The pool was resized a moment ago, so it only needs time."),
			tenant("unused-provider-down", settled, func(w *World) Want {
				w.AddProviderController(core, "cluster-api")
				w.AddProviderController("capa-controller-manager", "infrastructure-aws").Break(stuck, Crashes())
				return healthy()
			}),
			tenant("cluster-held-by-its-infrastructure", settled, func(w *World) Want {
				const finalizer = "example.org/release-addresses"
				deleting := func(object *unstructured.Unstructured) {
					object.SetDeletionTimestamp(new(w.ago(stuck)))
					object.SetFinalizers([]string{finalizer})
				}
				w.Pool().Resize(0)
				w.Patch(ManagementServer, "Cluster", w.Cluster.Name, deleting).Patch(ManagementServer, "KubevirtCluster", w.Cluster.Name, deleting)
				w.Patch(ManagementServer, "Cluster", w.Cluster.Name, putCondition(w.condition("Deleting", metav1.ConditionTrue, "WaitingForInfrastructureDeletion", "", stuck)))
				return blocked("DeletionBlocked").blaming("KubevirtCluster", finalizer)
			}),
		},
	)
}
