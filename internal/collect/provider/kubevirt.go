package provider

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

var virtController = capi.Operator{Labels: "kubevirt.io=virt-controller"}

// kubevirtObject has what is read from a KubevirtMachine, VirtualMachine or VirtualMachineInstance.
type kubevirtObject struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		DataVolumeTemplates []read.Head `json:"dataVolumeTemplates"`
	} `json:"spec"`
	Status struct {
		Phase           string          `json:"phase"`
		NodeName        string          `json:"nodeName"`
		PrintableStatus string          `json:"printableStatus"`
		Ready           bool            `json:"ready"`
		FailureMessage  string          `json:"failureMessage"`
		Conditions      read.Conditions `json:"conditions"`
		StartFailure    struct {
			Count int `json:"consecutiveFailCount"`
		} `json:"startFailure"`
		Transitions []struct {
			At metav1.Time `json:"phaseTransitionTimestamp"`
		} `json:"phaseTransitionTimestamps"`
	} `json:"status"`
}

func (t *Reader) readKubeVirtVM(worker *facts.Worker) facts.Fact[facts.VM] {
	api := t.Management
	ref := api.Ref(source.VirtualMachine, worker.Ref.Namespace, worker.InfraRef.Name)
	vm := facts.VM{Ref: ref, Instance: t.readInstance(ref)}
	instance, hasInstance := vm.Instance.Get()
	if instance.Phase == "Running" && !instance.Ready.IsFalse() && !instance.Paused.IsTrue() {
		vm.State, vm.Ref, vm.Since = facts.VMRunning, instance.Ref, facts.Latest(instance.Created, instance.Ready.Since)
		// Events of earlier instances have expired once this one is older than that.
		if t.Now.Sub(instance.Created) < kube.EventLifetime {
			readLaunchers(api, ref, &vm)
		}
		return facts.Known(vm)
	}
	object := read.Get[kubevirtObject](api, ref)
	vm.Definition = facts.Map(object, func(object *kubevirtObject) facts.VirtualMachine { return object.definition(ref) })
	definition, isDefined := vm.Definition.Get()
	switch {
	case !hasInstance && !isDefined:
		return t.readKubevirtMachine(worker)
	case !hasInstance && definition.Ready.IsTrue():
		vm.State, vm.Since = facts.VMRunning, facts.Latest(definition.Created, definition.Ready.Since)
		return facts.Known(vm)
	}
	read.Together(
		func() { readLaunchers(api, ref, &vm) },
		func() {
			if isDefined {
				vm.Disks = t.readDisks(ref.Namespace, object.OrZero().Spec.DataVolumeTemplates)
			}
		},
		func() {
			if instance.Phase == "Scheduled" && instance.Host != "" {
				vm.Handler = readHandler(api, instance.Host)
			}
		},
	)
	// The controller is suspected only if no launcher or disk explains the wait.
	noOtherCause := len(vm.Launchers) == 0 && !slices.ContainsFunc(vm.Disks, func(disk facts.Disk) bool {
		return disk.Status.IsPresent() && !disk.Imported()
	})
	if isDefined && definition.Status == "" || hasInstance && (instance.Phase == "" || noOtherCause && instance.WaitsForController()) {
		vm.Operator = t.ReadStoppedOperator(virtController)
	}
	return facts.Known(vm)
}

func (t *Reader) readInstance(vm facts.Ref) facts.Fact[facts.Instance] {
	query := source.Query{Kind: source.VirtualMachineInstance, Namespace: vm.Namespace, Labels: clusterv1.ClusterNameLabel + "=" + t.Facts.ClusterRef.Name}
	some, all := read.ListSome(t.Management, query, func(object *kubevirtObject) facts.Instance {
		conditions := object.Status.Conditions
		var phaseSince time.Time
		for _, transition := range object.Status.Transitions {
			phaseSince = facts.Latest(phaseSince, transition.At.Time)
		}
		return facts.Instance{
			Ref: read.RefOf(source.VirtualMachineInstance, &object.Metadata), Created: object.Metadata.CreationTimestamp.Time, PhaseSince: phaseSince,
			Phase: object.Status.Phase, Host: object.Status.NodeName, Ready: conditions.Get("Ready"), Paused: conditions.Get("Paused"),
			Scheduled: conditions.Get("PodScheduled"), Synchronized: conditions.Get("Synchronized"),
		}
	})
	if at := slices.IndexFunc(some, func(instance facts.Instance) bool { return instance.Ref.Name == vm.Name }); at >= 0 {
		return facts.Known(some[at])
	}
	return facts.Then(all, func([]facts.Instance) facts.Fact[facts.Instance] { return facts.Absent[facts.Instance]() })
}

func (o *kubevirtObject) definition(ref facts.Ref) facts.VirtualMachine {
	conditions := o.Status.Conditions
	return facts.VirtualMachine{
		Ref: ref, Created: o.Metadata.CreationTimestamp.Time, Status: o.Status.PrintableStatus, FailedStarts: o.Status.StartFailure.Count,
		Ready: conditions.Get("Ready"), Failure: conditions.Get("Failure"), Scheduled: conditions.Get("PodScheduled"), Synchronized: conditions.Get("Synchronized"),
	}
}

// readLaunchers also reads the Events, which are all that is left of earlier instances.
func readLaunchers(api read.API, ref facts.Ref, vm *facts.VM) {
	read.Together(func() {
		launchers := kube.EveryPodOf(api, api.Ref(source.VirtualMachineInstance, ref.Namespace, ref.Name))
		vm.Launchers = launchers.Where(func(pod facts.Pod) bool { return pod.Problem != nil })
	}, func() {
		for _, event := range slices.Concat(
			kube.EventsWithPrefix(api, ref.Namespace, ref.Name), kube.EventsWithPrefix(api, ref.Namespace, launcherPrefix(ref)),
		) {
			isOwn := event.About.Name == ref.Name && strings.HasPrefix(event.About.Kind, source.VirtualMachine.Name)
			if isOwn || isLauncherOf(api, event.About, ref) {
				vm.Events = append(vm.Events, event)
			}
		}
		slices.SortStableFunc(vm.Events, func(a, b facts.Event) int { return a.At.Compare(b.At) })
	})
}

func launcherPrefix(vm facts.Ref) string {
	return facts.GeneratedPrefix("virt-launcher-" + vm.Name + "-")
}

// isLauncherOf checks the Pod's owner, since long names are truncated to one prefix. A deleted Pod has only its name.
func isLauncherOf(api read.API, pod, vm facts.Ref) bool {
	suffix, named := strings.CutPrefix(pod.Name, launcherPrefix(vm))
	if !named || strings.Contains(suffix, "-") {
		return false
	}
	owner := kube.OwnerOf(api, pod)
	return owner.IsZero() || owner.Name == vm.Name
}

// readHandler finds the agent that starts guests on a host, in whichever namespace KubeVirt was installed.
func readHandler(api read.API, host string) facts.Fact[facts.Pod] {
	type scheduledPod struct {
		read.Head
		Spec struct {
			NodeName string `json:"nodeName"`
		} `json:"spec"`
	}
	handlers, _ := read.ListSome(api, source.Query{Kind: source.Pod, Labels: "kubevirt.io=virt-handler"}, func(pod *scheduledPod) facts.Pod {
		return facts.Pod{Ref: api.Ref(source.Pod, pod.Metadata.Namespace, pod.Metadata.Name), Node: pod.Spec.NodeName}
	})
	at := slices.IndexFunc(handlers, func(pod facts.Pod) bool { return pod.Node == host })
	if at < 0 {
		return facts.Unknown[facts.Pod]("none was found on " + host)
	}
	return findPod(api, handlers[at].Ref.Namespace, func(pod *kube.Pod) bool { return pod.Ref == handlers[at].Ref })
}

// findPod returns a wanted Pod that is in trouble, or else one that is ready.
func findPod(api read.API, namespace string, wanted func(*kube.Pod) bool) facts.Fact[facts.Pod] {
	return facts.Then(kube.FindPods(api, namespace, wanted), func(pods facts.Pods) facts.Fact[facts.Pod] {
		if len(pods) == 0 {
			return facts.Absent[facts.Pod]()
		}
		return facts.Known(pods[max(0, slices.IndexFunc(pods, func(pod facts.Pod) bool { return pod.Problem != nil }))])
	})
}

// readKubevirtMachine is the fallback for when KubeVirt's own objects are missing or unread.
func (t *Reader) readKubevirtMachine(worker *facts.Worker) facts.Fact[facts.VM] {
	infra := read.Get[kubevirtObject](t.Management, worker.InfraRef)
	if infra.IsAbsent() && !worker.Provisioned {
		return facts.Known(facts.VM{Ref: worker.InfraRef, Provider: facts.Absent[facts.ProviderStatus]()})
	}
	if object, isRead := infra.Get(); isRead {
		status := &object.Status
		if unmet := read.FirstUnmet(status.Conditions.Get("VMProvisioned"), status.Conditions.Get("Ready")); unmet.IsUnmet() || !status.Ready {
			unmet.Message = cmp.Or(status.FailureMessage, unmet.Message)
			return facts.Known(facts.VM{Ref: worker.InfraRef, Provider: facts.Known(facts.ProviderStatus{Condition: unmet, SaidBy: worker.InfraRef})})
		}
	}
	return read.Unread[facts.VM](t.Management, "the VM of "+worker.Ref.String(), errors.New("it is not among the objects that could be read, and may run in another cluster"))
}
