package scenario

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
)

var _ = register(podFaultScenarios)

// podFaultScenarios have several containers, Pods or Events to blame, of which the first or the newest is not the cause.
func podFaultScenarios() []Scenario {
	return slices.Concat(rivalContainerScenarios(), rivalEventScenarios(), heldVolumeScenarios(), leftoverScenarios(), quietWorkloadScenarios())
}

const livenessFails = "Liveness probe failed: HTTP probe failed with statuscode: 404"

func (w *World) inform(k kind, name, reason, message string, age time.Duration) {
	w.Events = append(w.Events, Event{k.apiVersion, k.name, name, corev1.EventTypeNormal, reason, message, age})
}

func (r *Release) firstPod() string { return r.Workload().podNames(r.targetNamespace())[0] }

func rivalContainerScenarios() []Scenario {
	beside := func(w *World, r *Release, first, second PodFault) {
		server := r.Create(stuck).failOnce(UnnamedTimeout()).Workload()
		server.Fault, server.Pod.Containers = Unready(), append(server.Pod.Containers, newContainer("tunnel", "tunnel:3"))
		w.Patch(ManagementServer, kindPod.name, r.firstPod(), SetField([]corev1.ContainerStatus{
			containerStatus(server.Pod.Containers[0], first, w.ago(stuck)), containerStatus(server.Pod.Containers[1], second, w.ago(stuck)),
		}, "status", "containerStatuses"))
	}
	return []Scenario{
		flux("second-container-cannot-pull", func(w *World, r *Release) Want {
			beside(w, r, Crashes(), ImagePullFails())
			return gaveUpWaiting().blaming("ImagePullBackOff").without(crashLoop)
		}).against("The first container that is not ready is at fault."),
		flux("second-container-runs-out-of-memory", func(w *World, r *Release) Want {
			beside(w, r, Unready(), RunsOutOfMemory())
			return gaveUpWaiting().blaming("OOMKilled").advising("-c tunnel")
		}),
		flux("second-container-is-only-unready", func(w *World, r *Release) Want {
			beside(w, r, Crashes(), Unready())
			return gaveUpWaiting().blaming(crashLoop).without("tunnel")
		}),
		flux("app-crashes-for-want-of-its-database", func(_ *World, r *Release) Want {
			r.Create(stuck).Workload().Fault = Crashes()
			r.AddStatefulSet("journal", SetPod{Age: stuck, Fault: NoRoom()})
			r.failOnce(r.Timeout("Deployment/"+r.Workload().Name, "StatefulSet/journal"))
			return blocked("WorkloadNotReady", "WorkloadNotReady", "RetriesExhausted").about("StatefulSet")
		}),
	}
}

func rivalEventScenarios() []Scenario {
	const failedAge = 20 * time.Minute
	// rolledBack returns the name of a Pod of the attempt.
	rolledBack := func(r *Release) string {
		r.Fail(failedAge, r.Timeout("Deployment/"+r.Workload().Name)).RollBack().GiveUp()
		return r.Workload().Name + "-7c9d5b6f48-q2v8n"
	}
	const restarting = "Back-off restarting failed container"
	return []Scenario{
		flux("liveness-probe-kills", func(w *World, r *Release) Want {
			r.Create(stuck).failOnce(UnnamedTimeout()).Workload().Fault = Crashes()
			w.warn(kindPod, r.firstPod(), "Unhealthy", livenessFails, 2*time.Minute)
			w.inform(kindPod, r.firstPod(), "Killing", "Container server failed liveness probe, will be restarted", 2*time.Minute)
			w.warn(kindPod, r.firstPod(), "Unhealthy", probeRefused, time.Minute)
			return gaveUpWaiting().blaming(livenessFails).without("Readiness")
		}),
		flux("rolled-back-liveness-probe-kills", func(w *World, r *Release) Want {
			pod := rolledBack(r)
			w.warn(kindPod, pod, "Unhealthy", livenessFails, failedAge+2*time.Minute)
			w.warn(kindPod, pod, "BackOff", restarting, failedAge+time.Minute)
			return gaveUpWaiting().blaming(livenessFails)
		}),
		flux("rolled-back-mount-came-right", func(w *World, r *Release) Want {
			pod := rolledBack(r)
			w.warn(kindPod, pod, "FailedMount", "MountVolume.SetUp failed: failed to sync secret cache", failedAge+4*time.Minute)
			w.warn(kindPod, pod, "Unhealthy", probeRefused, failedAge+time.Minute)
			return gaveUpWaiting().blaming("Readiness probe failed").without("secret cache")
		}).against("The gravest Warning is the cause, though the Pod got past it."),
		flux("rolled-back-pull-came-right", func(w *World, r *Release) Want {
			pod := rolledBack(r)
			w.warn(kindPod, pod, "Failed", `Failed to pull image "example.org/server:7.7": 502 Bad Gateway`, failedAge+4*time.Minute)
			w.inform(kindPod, pod, "Pulled", "Successfully pulled image", failedAge+3*time.Minute)
			w.warn(kindPod, pod, "BackOff", restarting, failedAge+time.Minute)
			return gaveUpWaiting().blaming(restarting).without("Bad Gateway")
		}),
		flux("rollout-stops-at-young-pod-that-cannot-mount", func(w *World, r *Release) Want {
			const startup = 4 * time.Minute
			set := r.AddStatefulSet("journal", SetPod{Age: settled, Outdated: true}, SetPod{Age: time.Minute, Fault: Starting()},
				SetPod{Age: time.Minute + startup, Startup: startup}, SetPod{Age: time.Minute + 2*startup, Startup: startup})
			r.Fail(time.Minute+2*startup-r.timeout(), UnnamedTimeout()).GiveUp()
			w.warn(kindPod, set.PodName(1), "FailedMount", "MountVolume.MountDevice failed: bad superblock", 10*time.Second)
			return gaveUpWaiting().blaming("bad superblock").without("Nothing is broken")
		}),
		flux("ready-once-its-image-came", func(w *World, r *Release) Want {
			r.Workload().Age, r.Workload().Startup = stuck+progressDeadline, 2*progressDeadline
			r.SetTimeout(time.Hour).Fail(stuck, r.Stalls("Deployment/"+r.Workload().Name)).GiveUp().latest().Age = r.Workload().Age
			w.warn(kindPod, r.firstPod(), "Failed", "Error: ImagePullBackOff", stuck)
			return blocked("RetriesExhausted").blaming(recoveredWords).without("progressDeadlineSeconds")
		}).against("A Pod that became ready late is slow to start."),
	}
}

func heldVolumeScenarios() []Scenario {
	waiting := func(w *World, r *Release) {
		w.offerClass("replicated", storagev1.VolumeBindingImmediate)
		r.ship(kind{"v1", "PersistentVolumeClaim"}, singleWriterClaim(r.shippedMeta("uploads"), "replicated", corev1.ClaimBound))
		server := r.Workload()
		server.mountClaim("uploads")
		server.Age, server.Fault = stuck, Starting()
		w.warn(kindPod, r.firstPod(), "FailedAttachVolume", `Multi-Attach error for volume "pvc-41c7" Volume is already used by pod(s) keeper`, stuck)
		r.Fail(stuck-r.timeout(), r.Timeout("Deployment/"+server.Name)).GiveUp()
	}
	return []Scenario{
		flux("volume-attached-elsewhere-and-mount-times-out", func(w *World, r *Release) Want {
			waiting(w, r)
			w.warn(kindPod, r.firstPod(), "FailedMount", "Unable to attach or mount volumes: unmounted volumes=[state]: timed out waiting for the condition", time.Minute)
			return gaveUpWaiting().blaming("Multi-Attach").advising("Recreate")
		}),
		flux("volume-attached-to-dead-node", func(w *World, r *Release) Want {
			waiting(w, r)
			w.addHostSince("rack-8", corev1.ConditionUnknown, 2*stuck)
			w.extend(ManagementServer, func(o *objects) {
				meta := o.metaIn(w.Namespace, "keeper", settled, nil)
				meta.DeletionTimestamp = new(o.ago(stuck))
				o.addPod(meta, Template{Pod: r.Workload().Pod}, "rack-8", settled)
			})
			return gaveUpWaiting().blaming("Multi-Attach", "rack-8").notAdvising("Recreate")
		}).against("A volume that is attached elsewhere is held by a rolling update."),
	}
}

func leftoverScenarios() []Scenario {
	outdated := func(r *Release, fault PodFault) *PodSet {
		r.Fail(stuck, UnnamedTimeout()).GiveUp()
		return r.AddStatefulSet("journal", SetPod{Age: 2 * stuck, Outdated: true, Fault: fault})
	}
	return []Scenario{
		flux("outdated-pod-and-same-image", func(_ *World, r *Release) Want {
			outdated(r, ImagePullFails()).Pod.Containers[0].Image = "example.org/main:0.9"
			return gaveUpWaiting().advising("Correct the image").notAdvising("delete pod")
		}).against("A newer revision has mended the fault."),
		flux("outdated-pod-and-same-secret", func(_ *World, r *Release) Want {
			outdated(r, SecretNotFound("licence")).LackSecret("licence")
			return gaveUpWaiting().blaming("licence").notAdvising("delete pod")
		}),
		flux("outdated-pod-and-secret-dropped", func(w *World, r *Release) Want {
			set := outdated(r, SecretNotFound("licence"))
			mended := slices.Clone(set.Pod.Containers)
			set.LackSecret("licence")
			w.Patch(ManagementServer, "StatefulSet", set.Name, SetField(mended, "spec", "template", "spec", "containers"))
			return gaveUpWaiting().advising("delete pod journal-0").notAdvising("Create Secret")
		}),
		flux("claim-keeps-class-of-first-attempt", func(w *World, r *Release) Want {
			unbound := PodFault{PodNotScheduled, "Unschedulable", "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims."}
			r.Create(stuck).AddStatefulSet("journal", SetPod{Age: stuck, Fault: unbound}).Claim = "pages"
			w.offerClass("replicated", storagev1.VolumeBindingImmediate)
			w.Add(ManagementServer, "v1", "PersistentVolumeClaim", singleWriterClaim(r.shippedMeta("pages-journal-0"), "nvme", corev1.ClaimPending))
			w.warn(kind{"v1", "PersistentVolumeClaim"}, "pages-journal-0", "ProvisioningFailed", `storageclass.storage.k8s.io "nvme" not found`, time.Minute)
			template := singleWriterClaim(r.shippedMeta("pages"), "replicated", corev1.ClaimPending)
			w.Patch(ManagementServer, "StatefulSet", "journal", SetField([]*corev1.PersistentVolumeClaim{template}, "spec", "volumeClaimTemplates"))
			r.failOnce(r.Timeout("StatefulSet/journal"))
			return gaveUpWaiting().blaming("nvme", "replicated").advising("delete persistentvolumeclaim pages-journal-0").notAdvising("Create the class")
		}),
	}
}

// quietWorkloadScenarios have no failing container to ask.
func quietWorkloadScenarios() []Scenario {
	return []Scenario{
		flux("job-failed-and-was-removed", func(_ *World, r *Release) Want {
			r.Create(stuck).AddJob("reindex")
			r.failOnce(r.Stalls("Job/reindex"))
			return gaveUpWaiting().blaming("reindex").without(recoveredWords)
		}).against("A Job that is gone has succeeded."),
		flux("job-outlasted-the-wait-then-failed", func(w *World, r *Release) Want {
			r.Create(stuck).AddJob("reindex")
			r.failOnce(r.Timeout("Job/reindex"))
			w.warn(kindJob, "reindex", "BackoffLimitExceeded", backoffMessage, 30*time.Minute)
			return gaveUpWaiting().blaming("BackoffLimitExceeded").without(recoveredWords)
		}),
		flux("job-outlasted-the-wait-then-completed", func(w *World, r *Release) Want {
			r.Create(stuck).AddJob("reindex")
			r.failOnce(r.Timeout("Job/reindex"))
			w.inform(kindJob, "reindex", "Completed", "Job completed", 30*time.Minute)
			return blocked("RetriesExhausted").blaming(recoveredWords)
		}),
		flux("job-failed-and-kept-no-pod", func(_ *World, r *Release) Want {
			job := r.Create(stuck).AddJob("reindex")
			job.Fail(stuck, "")
			job.Fault.Step = PodNotCreated
			r.failOnce(r.Stalls("Job/reindex"))
			return gaveUpWaiting().blaming("BackoffLimitExceeded").advising("delete job reindex")
		}),
		flux("deployment-is-paused", func(w *World, r *Release) Want {
			name := r.Workload().Name
			r.Fail(stuck, r.Timeout("Deployment/"+name)).GiveUp()
			w.Patch(ManagementServer, kindDeployment.name, name, SetField(true, "spec", "paused"))
			w.Patch(ManagementServer, kindDeployment.name, name, SetField(0, "status", "updatedReplicas"))
			return gaveUpWaiting().blaming("is paused").advising("resume it")
		}),
		flux("readiness-gate-is-closed", func(w *World, r *Release) Want {
			const gate = "balancer.example.org/registered"
			server := r.Create(stuck).failOnce(UnnamedTimeout()).Workload()
			server.Fault, server.Pod.ReadinessGates = Unready(), []corev1.PodReadinessGate{{ConditionType: gate}}
			w.addHostSince("rack-7", corev1.ConditionTrue, platformAge)
			server.Node = "rack-7"
			w.Patch(ManagementServer, kindPod.name, r.firstPod(),
				SetField([]corev1.ContainerStatus{containerStatus(server.Pod.Containers[0], PodFault{}, w.ago(stuck))}, "status", "containerStatuses"))
			return gaveUpWaiting().blaming(gate)
		}),
		flux("finalizer-holds-pod", func(w *World, r *Release) Want {
			w.addHostSince("rack-7", corev1.ConditionTrue, platformAge)
			pod := r.AddDaemonSet("sensor", SetPod{Age: settled, Outdated: true, Node: "rack-7", Fault: Unready()}).PodName(0)
			w.Patch(ManagementServer, kindPod.name, pod, SetField(w.ago(stuck), "metadata", "deletionTimestamp"))
			w.Patch(ManagementServer, kindPod.name, pod, SetField([]string{"example.org/drain"}, "metadata", "finalizers"))
			r.Fail(stuck-r.timeout(), r.Timeout("DaemonSet/sensor")).GiveUp()
			return gaveUpWaiting().blaming("example.org/drain")
		}),
	}
}
