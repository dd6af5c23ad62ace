package scenario

import (
	"slices"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var _ = register(func() []Scenario {
	return slices.Concat(platformWorkloadScenarios(), taintScenarios(), frozenScenarios(), ingressScenarios(), starvedScenarios())
})

const serviceDown = "ClusterServiceDown"

func platformWorkloadScenarios() []Scenario {
	dns := func(w *World) *Workload { return w.RunInTenant(w.Cluster.Addons[1], "kube-system", "dns") }
	return slices.Concat(
		timedLater("service-dns-crashes", func(w *World, age time.Duration) Want {
			dns(w).Break(age, ImagePullFails())
			return degraded(serviceDown).blaming("kube-system/dns", "ImagePullBackOff").advising("in-tenant")
		}),
		[]Scenario{
			tenant("service-konnectivity-crashes", settled, func(w *World) Want {
				w.RunInTenant(nil, "kube-system", "konnectivity-agent").Break(stuck, Crashes())
				return degraded(serviceDown).blaming("konnectivity-agent", crashLoop)
			}).against("The Nodes are Ready, so the cluster works."),
			tenant("service-own-application-crashes", settled, func(w *World) Want {
				dns(w)
				w.RunInTenant(nil, "kube-system", "konnectivity-agent")
				w.RunInTenant(nil, "shop", "coredns").Break(stuck, Crashes())
				return healthy()
			}).against("Any Pod that crashes in a tenant is the platform's fault."),
			tenant("service-waited-for-first-node", stuck, func(w *World) Want {
				w.RunInTenant(nil, "kube-system", "konnectivity-agent").Fault = Starting()
				w.Pool().Resize(0).Grow(young, Joined)
				return progressing()
			}).against("Its Pod has not been ready for hours, so it is stuck."),
			tenant("service-waits-for-missing-worker", settled, func(w *World) Want {
				dns(w).Break(stuck, NoRoom())
				w.Pool().Grow(stuck, Booted)
				return blocked("WorkerSilent")
			}),
		},
	)
}

func taintScenarios() []Scenario {
	const cilium = "node.cilium.io/agent-not-ready"
	return []Scenario{
		tenant("service-cni-keeps-taint", settled, func(w *World) Want {
			w.taint(w.Workers()[0], cilium)
			w.taint(w.Workers()[1], cilium)
			w.RunInTenant(w.Cluster.Addons[0], cniNamespace, "cilium-operator").Break(stuck, Crashes())
			held := NoRoom()
			held.Message = "0/2 nodes are available: 2 node(s) had untolerated taint(s)."
			w.RunInTenant(w.Cluster.Addons[0], cniNamespace, "hubble-relay").Break(stuck, held)
			return degraded(serviceDown).blaming(cilium, "cilium-operator").without("hubble-relay")
		}),
		tenant("service-cloud-keeps-taint", settled, func(w *World) Want {
			w.taint(w.Workers()[1], "node.cloudprovider.kubernetes.io/uninitialized")
			return degraded(serviceDown).blaming("uninitialized").about("Node")
		}),
		tenant("service-new-node-has-taint", settled, func(w *World) Want {
			w.taint(w.Pool().Grow(young, Joined), cilium)
			return progressing()
		}),
		tenant("service-node-tainted-on-purpose", settled, func(w *World) Want {
			w.taint(w.Workers()[0], "example.org/gpu")
			return healthy()
		}),
	}
}

func frozenScenarios() []Scenario {
	return []Scenario{
		tenant("service-frozen", settled, func(w *World) Want {
			w.lastHeard(stuck, stuck, stuck)
			return degraded(serviceDown).blaming("heartbeat").advising("NOSPACE")
		}).against("Everything reads Ready, so the cluster works."),
		tenant("service-one-lease-is-renewed", settled, func(w *World) Want {
			w.lastHeard(stuck, stuck, 0)
			return healthy()
		}),
		tenant("service-old-status-without-leases", settled, func(w *World) Want {
			w.lastHeard(stuck)
			return healthy()
		}).against("A Node's status is old, so its kubelet is silent."),
	}
}

func ingressScenarios() []Scenario {
	return slices.Concat(
		timedLater("service-ingress-controller-down", func(w *World, age time.Duration) Want {
			w.PublishAPI("edge", settled).Break(age, ImagePullFails())
			return degraded(serviceDown).blaming("edge-controller", "cannot reach its API")
		}),
		[]Scenario{
			tenant("service-ingress-controller-stopped", settled, func(w *World) Want {
				w.PublishAPI("edge", settled).Replicas = 0
				return degraded(serviceDown).blaming("scaled to 0")
			}),
			tenant("service-ingress-class-missing", settled, func(w *World) Want {
				w.PublishAPI("public", settled)
				return degraded(serviceDown).blaming("IngressClass public").advising("get ingressclasses")
			}),
			tenant("service-ingress-has-one-replica-and-no-pods-listed", settled, func(w *World) Want {
				controller := w.PublishAPI("edge", settled)
				controller.Replicas, controller.Spared = 2, 1
				controller.Break(stuck, Crashes())
				for _, pod := range controller.podNames(controller.Namespace) {
					w.Remove(ManagementServer, kindPod.name, pod)
				}
				return healthy()
			}),
			tenant("service-ingress-has-one-replica-left", settled, func(w *World) Want {
				controller := w.PublishAPI("edge", settled)
				controller.Replicas, controller.Spared = 2, 1
				controller.Break(stuck, Crashes())
				return healthy()
			}),
		},
	)
}

func starvedScenarios() []Scenario {
	const overQuota = `"x" is forbidden: exceeded quota: allowance, requested: 1, used: 4, limited: 4`
	return slices.Concat(
		timedLater("service-volume-over-quota", func(w *World, age time.Duration) Want {
			w.addTenantVolume(w.Cluster.Name, "Pending", age, w.failing("Bound", "ErrExceededQuota", overQuota, age))
			return degraded(serviceDown).blaming("allowance").advising("resourcequotas")
		}),
		timedLater("service-address-pool-empty", func(w *World, age time.Duration) Want {
			w.addLoadBalancer(ManagementServer, age, "", "no available IPs")
			return degraded(serviceDown).blaming("no available IPs")
		}),
		[]Scenario{
			tenant("service-load-balancer-over-quota", settled, func(w *World) Want {
				w.addLoadBalancer(TenantServer, stuck, "", "services "+overQuota)
				return degraded(serviceDown).blaming("allowance")
			}),
			tenant("service-volume-of-another-cluster", settled, func(w *World) Want {
				w.addTenantVolume("other", "Pending", stuck, w.failing("Bound", "ErrExceededQuota", overQuota, stuck))
				return healthy()
			}),
			tenant("service-volume-and-address-provided", settled, func(w *World) Want {
				w.addTenantVolume(w.Cluster.Name, "WaitForFirstConsumer", stuck)
				w.addLoadBalancer(ManagementServer, stuck, "192.0.2.9", "no available IPs")
				w.addLoadBalancer(TenantServer, stuck, "", "mixed protocols are not supported")
				return healthy()
			}),
		},
	)
}

var _ = register(func() []Scenario {
	return slices.Concat(tenantWebhookScenarios(), hostnameScenarios(), lifecycleHookScenarios(), managedPoolScenarios())
})

func tenantWebhookScenarios() []Scenario {
	return []Scenario{
		tenant("guard-refuses-nodes", stuck, func(w *World) Want {
			w.WorkersNeverJoined().guard("nodes", admissionv1.Fail)
			return blocked("WorkerSilent").blaming("gate.example.org").advising("failurePolicy").notAdvising("DNS")
		}),
		tenant("guard-fails-open", stuck, func(w *World) Want {
			w.WorkersNeverJoined().guard("nodes", admissionv1.Ignore)
			return blocked("WorkerSilent").without("gate").advising("DNS")
		}),
		tenant("guard-covers-only-pods", stuck, func(w *World) Want {
			w.WorkersNeverJoined().guard("pods", admissionv1.Fail)
			return blocked("WorkerSilent").without("gate")
		}),
		tenant("guard-refuses-cni-pods", stuck, func(w *World) Want {
			w.guard("pods", admissionv1.Fail)
			w.withoutCNIPods("")
			return blocked("NodeNotReady").blaming("gate.example.org")
		}),
		tenant("guard-denies-cni-pods", stuck, func(w *World) Want {
			w.withoutCNIPods(`Error creating: admission webhook "gate.example.org" denied the request: no privileged Pods`)
			return blocked("NodeNotReady").blaming("gate.example.org", "no privileged Pods")
		}),
		tenant("guard-is-down-beside-crashing-cni", stuck, func(w *World) Want {
			w.WorkersStopAt(NodeUnready, "").guard("pods", admissionv1.Fail)
			w.Cluster.CNIFault = Crashes()
			return blocked("NodeNotReady").blaming(crashLoop).without("gate")
		}),
	}
}

func hostnameScenarios() []Scenario {
	given := func(w *World, address corev1.LoadBalancerIngress) {
		w.ControlPlaneNeverUp(PodFault{Step: PodNotCreated}).Remove(ManagementServer, kindDeployment.name, w.Cluster.Name)
		w.Patch(ManagementServer, "Service", w.Cluster.Name, SetField(corev1.ServiceTypeLoadBalancer, "spec", "type"))
		w.Patch(ManagementServer, "Service", w.Cluster.Name, SetField([]corev1.LoadBalancerIngress{address}, "status", "loadBalancer", "ingress"))
	}
	return []Scenario{
		tenant("control-plane-given-hostname", stuck, func(w *World) Want {
			given(w, corev1.LoadBalancerIngress{Hostname: "lb.example.org"})
			return blocked("ControlPlaneNotReady").blaming("lb.example.org", "needs an IP address")
		}),
		tenant("control-plane-given-hostname-and-ip", stuck, func(w *World) Want {
			given(w, corev1.LoadBalancerIngress{Hostname: "lb.example.org", IP: "192.0.2.4"})
			return blocked("ControlPlaneNotReady").without("lb.example.org")
		}),
	}
}

func lifecycleHookScenarios() []Scenario {
	const topology = "TopologyReconciled"
	return slices.Concat(
		timedLater("other-hook-holds-new-pool", func(w *World, age time.Duration) Want {
			held := w.failing(topology, "LifecycleHookBlocking", `hook "BeforeClusterUpgrade" is blocking`, age)
			pools := []map[string]int{{"replicas": 2}, {"replicas": 3}}
			w.onMachines(3, 3).Patch(ManagementServer, "Cluster", w.Cluster.Name, putCondition(held))
			w.Patch(ManagementServer, "Cluster", w.Cluster.Name, SetField(pools, "spec", "topology", "workers", "machineDeployments"))
			return degraded("MachineCreationHeld").blaming("BeforeClusterUpgrade", "5 workers")
		}),
		[]Scenario{
			tenant("other-hook-holds-creation", stuck, func(w *World) Want {
				w.beforeControlPlane(w.failing(topology, "LifecycleHookBlocking", `hook "BeforeClusterCreate" is blocking`, stuck))
				return blocked("MachineCreationHeld").blaming("BeforeClusterCreate").without("control plane")
			}).against("It has no kubeconfig, so its control plane is down."),
			tenant("other-cluster-names-no-control-plane", stuck, func(w *World) Want {
				w.beforeControlPlane()
				return blocked("ControlPlaneNotReady").about("Cluster")
			}),
		},
	)
}

func managedPoolScenarios() []Scenario {
	return slices.Concat(
		timed("other-managed-instances-silent", func(w *World) Want {
			pool := w.manage()
			w.WorkersNeverJoined().DeleteBinding(BootstrapBinding)
			return blocked("WorkerSilent").blaming(pool.Name).without("token").notAdvising("kubeadm")
		}),
		[]Scenario{
			tenant("other-managed-pool-joined", settled, func(w *World) Want {
				w.manage()
				return healthy()
			}),
			tenant("other-managed-pool-failed", stuck, func(w *World) Want {
				pool := w.manage()
				w.WorkersNeverJoined().Patch(ManagementServer, "MachinePool", pool.Name, func(object *unstructured.Unstructured) {
					unstructured.RemoveNestedField(object.Object, "spec", "providerIDList")
					path := []string{"status", "failureMessage"}
					if w.ClusterAPIVersion == V1Beta2 {
						path = []string{"status", "deprecated", "v1beta1", "failureMessage"}
					}
					SetField("the node group could not be created", path...)(object)
				})
				return blocked("VMNotRunning").blaming("the node group could not be created")
			}).against("Its dataSecretName is empty, so its bootstrap data is missing."),
		},
	)
}
