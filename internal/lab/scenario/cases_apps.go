package scenario

import (
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

var (
	_ = register(customResourceScenarios)
	_ = register(appScenarios)
	_ = register(childScenarios)
	_ = register(heldScenarios)
	_ = register(sharedCauseScenarios)
)

var (
	kindMailbox  = kind{"post.example.org/v1", "Mailbox"}
	kindPostgres = kind{"postgresql.cnpg.io/v1", "Cluster"}
	kindOwnVM    = kind{"kubevirt.io/v1", "VirtualMachine"}
	kindOwnDisk  = kind{"cdi.kubevirt.io/v1beta1", "DataVolume"}
)

// fromYAML returns an object with the given spec and status, in which SINCE stands for the time age ago.
func (w *World) fromYAML(meta metav1.ObjectMeta, age time.Duration, body string) *unstructured.Unstructured {
	object := encode(kind{}, &custom[none, none]{ObjectMeta: meta})
	body = strings.ReplaceAll(body, "SINCE", `"`+w.ago(age).UTC().Format(time.RFC3339)+`"`)
	var fields map[string]any
	check(yaml.Unmarshal([]byte("{"+body+"}"), &fields))
	for name, value := range fields {
		object.Object[name] = value
	}
	return object
}

// shipYAML adds a custom resource to the manifest.
func (r *Release) shipYAML(k kind, name string, age time.Duration, body string) {
	r.ship(k, r.world.fromYAML(r.shippedMeta(name), age, body))
}

func conditionYAML(conditionType, status, reason, message string) string {
	const format = "conditions: [{type: %s, status: %q, reason: %s, message: %q, lastTransitionTime: SINCE}]"
	return fmt.Sprintf(format, conditionType, status, reason, message)
}

func ownedBy(k kind, name string) func(*unstructured.Unstructured) {
	return func(object *unstructured.Unstructured) {
		object.SetOwnerReferences([]metav1.OwnerReference{{
			APIVersion: k.apiVersion, Kind: k.name, Name: name, UID: "0f0e0d0c-0b0a-4908-8706-050403020100", Controller: new(true),
		}})
	}
}

// addOwnedWorkload adds a Deployment that an operator has made for a custom resource.
func (r *Release) addOwnedWorkload(owner kind, name string) *Workload {
	made := r.world.addOperator(r.targetNamespace(), name+"-sorter", nil)
	r.world.Patch(ManagementServer, kindDeployment.name, made.Name, ownedBy(owner, name))
	return made
}

// customResourceScenarios have a kind that the plugin has never heard of, beneath a Ready release.
func customResourceScenarios() []Scenario {
	mailbox := func(name string, age time.Duration, body string, want Want) Scenario {
		return flux("custom-resource-"+name, func(_ *World, r *Release) Want {
			r.shipYAML(kindMailbox, "inbox", age, body)
			return want
		})
	}
	const full = "the spool has no room left"
	down := degraded("WorkloadDegraded").about("Mailbox").blaming(full)
	notReady := "status: {" + conditionYAML("Ready", "False", "SpoolFull", full) + "}"
	return []Scenario{
		mailbox("says-not-ready", stuck, notReady, down),
		mailbox("says-not-ready-young", young, notReady, progressing()),
		mailbox("has-true-fault-condition", stuck, "status: {"+conditionYAML("NotReady", "True", "SpoolFull", full)+"}", down),
		mailbox("has-failed-phase", stuck, "status: {spoolPhase: Failed, message: "+full+"}", down),
		mailbox("has-error-field", stuck, "status: {delivery: {error: "+full+"}}", down),
		mailbox("has-feature-off", stuck, "status: {"+conditionYAML("Forwarding", "False", "Disabled", "not asked for")+"}", healthy()).
			against("Any False condition is a fault."),
		mailbox("failed-in-the-past", stuck, "status: {phase: Running, history: [{phase: Failed}]}", healthy()),
		mailbox("paused-on-purpose", stuck, "spec: {paused: true}, "+notReady, healthy()).
			against("What is not Ready is broken."),
		flux("custom-resource-owns-broken-workload", func(_ *World, r *Release) Want {
			r.shipYAML(kindMailbox, "inbox", stuck, "spec: {size: 1}")
			r.addOwnedWorkload(kindMailbox, "inbox").Break(stuck, RunsOutOfMemory())
			return degraded("WorkloadDegraded").blaming("OOMKilled", "inbox-sorter")
		}).against("A kind without a status cannot be at fault."),
		flux("custom-resource-beside-anothers-broken-workload", func(_ *World, r *Release) Want {
			r.shipYAML(kindMailbox, "inbox", stuck, "spec: {size: 1}")
			r.addOwnedWorkload(kindMailbox, "outbox").Break(stuck, RunsOutOfMemory())
			return healthy()
		}),
		flux("custom-resource-timed-out-and-reports-fault", func(_ *World, r *Release) Want {
			r.Create(stuck).shipYAML(kindMailbox, "inbox", stuck, "status: {phase: Failed, message: "+full+"}")
			r.failOnce(r.Timeout("Mailbox/inbox"))
			return blocked("WorkloadNotReady", "RetriesExhausted").blaming(full).without("recovered")
		}).against("What Helm would no longer wait for has recovered."),
	}
}

func appScenarios() []Scenario {
	const failedImport = "the image's address answers 404"
	vm := func(strategy, status string) string {
		return "spec: {runStrategy: " + strategy + ", template: {spec: {volumes: [{name: root, dataVolume: {name: desk-root}}]}}}, " +
			"status: {printableStatus: " + status + "}"
	}
	stopped := conditionYAML("Ready", "False", "VMINotExists", "VMI does not exist")
	return []Scenario{
		flux("postgres-out-of-disk", func(_ *World, r *Release) Want {
			r.shipYAML(kindPostgres, "ledger", stuck, "status: {phase: Not enough disk space, phaseReason: the volume of ledger-1 is full}")
			return degraded("WorkloadDegraded").blaming("Not enough disk space", "ledger-1")
		}),
		flux("postgres-sound", func(_ *World, r *Release) Want {
			r.shipYAML(kindPostgres, "ledger", stuck, "status: {phase: Cluster in healthy state}")
			return healthy()
		}),
		flux("bucket-never-ready", func(_ *World, r *Release) Want {
			r.shipYAML(kind{"objectstorage.k8s.io/v1alpha1", "BucketClaim"}, "photos", stuck, "status: {bucketReady: false}")
			return degraded("WorkloadDegraded").blaming("bucketReady")
		}),
		flux("own-vm-paused-by-itself", func(_ *World, r *Release) Want {
			paused := conditionYAML("Ready", "False", "PausedIOError", "VMI was paused, low-level IO error detected")
			r.shipYAML(kindOwnVM, "desk", stuck, vm("Always", "Paused, "+paused))
			r.shipYAML(kindOwnDisk, "desk-root", stuck, "status: {phase: Succeeded}")
			return degraded("WorkloadDegraded").blaming("IO error")
		}).against("A paused VM was paused on purpose."),
		flux("own-vm-halted", func(_ *World, r *Release) Want {
			r.shipYAML(kindOwnVM, "desk", stuck, vm("Halted", "Stopped, "+stopped))
			return healthy()
		}),
		flux("own-vm-lacks-disk-of-another-release", func(w *World, r *Release) Want {
			r.shipYAML(kindOwnVM, "desk", stuck, vm("Always", "WaitingForVolumeBinding, "+stopped))
			w.AddRelease("disk").shipYAML(kindOwnDisk, "desk-root", stuck,
				"status: {phase: ImportInProgress, "+conditionYAML("Running", "False", "Error", failedImport)+"}")
			return degraded("WorkloadDegraded").blaming(failedImport)
		}).and("disk", degraded("WorkloadDegraded").blaming(failedImport)),
		flux("own-disk-imports", func(_ *World, r *Release) Want {
			r.shipYAML(kindOwnDisk, "desk-root", stuck,
				"status: {phase: ImportInProgress, "+conditionYAML("Ready", "False", "TransferRunning", "")+"}")
			return healthy()
		}),
		flux("certificate-request-refused", func(w *World, r *Release) Want {
			const noIssuer = `Referenced "ClusterIssuer" not found`
			certificate, request := kind{"cert-manager.io/v1", "Certificate"}, kind{"cert-manager.io/v1", "CertificateRequest"}
			r.shipYAML(certificate, "front", stuck, "status: {"+conditionYAML("Ready", "False", "DoesNotExist", "Issuing certificate")+"}")
			made := w.fromYAML(r.shippedMeta("front-1"), stuck, "status: {"+conditionYAML("Ready", "False", "Pending", noIssuer)+"}")
			ownedBy(certificate, "front")(made)
			w.Add(ManagementServer, request.apiVersion, request.name, made)
			return degraded("WorkloadDegraded").blaming("front-1", "ClusterIssuer")
		}),
		flux("applied-workload-is-gone", func(w *World, r *Release) Want {
			w.Remove(ManagementServer, kindDeployment.name, r.Workload().Name).addOperator(r.Namespace, "bystander", nil)
			return degraded("WorkloadDegraded").about("Deployment").advising("--force")
		}),
		flux("applied-job-is-gone", func(w *World, r *Release) Want {
			r.ship(kind{"batch/v1", "Job"}, w.fromYAML(r.shippedMeta("seed"), stuck, ""))
			w.Remove(ManagementServer, "Job", "seed")
			return healthy()
		}).against("All that an inventory lists must exist."),
	}
}

func childScenarios() []Scenario {
	down := degraded("WorkloadDegraded").blaming("OOMKilled")
	return []Scenario{
		flux("child-is-sound", func(_ *World, r *Release) Want {
			r.AddChild("engine").Succeed(r.Age)
			return healthy()
		}).and("engine", healthy()),
		flux("grandchild-is-down", func(_ *World, r *Release) Want {
			r.AddChild("engine").Succeed(r.Age).AddChild("piston").Succeed(r.Age).Workload().Break(stuck, RunsOutOfMemory())
			return down
		}).and("engine", down).and("piston", down).against("A Ready release with no workload of its own is healthy."),
		flux("child-is-blocked", func(_ *World, r *Release) Want {
			r.AddChild("engine").Create(stuck).lackValues()
			return degraded("ValuesUnresolved").blaming("engine-overrides")
		}).and("engine", blocked("ValuesUnresolved")),
	}
}

// heldScenarios have a deletion that does not end.
func heldScenarios() []Scenario {
	const finalizer = "post.example.org/forward-first"
	terminating := func(name string, age time.Duration, want Want) Scenario {
		return flux(name, func(w *World, _ *Release) Want {
			meta := w.metaIn("", w.App+"-annex", settled, nil)
			meta.DeletionTimestamp = new(w.ago(age))
			w.Add(ManagementServer, "v1", "Namespace", &corev1.Namespace{ObjectMeta: meta, Status: corev1.NamespaceStatus{
				Phase: corev1.NamespaceTerminating,
				Conditions: []corev1.NamespaceCondition{{
					Type: corev1.NamespaceContentRemaining, Status: corev1.ConditionTrue, LastTransitionTime: w.ago(age),
					Reason: "SomeResourcesRemain", Message: "Some resources are remaining: configmaps. has 1 resource instances",
				}},
			}})
			w.Add(ManagementServer, "v1", "ConfigMap", &corev1.ConfigMap{ObjectMeta: w.metaIn(meta.Name, "routes", settled, nil)})
			w.holdDeleted("ConfigMap", "routes", finalizer, age)
			return healthy()
		}).and("store-annex", want)
	}
	return []Scenario{
		terminating("namespace-stays-terminating", stuck, blocked("DeletionBlocked").blaming("routes", finalizer).advising("stays behind")),
		terminating("namespace-stays-terminating-young", young, progressing()),
		flux("custom-resource-holds-uninstall", func(w *World, r *Release) Want {
			r.shipYAML(kindMailbox, "inbox", stuck, "spec: {size: 1}")
			w.holdDeleted(kindMailbox.name, "inbox", finalizer, stuck)
			w.holdDeleted("HelmRelease", r.Name, "finalizers.fluxcd.io", stuck)
			return blocked("DeletionBlocked").blaming("inbox", finalizer).advising("stays behind")
		}),
	}
}

// sharedCauseScenarios have a victim whose cause is in another part of the platform.
func sharedCauseScenarios() []Scenario {
	provisioning := func(name string, fault PodFault, want Want) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			class, driver := w.App+"-fast", w.App+"disk"
			w.Add(ManagementServer, "storage.k8s.io/v1", "StorageClass", &storagev1.StorageClass{
				ObjectMeta: w.metaIn("", class, platformAge, nil), Provisioner: driver + ".csi.example.org",
			})
			r.ship(kind{"v1", "PersistentVolumeClaim"}, singleWriterClaim(w.meta("scratch", stuck, nil), class, corev1.ClaimPending))
			w.addOperator(r.Namespace, driver+"-csi-controller", nil).Break(stuck, fault)
			return want
		})
	}
	calling := func(name, message string, want Want) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			w.addOperator(r.Namespace, "relay", nil).Break(stuck, RunsOutOfMemory())
			message := fmt.Sprintf(message, "relay."+r.Namespace+".svc:25")
			r.shipYAML(kindMailbox, "inbox", stuck, "status: {"+conditionYAML("Ready", "False", "DeliveryFailed", message)+"}")
			return want
		})
	}
	return []Scenario{
		provisioning("storage-controller-is-down", RunsOutOfMemory(), degraded("WorkloadDegraded").blaming("csi-controller", "OOMKilled")),
		calling("custom-resource-calls-dead-service", "dial tcp %s: connect: connection refused",
			degraded("WorkloadDegraded").blaming("OOMKilled")),
		calling("custom-resource-only-names-dead-service", "no mail is routed through %s",
			degraded("WorkloadDegraded").without("OOMKilled")).against("Whatever a message names is its cause."),
	}
}
