package scenario

import (
	"slices"
	"time"
)

var _ = register(joinScenarios)

// joinScenarios have a good token, and stop between a running VM and a Ready Node.
func joinScenarios() []Scenario {
	return slices.Concat(silentScenarios(), certificateScenarios(), nodeScenarios())
}

func silentScenarios() []Scenario {
	return append(
		timed("workers-silent", func(w *World) Want {
			w.WorkersNeverJoined()
			return blocked("WorkerSilent").mentioning(w.Workers()[0].Name)
		}),
		tenant("kubeadm-workers-silent", stuck, func(w *World) Want {
			w.UseKubeadm().WorkersNeverJoined()
			return blocked("WorkerSilent")
		}).against("Running VMs without Nodes always mean a bad token."),
		tenant("other-providers-workers-silent", stuck, func(w *World) Want {
			w.UseOtherProviders().WorkersNeverJoined()
			return blocked("WorkerSilent")
		}),
		tenant("bootstrap-data-has-old-endpoint", stuck, func(w *World) Want {
			const host = "api.retired.svc"
			w.WorkersNeverJoined().EditJoinConfigs(func(c *JoinConfig) { c.Host = host })
			return blocked("WorkerSilent").mentioning(host)
		}),
		tenant("bootstrap-data-has-old-address", stuck, func(w *World) Want {
			const address = "10.97.0.17"
			w.WorkersNeverJoined().EditJoinConfigs(func(c *JoinConfig) { c.ServiceIP = address })
			return blocked("WorkerSilent").mentioning(address, w.Cluster.ControlPlane.ServiceIP)
		}),
		tenant("bootstrap-data-has-old-authority", stuck, func(w *World) Want {
			w.WorkersNeverJoined().EditJoinConfigs(func(c *JoinConfig) { c.CAPEM = authorityPEM("retired") })
			return blocked("WorkerSilent").mentioning(w.Cluster.Name + "-ca")
		}),
		tenant("bootstrap-rbac-missing", young, func(w *World) Want {
			w.WorkersNeverJoined().DeleteBinding(BootstrapBinding)
			return blocked("BootstrapRBACMissing").mentioning(BootstrapBinding)
		}),
		tenant("bindings-labelled-as-defaults", settled, func(w *World) Want {
			for _, binding := range []string{BootstrapBinding, AutoApproveBinding} {
				w.Patch(TenantServer, "ClusterRoleBinding", binding, SetField("rbac-defaults", "metadata", "labels", "kubernetes.io/bootstrapping"))
			}
			return healthy()
		}).against("A binding with the label of Kubernetes' own grants nothing to tokens."),
		tenant("bootstrap-rbac-missing-after-join", settled, func(w *World) Want {
			w.DeleteBinding(BootstrapBinding)
			return degraded("BootstrapRBACMissing").mentioning(BootstrapBinding)
		}),
	)
}

func certificateScenarios() []Scenario {
	return slices.Concat(
		timed("csr-not-approved", func(w *World) Want {
			w.WorkersStopAt(CSRPending, "")
			return blocked("CSRNotApproved").mentioning("approver is not running")
		}),
		timed("csr-not-issued", func(w *World) Want {
			w.WorkersStopAt(CSRApproved, "")
			return blocked("CSRNotIssued")
		}),
		[]Scenario{
			tenant("csr-approval-binding-missing", young, func(w *World) Want {
				w.WorkersStopAt(CSRPending, "").DeleteBinding(AutoApproveBinding)
				return blocked("CSRNotApproved").mentioning(AutoApproveBinding, w.Workers()[0].RequestName(), w.Workers()[1].RequestName())
			}),
			tenant("csr-approval-binding-missing-after-join", settled, func(w *World) Want {
				w.DeleteBinding(AutoApproveBinding)
				return degraded("CSRNotApproved").mentioning(AutoApproveBinding, "cannot grow")
			}).against("A cluster whose workers have all joined needs no approval."),
			tenant("csr-from-one-worker-of-two", stuck, func(w *World) Want {
				asking := w.WorkersNeverJoined().DeleteBinding(AutoApproveBinding).Workers()[1]
				asking.Stage = CSRPending
				return blocked("WorkerSilent", "CSRNotApproved").mentioning(w.Workers()[0].Name, asking.RequestName())
			}),
			tenant("serving-request-beside-silent-worker", stuck, func(w *World) Want {
				w.Workers()[0].ServingCSR = true
				w.Workers()[1].Stage = Booted
				return blocked("WorkerSilent").mentioning(w.Workers()[1].Name)
			}),
		},
	)
}

func nodeScenarios() []Scenario {
	return slices.Concat(
		timed("provider-id-differs", func(w *World) Want {
			w.WorkersStopAt(Registered, "").EditWorkers(func(k *Worker) { k.NodeProviderID = "metal://" + k.VMName })
			return blocked("ProviderIDMismatch").mentioning("metal://", "kubevirt://")
		}),
		timed("cni-image-missing", func(w *World) Want {
			w.WorkersStopAt(NodeUnready, "").Cluster.CNIFault = ImagePullFails()
			return blocked("NodeNotReady").mentioning("cilium", "ImagePullBackOff")
		}),
		[]Scenario{
			tenant("provider-id-never-set", stuck, func(w *World) Want {
				w.WorkersStopAt(Registered, "").EditWorkers(func(k *Worker) { k.VMName = w.Cluster.Name + "-vm-" + letters(k.Name, 5) })
				return blocked("ProviderIDMismatch").mentioning("uninitialized")
			}).against("With no Node of the Machine's name, the worker never registered."),
			tenant("one-node-stopped-reporting", settled, func(w *World) Want {
				lost := w.Workers()[1]
				lost.Stage, lost.LostAge = NodeUnready, time.Hour
				return degraded("NodeNotReady").mentioning(lost.VMName)
			}),
		},
	)
}
