package scenario

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
)

var _ = register(helmWaitScenarios)

// helmWaitScenarios are failures of Helm's wait whose cause lies beneath, or beside, a Deployment's Pod.
func helmWaitScenarios() []Scenario {
	return slices.Concat(waitStrategyScenarios(), waitOnVolumeScenarios(), waitOnPodScenarios(), waitOnRolloutScenarios(), undoneAttemptScenarios())
}

const recoveredWords = "has since recovered"

func gaveUpWaiting() Want { return blocked("WorkloadNotReady", "RetriesExhausted") }

func waitStrategyScenarios() []Scenario {
	// Each way of getting Helm 3's wait, which needs the address and passes over the Certificate.
	legacy := func(name string, choose func(*World, *Release)) Scenario {
		return flux("no-address-"+name, func(w *World, r *Release) Want {
			choose(w, r.Create(stuck))
			r.shipBalancer("shopfront", "")
			r.shipBalancer("backoffice", "backoffice.example.org")
			r.shipUnready(kind{"cert-manager.io/v1", "Certificate"}, "wildcard", "wildcard-pem", "DoesNotExist", "Issuing certificate as Secret does not exist")
			r.failOnce(LegacyTimeout())
			return gaveUpWaiting().blaming("shopfront", "LoadBalancer").without("backoffice", "wildcard", recoveredWords)
		}).against("Ready Pods mean that Helm's wait would now pass.")
	}
	return []Scenario{
		legacy("helm3", func(_ *World, r *Release) { r.Helm3 = true }),
		legacy("legacy-strategy", func(_ *World, r *Release) { r.UseLegacyWait() }),
		legacy("helm3-defaults-gate", func(w *World, _ *Release) { w.Controllers[0].addFlag("--feature-gates=UseHelm3Defaults=true") }),
		flux("no-address-is-fine-for-helm4", func(_ *World, r *Release) Want {
			r.shipBalancer("shopfront", "")
			return healthy()
		}),
		flux("no-address-is-innocent-under-helm4", func(_ *World, r *Release) Want {
			r.failOnWorkload(Crashes()).shipBalancer("shopfront", "")
			return gaveUpWaiting().blaming(crashLoop).without("shopfront")
		}),
		flux("address-came-after-giving-up", func(_ *World, r *Release) Want {
			r.Helm3 = true
			r.Create(stuck).failOnce(LegacyTimeout()).shipBalancer("shopfront", "shop.example.org")
			return blocked("RetriesExhausted").advising("--reset")
		}),
	}
}

func waitOnVolumeScenarios() []Scenario {
	claim := kind{"v1", "PersistentVolumeClaim"}
	return []Scenario{
		flux("claim-names-absent-class", func(w *World, r *Release) Want {
			unbound := PodFault{PodNotScheduled, "Unschedulable", "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims."}
			set := r.Create(stuck).AddStatefulSet("journal", SetPod{Age: stuck, Fault: unbound})
			set.Claim = "pages"
			w.offerClass("replicated", storagev1.VolumeBindingImmediate)
			w.Add(ManagementServer, claim.apiVersion, claim.name, singleWriterClaim(r.shippedMeta("pages-journal-0"), "nvme", corev1.ClaimPending))
			w.warn(claim, "pages-journal-0", "ProvisioningFailed", `storageclass.storage.k8s.io "nvme" not found`, time.Minute)
			r.failOnce(r.Timeout("StatefulSet/journal"))
			return gaveUpWaiting().blaming("pages-journal-0", "nvme")
		}),
		flux("claim-waits-for-a-consumer-that-never-comes", func(w *World, r *Release) Want {
			w.offerClass("local", storagev1.VolumeBindingWaitForFirstConsumer)
			r.ship(claim, singleWriterClaim(r.Create(stuck).shippedMeta("exports"), "local", corev1.ClaimPending))
			r.failOnce(r.Timeout("PersistentVolumeClaim/exports"))
			return gaveUpWaiting().blaming("exports", "WaitForFirstConsumer").advising("disableWait")
		}),
		flux("claim-waits-for-an-unschedulable-consumer", func(w *World, r *Release) Want {
			w.offerClass("local", storagev1.VolumeBindingWaitForFirstConsumer)
			r.ship(claim, singleWriterClaim(r.Create(stuck).shippedMeta("exports"), "local", corev1.ClaimPending))
			r.Workload().mountClaim("exports")
			r.Workload().Fault = NoRoom()
			r.failOnce(r.Timeout("PersistentVolumeClaim/exports", "Deployment/"+r.Workload().Name))
			return gaveUpWaiting().blaming("Insufficient memory").notAdvising("disableWait")
		}).against("A claim that binds on first use is what holds its Pod back."),
		flux("volume-attached-elsewhere", func(w *World, r *Release) Want {
			w.offerClass("replicated", storagev1.VolumeBindingImmediate)
			r.ship(claim, singleWriterClaim(r.shippedMeta("uploads"), "replicated", corev1.ClaimBound))
			server := r.Workload()
			server.mountClaim("uploads")
			server.Age, server.Fault = stuck, Starting()
			w.warn(kindPod, server.podNames(w.Namespace)[0], "FailedAttachVolume",
				`Multi-Attach error for volume "pvc-41c7" Volume is already used by pod(s) `+server.Name+"-6b8d-w2x4z", stuck)
			r.Fail(stuck-r.timeout(), r.Timeout("Deployment/"+server.Name)).GiveUp()
			return gaveUpWaiting().blaming("Multi-Attach", "uploads").advising("Recreate").notAdvising(" logs ")
		}),
	}
}

const probeRefused = "Readiness probe failed: dial tcp 10.244.3.9:9376: connect: connection refused"

func waitOnPodScenarios() []Scenario {
	return []Scenario{
		flux("daemon-pods-refused", func(w *World, r *Release) Want {
			r.Create(stuck).AddDaemonSet("sensor").Refused = 3
			w.warn(kind{"apps/v1", "DaemonSet"}, "sensor", "FailedCreate",
				`Error creating: pods "sensor-x7k2p" is forbidden: violates PodSecurity "restricted:latest": host namespaces (hostPID=true)`, young)
			r.failOnce(r.Timeout("DaemonSet/sensor"))
			return gaveUpWaiting().blaming("sensor", "PodSecurity").without(r.Workload().Name)
		}),
		flux("daemon-pod-on-dead-node", func(w *World, r *Release) Want {
			w.addHostSince("rack-7", corev1.ConditionTrue, platformAge)
			w.addHostSince("rack-8", corev1.ConditionUnknown, 2*stuck)
			set := r.AddDaemonSet("sensor",
				SetPod{Age: settled, Outdated: true, Node: "rack-7"},
				SetPod{Age: settled, Startup: settled - 2*stuck, Outdated: true, Node: "rack-8", Fault: Unready()})
			w.Patch(ManagementServer, kindPod.name, set.PodName(1), SetField(w.ago(stuck), "metadata", "deletionTimestamp"))
			r.Fail(stuck-r.timeout(), r.Timeout("DaemonSet/sensor")).GiveUp()
			return gaveUpWaiting().blaming("sensor", "rack-8").without("rack-7")
		}),
		flux("readiness-probe-fails", func(w *World, r *Release) Want {
			r.Create(stuck).failOnce(UnnamedTimeout()).Workload().Fault = Unready()
			w.warn(kindPod, r.Workload().podNames(w.Namespace)[0], "Unhealthy", probeRefused, time.Minute)
			return gaveUpWaiting().blaming("Readiness probe failed", "9376")
		}),
		flux("readiness-probe-fails-during-slow-start", func(w *World, r *Release) Want {
			set := r.SetTimeout(20*time.Minute).Create(young).Run(young).AddStatefulSet("journal", SetPod{Age: young, Fault: Unready()})
			w.warn(kindPod, set.PodName(0), "Unhealthy", probeRefused, time.Minute)
			return progressing()
		}),
		flux("custom-resource-fails-to-make-secret", func(_ *World, r *Release) Want {
			r.Helm3 = true
			r.Create(stuck).Workload().LackSecret("till-login")
			r.shipUnready(kind{"vault.example.org/v1", "SealedLogin"}, "till", "till-login", "Unsealable", "no key fits this ciphertext")
			r.failOnce(LegacyTimeout())
			return gaveUpWaiting().about("SealedLogin").blaming("no key fits").notAdvising("Create Secret")
		}),
		flux("test-pod-fails", func(w *World, r *Release) Want {
			r.Create(stuck).Succeed(stuck).FailTest(stuck, "smoke-check")
			return blocked("HookFailed").blaming("smoke-check", "code 1").advising("logs smoke-check").notAdvising("not there")
		}),
	}
}

func waitOnRolloutScenarios() []Scenario {
	// The StatefulSet's Pods are replaced from the last to the first, each in four minutes.
	rolling := func(r *Release, newest SetPod) {
		const startup = 4 * time.Minute
		r.AddStatefulSet("journal", SetPod{Age: settled, Outdated: true}, newest,
			SetPod{Age: newest.Age + startup, Startup: startup}, SetPod{Age: newest.Age + 2*startup, Startup: startup})
		r.Fail(newest.Age+2*startup-r.timeout(), UnnamedTimeout()).GiveUp()
	}
	return []Scenario{
		flux("rollout-outlasts-timeout", func(_ *World, r *Release) Want {
			rolling(r, SetPod{Age: 20 * time.Second, Fault: Unready()})
			return gaveUpWaiting().blaming("journal", "5m0s").advising("timeout")
		}),
		flux("rollout-stops-at-crashing-pod", func(_ *World, r *Release) Want {
			rolling(r, SetPod{Age: stuck, Fault: Crashes()})
			return gaveUpWaiting().blaming("journal-1", crashLoop).notAdvising(`"timeout"`)
		}).against("Pods that rolled well show that only time is lacking."),
		flux("statefulset-keeps-outdated-pod", func(_ *World, r *Release) Want {
			r.AddStatefulSet("journal", SetPod{Age: 2 * stuck, Outdated: true, Fault: ImagePullFails()})
			r.Fail(stuck, UnnamedTimeout()).GiveUp()
			return gaveUpWaiting().blaming("journal-0", "revision").advising("delete pod journal-0").notAdvising("Correct the image")
		}),
		flux("statefulset-pod-is-current-and-cannot-pull", func(_ *World, r *Release) Want {
			r.AddStatefulSet("journal", SetPod{Age: stuck + r.timeout(), Fault: ImagePullFails()})
			r.Fail(stuck, UnnamedTimeout()).GiveUp()
			return gaveUpWaiting().blaming("journal-0", "ImagePullBackOff").notAdvising("delete pod")
		}),
		flux("ready-after-progress-deadline", func(_ *World, r *Release) Want {
			r.Workload().Age, r.Workload().Startup = stuck+progressDeadline, 2*progressDeadline
			r.SetTimeout(time.Hour).Fail(stuck, r.Stalls("Deployment/"+r.Workload().Name)).GiveUp().latest().Age = r.Workload().Age
			return blocked("RetriesExhausted").blaming("progressDeadlineSeconds").advising("--reset")
		}),
		flux("fix-queued-behind-long-attempt", func(_ *World, r *Release) Want {
			r.SetTimeout(time.Hour).Create(young).Run(young).Edited().Workload().Fault = Crashes()
			return progressing().mentioning("generation 2")
		}),
	}
}

func undoneAttemptScenarios() []Scenario {
	const image = "example.org/server:7.7"
	// The Pod is gone, and its Event is left.
	failedPull := func(w *World, workload string, age time.Duration) {
		w.warn(kindPod, workload+"-7c9d5b6f48-q2v8n", "Failed", fmt.Sprintf("Failed to pull image %q: manifest unknown", image), age)
	}
	const failedAge = 20 * time.Minute
	rolledBack := func(r *Release) {
		r.Fail(failedAge, r.Timeout("Deployment/"+r.Workload().Name)).RollBack().GiveUp()
	}
	return []Scenario{
		flux("rolled-back-events-remain", func(w *World, r *Release) Want {
			rolledBack(r)
			failedPull(w, r.Workload().Name, failedAge+time.Minute)
			return gaveUpWaiting().blaming(image)
		}),
		flux("rolled-back-events-of-a-neighbour", func(w *World, r *Release) Want {
			rolledBack(r)
			failedPull(w, r.Workload().Name+"-mirror", failedAge+time.Minute)
			return gaveUpWaiting().without(image)
		}).against("A Pod whose name starts with a Deployment's is that Deployment's."),
		flux("rolled-back-events-from-before", func(w *World, r *Release) Want {
			rolledBack(r)
			failedPull(w, r.Workload().Name, failedAge+35*time.Minute)
			return gaveUpWaiting().without(image)
		}).against("Any Warning is about the attempt that failed."),
		flux("uninstalled-events-remain", func(w *World, r *Release) Want {
			r.Helm3 = true
			r.Create(failedAge+r.timeout()).Fail(failedAge, LegacyTimeout()).Uninstall().GiveUp()
			failedPull(w, r.Workload().Name, failedAge+time.Minute)
			return gaveUpWaiting().blaming(image)
		}),
	}
}
