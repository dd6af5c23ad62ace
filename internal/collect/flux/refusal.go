package flux

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// refusal reads how the object of one refusal stands now. Flux keeps an old error while it backs off, and for good
// once it has given up.
type refusal struct {
	*attempt
	facts.Refusal
}

// ReadRefusal is for a release whose records are not read.
func (s *Reader) ReadRefusal(api read.API, r *Release) {
	(&attempt{Release: r, reader: s, api: api}).readRefusal()
}

func (a *attempt) readRefusal() {
	failure := a.Failure
	if failure == nil {
		return
	}
	if failure.Refusal = a.examine(failure.Refusal); failure.Refusal.Cure == "" {
		return
	}
	// One error can hold the refusals of several objects. It is cured only if all of them are.
	uncured := len(objectTurnedDown.FindAllString(failure.Message, -1))
	if failure.Refusal.Kind == facts.RefusedOtherwise {
		uncured--
	}
	for _, each := range refusalsIn(failure.Message, failure.Fault) {
		if each = a.examine(each); each.Cure == "" {
			failure.Refusal = each
			return
		}
		if each.Kind == facts.StrategyLeftOver {
			uncured--
		}
		failure.Refusal.CuredAt = facts.Latest(failure.Refusal.CuredAt, each.CuredAt)
	}
	if uncured > 0 {
		failure.Refusal = facts.Refusal{ClusterID: a.api.ClusterID}
	}
}

// examine completes a refusal that was parsed from the error.
func (a *attempt) examine(parsed facts.Refusal) facts.Refusal {
	r, named := &refusal{a, parsed}, parsed.Object
	r.ClusterID, r.Object = a.api.ClusterID, facts.Ref{}
	switch r.Kind {
	case facts.MissingAPI, facts.OutdatedCRD, facts.AgainstSchema:
		r.readDefinition()
	case facts.NotEstablished:
		r.Object = a.api.Ref(source.CustomResourceDefinition, "", named.Name)
		r.readServed("")
	case facts.DiscoveryFails:
		r.readAPIService(r.Detail)
	case facts.HookLeftOver:
		r.readLeftOverHook(named)
	case facts.VersionStillStored:
		r.Object = a.api.Ref(source.CustomResourceDefinition, "", named.Name)
	case facts.MissingNamespace, facts.TerminatingNamespace:
		r.readNamespace(named.Name)
	case facts.NotPermitted:
		if !named.IsZero() {
			r.Object = a.api.Ref(source.ServiceAccount, named.Namespace, named.Name)
			r.Exists = read.Exists(a.api, r.Object)
		}
	case facts.WebhookUnreachable:
		r.readWebhook(named)
	case facts.StrategyLeftOver:
		r.readStrategy(named)
	case facts.NotOwned:
		r.readOwner(named)
	case facts.DriftNotCorrectable:
		r.Object = a.api.Ref(kindNamed(nameable, named.Kind), named.Namespace, named.Name)
	default:
		if len(a.Failure.Named) > 0 {
			r.readRefused(a.Failure.Named[0])
		}
		r.readRefusingRule()
	}
	return r.Refusal
}

// cure records what negates the error. The time is zero if the cure left none behind.
func (r *refusal) cure(at time.Time, format string, arguments ...any) {
	r.Cure, r.CuredAt = fmt.Sprintf(format, arguments...), facts.Latest(at, r.Failure.Since)
}

// readRefusingRule takes it as the cure that the policy, limit or webhook which refused an object has gone.
func (r *refusal) readRefusingRule() {
	// The error does not say in which namespace the object is.
	namespace := r.TargetNamespace
	isElsewhere := func(o facts.Object) bool { return cmp.Or(o.Ref.Namespace, namespace) != namespace }
	if r.record == nil || slices.ContainsFunc(r.manifest, isElsewhere) {
		namespace = ""
	}
	if lifted := kube.Lifted(r.api, namespace, r.Failure.Message); lifted != "" {
		r.cure(time.Time{}, "%s", lifted)
	} else if denial := webhookDenial.FindStringSubmatch(r.Failure.Message); denial != nil {
		r.readConfiguration(denial[1])
	}
}

// readLeftOverHook finds the object among the attempt's hooks, since the error may give its resource and not its kind.
func (r *refusal) readLeftOverHook(named facts.Ref) {
	r.Object = r.resolve(named)
	for _, hook := range cmp.Or(r.record, &record{}).Hooks {
		if hook.Ref.Name == named.Name && strings.HasPrefix(strings.ToLower(named.Kind), strings.ToLower(hook.Ref.Kind)) {
			r.Object = hook.Ref
		}
	}
	if kube.HasPods(r.Object) && read.Exists(r.api, r.Object).IsAbsent() {
		r.cure(time.Time{}, "%s is no longer in the way", r.Object.Full())
	}
}

// unchangedSinceError reports whether an object is known to be as it was when the attempt failed.
func (r *refusal) unchangedSinceError(object *metav1.ObjectMeta) bool {
	return read.LastWritten(object).Before(r.Failure.Since) && (object.Generation == 1 || !read.SpecWritten(object).IsZero())
}

// locate sets Object to what the error names, in the namespace that the manifest gives it.
// It returns the manifest's own Ref, which is zero unless just one object has that kind and name.
func (r *refusal) locate(named facts.Ref) (listed facts.Ref) {
	namesakes := facts.Filter(r.manifest, func(o facts.Object) bool {
		return o.Ref.Kind == named.Kind && o.Ref.Name == named.Name
	})
	if len(namesakes) == 1 {
		listed = namesakes[0].Ref
	}
	named.Namespace = cmp.Or(named.Namespace, listed.Namespace)
	r.Object = r.resolve(named)
	return listed
}

// readRefused takes it as the cure of an immutable field that its workload has been deleted.
func (r *refusal) readRefused(named facts.Ref) {
	listed := r.locate(named)
	// After a rollback it may be Flux that removed the object.
	if !r.Failure.Is(facts.FailedOnImmutableField) || !kube.HasPods(listed) || r.Remediated.Status != "" {
		return
	}
	found := read.Get[metav1.PartialObjectMetadata](r.api, r.Object)
	switch live, exists := found.Get(); {
	case found.IsAbsent():
		r.cure(time.Time{}, "%s has been deleted, so Helm can create it anew", r.Object.Full())
	case exists && r.Running != "" && !live.CreationTimestamp.Time.Before(r.Ready.Since):
		r.cure(live.CreationTimestamp.Time, "the attempt that is running has created %s anew", r.Object.Full())
	}
}

func (r *refusal) readNamespace(name string) {
	r.Object = r.api.Ref(source.Namespace, "", name)
	found := read.Get[metav1.PartialObjectMetadata](r.api, r.Object)
	switch namespace, exists := found.Get(); {
	case found.IsAbsent():
		r.Kind = facts.MissingNamespace
	case !exists:
	case namespace.DeletionTimestamp != nil:
		r.Kind = facts.TerminatingNamespace
	default:
		r.cure(namespace.CreationTimestamp.Time, "%s exists now", r.Object)
	}
}

func (r *refusal) readStrategy(named facts.Ref) {
	type workload struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			Strategy       appsv1.DeploymentStrategy        `json:"strategy"`
			UpdateStrategy appsv1.StatefulSetUpdateStrategy `json:"updateStrategy"`
		} `json:"spec"`
	}
	r.locate(named)
	found := read.Get[workload](r.api, r.Object)
	switch live, exists := found.Get(); {
	case found.IsUnknown():
	case exists && live.Spec.Strategy.RollingUpdate != nil:
		rolling := live.Spec.Strategy.RollingUpdate
		r.Detail = fmt.Sprintf("maxSurge: %v, maxUnavailable: %v", rolling.MaxSurge, rolling.MaxUnavailable)
	case exists && live.Spec.UpdateStrategy.RollingUpdate != nil:
	// The live object had no such block to leave over, so it is the chart that sets both.
	case !exists || r.unchangedSinceError(&live.Metadata):
		r.Kind = facts.RefusedOtherwise
	default:
		r.cure(read.LastWritten(&live.Metadata), "%s has no rollingUpdate block now", r.Object.Full())
	}
}

// ownable are the kinds that Helm's error names well enough without their group, and that the role may read.
var ownable = []source.Kind{
	source.ConfigMap, source.Secret, source.Service, source.ServiceAccount, source.PersistentVolumeClaim, source.Job,
	source.Deployment, source.StatefulSet, source.DaemonSet,
	source.CustomResourceDefinition, source.Namespace, source.StorageClass,
}

func (r *refusal) readOwner(named facts.Ref) {
	r.Object = r.api.Ref(kindNamed(slices.Concat(ownable, nameable), named.Kind), named.Namespace, named.Name)
	if !is(r.Object, ownable...) {
		return
	}
	found := read.Get[metav1.PartialObjectMetadata](r.api, r.Object)
	switch live, exists := found.Get(); {
	case found.IsAbsent():
		r.cure(time.Time{}, "%s is no longer in the way", r.Object.Full())
	case !exists || live.Labels["app.kubernetes.io/managed-by"] != "Helm":
	case live.Annotations["meta.helm.sh/release-name"] == r.HelmName &&
		live.Annotations["meta.helm.sh/release-namespace"] == r.TargetNamespace:
		r.cure(read.LastWritten(&live.ObjectMeta), "%s belongs to this release now", r.Object.Full())
	}
}
