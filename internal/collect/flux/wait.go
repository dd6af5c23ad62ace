package flux

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

var (
	// nameable are the kinds that can be found from a message, which gives no API group.
	nameable = append([]source.Kind{
		source.PersistentVolumeClaim, source.Service, source.HelmRelease, source.MachineDeployment,
	}, kube.PodOwners...)
	// alwaysCurrent are custom kinds that have no conditions for kstatus to wait on.
	alwaysCurrent = []source.Kind{source.KubevirtMachineTemplate, source.KubeadmConfigTemplate, source.WorkloadMonitor}
)

func is(ref facts.Ref, kinds ...source.Kind) bool {
	return slices.ContainsFunc(kinds, read.KindOf(ref).Is)
}

func hasCustomStatus(ref facts.Ref) bool {
	return !facts.IsBuiltInGroup(ref.Group) && !is(ref, alwaysCurrent...)
}

// readAwaited reads the live state of the objects that Helm's wait can hang on.
func (a *attempt) readAwaited(stored facts.Record) []facts.Object {
	action, failed := a.ActionOf(stored), a.WaitFailed()
	if a.Deleting() || !action.Waits || !failed && !stored.Pending() {
		return nil
	}
	namesNothing := a.Failure == nil || len(a.Failure.Named) == 0
	// Helm 3 has only the legacy wait. A message that names objects, or an inventory, shows a newer controller.
	if a.record != nil && a.record.byHelm3 && a.inventory == nil && namesNothing {
		a.LegacyWait = true
	}
	var objects []facts.Object
	if a.record != nil {
		objects = facts.Filter(a.manifest, func(o facts.Object) bool { return a.awaits(o.Ref, action) })
		objects = read.Map(objects, func(object facts.Object) facts.Object { return a.readObject(object, action) })
	} else {
		objects = read.Map(a.Failure.Named, func(named facts.Ref) facts.Object {
			ref := a.resolve(named)
			if !is(ref, nameable...) {
				return facts.Object{Ref: ref}
			}
			return a.readObject(facts.Object{Ref: ref, MakesToken: a.reader.IsTokenJob(ref.Name, nil)}, action)
		})
	}
	// A wait that names nothing, where all looks ready, hung on an expression.
	if failed && namesNothing && !slices.ContainsFunc(objects, facts.Object.Blocks) {
		for at, object := range objects {
			if live, isRead := object.Status.Get(); isRead && object.Expression != "" && !live.Changed.After(a.Failure.Since) {
				objects[at].Status = facts.Known(facts.Status{State: inProgress})
			}
		}
	}
	return objects
}

// awaits reports whether the release's wait can hang on an object of its manifest.
func (a *attempt) awaits(ref facts.Ref, action facts.Action) bool {
	switch {
	case is(ref, source.Job):
		return action.WaitsForJobs || !a.LegacyWait
	case kube.HasPods(ref) || is(ref, source.PersistentVolumeClaim):
		return true
	// Only Helm 3 waits for these. kstatus is content with them at once, and its timeout names its own objects.
	case a.LegacyWait:
		return is(ref, source.Service, source.CustomResourceDefinition, source.ReplicaSet)
	}
	return hasCustomStatus(ref) || a.WaitFailed() && a.Failure.Names(ref)
}

// kindNamed returns the one of the kinds that has the name, or else a kind with nothing but that name.
func kindNamed(kinds []source.Kind, name string) source.Kind {
	return facts.Find(kinds, func(kind source.Kind) bool { return kind.Name == name }).Or(source.Kind{Name: name})
}

// resolve completes an object that a message names.
func (a *attempt) resolve(named facts.Ref) facts.Ref {
	return a.api.Ref(kindNamed(nameable, named.Kind), cmp.Or(named.Namespace, a.TargetNamespace), named.Name)
}
