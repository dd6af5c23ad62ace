package scenario

import (
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var _ = register(rareReleaseScenarios)

// rareReleaseScenarios are the less usual causes of the usual failures of a release.
func rareReleaseScenarios() []Scenario {
	return slices.Concat(operatorStatusScenarios(), podAccessScenarios(), stuckHookScenarios(), undoneObjectScenarios(), rareErrorScenarios())
}

func operatorStatusScenarios() []Scenario {
	const secret, complaint = "till-credentials", "the safe is locked"
	// Helm 3 waits only for the Pod, which lacks the Secret.
	lacking := func(name, objectKind, objectName string, status func(*World) map[string]any, want Want) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			r.Helm3 = true
			r.Create(stuck).failOnce(LegacyTimeout()).Workload().LackSecret(secret)
			r.ship(kind{"vault.example.org/v1", objectKind}, &custom[map[string]string, map[string]any]{r.shippedMeta(objectName), map[string]string{}, status(w)})
			return want
		})
	}
	says := func(conditionType string, status metav1.ConditionStatus, reason, message string) func(*World) map[string]any {
		return func(w *World) map[string]any {
			return map[string]any{"conditions": []metav1.Condition{w.condition(conditionType, status, reason, message, stuck)}}
		}
	}
	blames := func(objectKind string) Want {
		return gaveUpWaiting().about(objectKind).blaming(complaint).notAdvising("Create Secret")
	}
	innocent := gaveUpWaiting().about("Deployment").advising("Create Secret")
	return []Scenario{
		lacking("operator-has-only-a-phase", "SealedLogin", secret, func(*World) map[string]any {
			return map[string]any{"phase": "Failed", "message": complaint}
		}, blames("SealedLogin")),
		lacking("operator-has-its-own-condition", "SealedLogin", secret, says("LoginSynced", metav1.ConditionFalse, "Locked", complaint), blames("SealedLogin")),
		lacking("operator-is-degraded", "SealedLogin", secret, says("Degraded", metav1.ConditionTrue, "Locked", complaint), blames("SealedLogin")),
		lacking("operator-is-not-degraded", "SealedLogin", secret, says("Degraded", metav1.ConditionFalse, "NoError", "all is well"), innocent).
			against("A condition that is False is a fault."),
		lacking("certificate-has-no-controller", "Certificate", secret, func(*World) map[string]any { return nil },
			gaveUpWaiting().about("Certificate").notAdvising("Create Secret")),
		lacking("operator-derives-the-secrets-name", "Database", "till", says(conditionReady, metav1.ConditionFalse, "Locked", complaint), blames("Database")),
		lacking("operator-lacks-the-same-secret", "Database", "till", says(conditionReady, metav1.ConditionFalse, "NoLogin", `secrets "`+secret+`" not found`), innocent).
			against("A custom resource that fails beside a missing Secret should have made it."),
		flux("database-fails-and-its-client-crashes", func(_ *World, r *Release) Want {
			r.Create(stuck).Workload().Fault = Crashes()
			r.shipUnready(kind{"vault.example.org/v1", "Database"}, "ledger", "ledger-pem", "Locked", complaint)
			r.failOnce(r.Timeout("Deployment/"+r.Workload().Name, "Database/ledger"))
			return blocked("WorkloadNotReady", "WorkloadNotReady", "RetriesExhausted").about("Database").blaming(complaint, crashLoop)
		}),
	}
}

func podAccessScenarios() []Scenario {
	pulling := func(name, answer string, want Want) Scenario {
		return flux(name, func(_ *World, r *Release) Want {
			r.failOnWorkload(PodFault{PodWaiting, "ErrImagePull", answer})
			r.Workload().Pod.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "depot-pass"}}
			return want
		})
	}
	refused := func(name, why, advice string) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			w.Add(ManagementServer, "v1", "LimitRange", w.fromYAML(w.meta("bounds", settled, nil), 0, "spec: {limits: [{type: Container, max: {cpu: '1'}}]}"))
			r.Create(stuck).AddDaemonSet("sensor").Refused = 3
			w.warn(kind{"apps/v1", "DaemonSet"}, "sensor", "FailedCreate", `Error creating: pods "sensor-" is forbidden: `+why, young)
			r.failOnce(r.Timeout("DaemonSet/sensor"))
			return gaveUpWaiting().advising(advice)
		})
	}
	onUnreadyNode := func(name, why string, want Want) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			w.addHostSince("rack-8", corev1.ConditionFalse, 2*stuck)
			w.Patch(ManagementServer, "Node", "rack-8", putCondition(w.condition(conditionReady, metav1.ConditionFalse, "KubeletNotReady", why, 2*stuck)))
			set := r.Create(stuck).AddDaemonSet("sensor", SetPod{Age: stuck, Node: "rack-8", Fault: Starting()})
			w.Patch(ManagementServer, kindPod.name, set.PodName(0), SetField(map[string]any{"phase": "Pending"}, "status"))
			r.failOnce(r.Timeout("DaemonSet/sensor"))
			return want
		})
	}
	return []Scenario{
		pulling("pull-secret-is-missing", "failed to authorize: 401 Unauthorized", gaveUpWaiting().blaming("depot-pass")),
		pulling("pull-secret-is-not-needed", "manifest unknown", gaveUpWaiting().without("depot-pass")).against("A missing pull Secret is why any pull fails."),
		refused("pods-out-of-limit-range", "maximum cpu usage per Container is 1, but limit is 4", "limitranges"),
		refused("pods-name-absent-priority", "no PriorityClass with name urgent was found", "priorityclasses"),
		onUnreadyNode("node-has-no-runtime", "container runtime is down", gaveUpWaiting().blaming("rack-8", "runtime is down")),
		onUnreadyNode("node-has-no-network-yet", "container runtime network not ready", gaveUpWaiting().notAdvising("Bring the Node back")).
			against("A Node that waits for its network has failed the Pod that would bring it."),
		flux("port-is-taken-with-no-older-pod", func(_ *World, r *Release) Want {
			r.failOnWorkload(PodFault{PodNotScheduled, "Unschedulable", "0/1 nodes are available: 1 node(s) didn't have free ports for the requested pod ports."})
			return gaveUpWaiting().notAdvising("maxUnavailable")
		}).against("A host port that is taken is the old Pod's."),
	}
}

func stuckHookScenarios() []Scenario {
	timedOut := func(r *Release, fault PodFault) *Job {
		job := r.AddHook(PreHook, kindJob.name, "schema").Job
		job.Start(stuck+r.timeout(), fault)
		r.Fail(stuck, r.Timeout("Job/schema").InHook("pre-upgrade hooks failed", job.Name)).GiveUp()
		return job
	}
	failed := blocked("HookFailed", "RetriesExhausted")
	return []Scenario{
		flux("hook-runs-for-ever", func(_ *World, r *Release) Want {
			timedOut(r, PodFault{})
			return failed.blaming("still running").advising("logs schema-")
		}),
		flux("hook-needs-what-follows-it", func(w *World, r *Release) Want {
			r.ship(kindSecret, newSecret(r.shippedMeta("till-login"), corev1.SecretTypeOpaque, map[string]string{"password": w.Password()}))
			w.Remove(ManagementServer, kindSecret.name, "till-login")
			timedOut(r, PodFault{}).LackSecret("till-login")
			return failed.blaming("till-login", "only after").advising("hook-weight").notAdvising("Create Secret")
		}),
		flux("hook-needs-a-secret-from-elsewhere", func(_ *World, r *Release) Want {
			timedOut(r, PodFault{}).LackSecret("till-login")
			return failed.advising("Create Secret").notAdvising("hook-weight")
		}).against("What a pre hook lacks is the chart's."),
		flux("fix-queued-behind-a-hook", func(_ *World, r *Release) Want {
			job := r.SetTimeout(time.Hour).AddHook(PreHook, kindJob.name, "schema").Job
			job.Start(young, PodFault{})
			r.Create(young).Run(young).RunHook(young, job.Name).Edited()
			return progressing().mentioning("generation 2")
		}),
	}
}

func undoneObjectScenarios() []Scenario {
	const failedAge = 20 * time.Minute
	uninstalled := func(name string, about kind, reason, message string, want Want) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			r.Helm3 = true
			r.Create(failedAge+r.timeout()).Fail(failedAge, LegacyTimeout()).Uninstall().GiveUp()
			r.ship(about, &metav1.PartialObjectMetadata{ObjectMeta: r.shippedMeta(r.Name + "-front")})
			w.warn(about, r.Name+"-front", reason, message, failedAge+time.Minute)
			return want
		})
	}
	service := kind{"v1", "Service"}
	return []Scenario{
		uninstalled("uninstalled-claim-had-no-class", kind{"v1", "PersistentVolumeClaim"}, "ProvisioningFailed", `storageclass.storage.k8s.io "nvme" not found`,
			gaveUpWaiting().blaming("nvme")),
		uninstalled("uninstalled-service-had-no-address", service, "AllocationFailed", "no available IPs", gaveUpWaiting().blaming("no available IPs")),
		uninstalled("uninstalled-service-had-a-conflict", service, "FailedToUpdateEndpointSlices", "the object has been modified",
			blocked("ReleaseFailed").without("modified")).against("Any Warning of a Service holds up a wait."),
	}
}

func rareErrorScenarios() []Scenario {
	const query = "Could not determine release state: failed to retrieve last release from storage: query: failed to query with labels: "
	remote := func(name, answer string) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			w.deployRemotely(r)
			r.Create(stuck).Await(stuck, "StateError", query+answer)
			return blocked("ReleaseFailed").about("Secret").notAdvising("Bind it")
		})
	}
	refused := blocked("ApplyRejected", "RetriesExhausted")
	return []Scenario{
		remote("remote-cluster-gets-no-credentials", `secrets is forbidden: User "system:anonymous" cannot list resource "secrets" in API group ""`),
		remote("remote-address-is-no-api-server", "the server could not find the requested resource (get secrets)"),
		flux("value-of-the-wrong-type", func(_ *World, r *Release) Want {
			r.failOnce(Refused(`Service in version "v1" cannot be handled as a Service: json: cannot unmarshal string into Go struct field ServicePort.spec.ports.port of type int32`))
			return refused.blaming("cannot unmarshal")
		}),
		flux("crd-drops-a-stored-version", func(_ *World, r *Release) Want {
			r.failOnce(Refused(`CustomResourceDefinition.apiextensions.k8s.io "tills.example.org" is invalid: status.storedVersions[0]: Invalid value: "v1beta1": must appear in spec.versions`))
			return refused.blaming("tills.example.org").advising("storedVersions").notAdvising(changeTheValues)
		}),
		flux("crd-wants-another-type", func(_ *World, r *Release) Want {
			r.failOnce(Refused(`Till.example.org "front" is invalid: spec.drawers: Invalid value: "string": spec.drawers in body must be of type integer: "string"`))
			return refused.blaming("CRD", "spec.drawers")
		}),
		flux("service-changes-its-address", func(_ *World, r *Release) Want {
			r.Fail(stuck, Refused(`Service "front" is invalid: spec.clusterIPs[0]: Invalid value: ["None"]: may not change once set`)).GiveUp()
			return blocked("ImmutableField", "RetriesExhausted").advising("new addresses")
		}),
		flux("source-controller-is-out-of-reach", func(w *World, r *Release) Want {
			w.addSourceController()
			r.Await(stuck, helmv2.ArtifactFailedReason, `Could not load chart: GET http://source-controller.flux-system.svc/store.tgz giving up after 10 attempt(s): `+
				`Get "http://source-controller.flux-system.svc/store.tgz": dial tcp 10.96.4.2:80: i/o timeout`)
			return blocked("SourceNotReady").advising("NetworkPolicy")
		}),
		flux("uninstall-is-refused", func(_ *World, r *Release) Want {
			r.DeletedAge = stuck
			r.conclude(metav1.ConditionFalse, helmv2.UninstallFailedReason, "Helm uninstall failed for release "+r.describe(1)+": the ledger may not be deleted", stuck)
			return blocked("DeletionBlocked").blaming("the ledger may not be deleted").advising("Mend what that names")
		}),
		flux("install-skips-its-crds", func(_ *World, r *Release) Want {
			r.Spec.Install.CRDs = helmv2.Skip
			r.Create(stuck).FailEarly(stuck, noMapping("release", "Turnstile", "gates.example.org/v1"))
			return blocked("ApplyRejected").blaming("spec.install.crds")
		}),
		flux("ready-left-reconciling", func(_ *World, r *Release) Want {
			meta.RemoveStatusCondition(&r.Status.Conditions, "Reconciling")
			r.set(conditionReady, metav1.ConditionUnknown, "Progressing", "reconciliation in progress", stuck)
			return blocked("ReleaseStatusStale").advising("--force")
		}),
	}
}
