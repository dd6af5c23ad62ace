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
	nameable = append([]source.Kind{source.PersistentVolumeClaim, source.Service, source.HelmRelease, source.MachineDeployment}, kube.PodOwners...)
	// legacyOnly are read only under Helm 3's wait. kstatus is content with them at once, and a timeout of its names its own.
	legacyOnly = []source.Kind{source.Service, source.CustomResourceDefinition, source.ReplicaSet}
	// alwaysCurrent are custom kinds that have no conditions for kstatus to wait on.
	alwaysCurrent = []source.Kind{source.KubevirtMachineTemplate, source.KubeadmConfigTemplate, source.WorkloadMonitor}
)

type candidate struct {
	kind       source.Kind
	ref        facts.Ref
	makesToken bool
}

func among(kinds []source.Kind, kind source.Kind) bool { return slices.ContainsFunc(kinds, kind.Is) }

func isCustom(kind source.Kind) bool { return !facts.IsBuiltInGroup(kind.Group) }

// readAwaited reads the live state of the objects that Helm's wait can hang on.
func (s *Reader) readAwaited(api read.API, r *Release, attempt facts.Fact[*record]) []facts.Object {
	attempted, recorded := attempt.Get()
	action := r.ActionOf(facts.Map(attempt, func(r *record) facts.Record { return r.Record }).OrZero())
	if r.Deleting() || !action.Waits || !r.Failure.Is(facts.FailedWaiting) && (!recorded || !attempted.Pending()) {
		return nil
	}
	var candidates []candidate
	if recorded {
		// Helm 3 has only the legacy wait. A message that names objects, or an inventory, shows a newer controller.
		if attempted.byHelm3 && r.inventory == nil && (r.Failure == nil || len(r.Failure.Named) == 0) {
			r.LegacyWait = true
		}
		candidates = s.waitedFor(api, r, attempted, action)
	} else {
		for _, named := range r.Failure.Named {
			ref := resolveNamed(api, r, named)
			candidates = append(candidates, candidate{read.KindOf(ref), ref, s.IsTokenJob(ref.Name, nil)})
		}
	}
	objects := read.Map(candidates, func(c candidate) facts.Object {
		if !recorded && !among(nameable, c.kind) {
			return facts.Object{Ref: c.ref}
		}
		return s.readObject(api, r, c, action)
	})
	// A wait that names nothing, where all looks ready, hung on an expression.
	if r.Failure.Is(facts.FailedWaiting) && len(r.Failure.Named) == 0 && !slices.ContainsFunc(objects, facts.Object.Blocks) {
		for at, object := range objects {
			if live, isRead := object.Status.Get(); isRead && object.Expression != "" && !live.Changed.After(r.Failure.Since) {
				objects[at].Status = facts.Known(facts.Status{State: inProgress})
			}
		}
	}
	return objects
}

func (s *Reader) waitedFor(api read.API, r *Release, attempted *record, action facts.Action) []candidate {
	var candidates []candidate
	for _, object := range attempted.manifest {
		kind := kindIn(object)
		ref := api.Ref(kind, cmp.Or(object.Namespace, r.TargetNamespace), object.Name)
		if kind.Is(source.Job) && !action.WaitsForJobs && r.LegacyWait {
			continue
		}
		builtIn := among(kube.PodOwners, kind) || kind.Is(source.PersistentVolumeClaim)
		builtIn = builtIn || r.LegacyWait && among(legacyOnly, kind)
		custom := !r.LegacyWait && isCustom(kind) && !among(alwaysCurrent, kind)
		named := r.Failure.Is(facts.FailedWaiting) && r.Failure.Names(ref) && !r.LegacyWait
		if builtIn || custom || named {
			candidates = append(candidates, candidate{kind, ref, s.makesToken(object)})
		}
	}
	return candidates
}

// kindNamed returns the one of the kinds that has the name, or else a kind with nothing but that name.
func kindNamed(kinds []source.Kind, name string) source.Kind {
	if at := slices.IndexFunc(kinds, func(kind source.Kind) bool { return kind.Name == name }); at >= 0 {
		return kinds[at]
	}
	return source.Kind{Name: name}
}

func resolveNamed(api read.API, r *Release, named facts.Ref) facts.Ref {
	return api.Ref(kindNamed(nameable, named.Kind), cmp.Or(named.Namespace, r.TargetNamespace), named.Name)
}
