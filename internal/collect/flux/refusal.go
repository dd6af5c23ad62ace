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
	"cozy-diagnose/internal/helm"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ReadRefusal is for a release whose records are not read.
func ReadRefusal(api read.API, r *Release) { readRefusal(api, r, facts.Fact[*record]{}) }

// readRefusal looks at what an error is about, since Flux keeps an old one while it backs off, and for good once it has given up.
func readRefusal(api read.API, r *Release, attempt facts.Fact[*record]) {
	if r.Failure == nil {
		return
	}
	failure := r.Failure
	if readOneRefusal(api, r, attempt); failure.Refusal.Cure == "" {
		return
	}
	// One error can hold the refusals of several objects. It is cured only if all of them are.
	cured, uncured := failure.Refusal, countVerdicts(failure.Message)
	if cured.Kind == facts.RefusedOtherwise {
		uncured--
	}
	for _, failure.Refusal = range refusalsIn(failure.Message, failure.Fault) {
		if readOneRefusal(api, r, attempt); failure.Refusal.Cure == "" {
			return
		}
		if failure.Refusal.Kind == facts.StrategyLeftOver {
			uncured--
		}
		cured.CuredAt = facts.Latest(cured.CuredAt, failure.Refusal.CuredAt)
	}
	if failure.Refusal = cured; uncured > 0 {
		failure.Refusal = facts.Refusal{ClusterID: api.ClusterID}
	}
}

func readOneRefusal(api read.API, r *Release, attempt facts.Fact[*record]) {
	refusal := &r.Failure.Refusal
	named := refusal.Object
	refusal.ClusterID, refusal.Object = api.ClusterID, facts.Ref{}
	switch refusal.Kind {
	case facts.MissingAPI, facts.OutdatedCRD, facts.AgainstSchema:
		readDefinition(api, r)
	case facts.NotEstablished:
		refusal.Object = api.Ref(source.CustomResourceDefinition, "", named.Name)
		readServed(api, r, "")
	case facts.DiscoveryFails:
		readAPIService(api, r, refusal.Detail)
	case facts.HookLeftOver:
		readLeftOverHook(api, r, named, attempt)
	case facts.VersionStillStored:
		refusal.Object = api.Ref(source.CustomResourceDefinition, "", named.Name)
	case facts.MissingNamespace, facts.TerminatingNamespace:
		readNamespace(api, r, named.Name)
	case facts.NotPermitted:
		if !named.IsZero() {
			refusal.Object = api.Ref(source.ServiceAccount, named.Namespace, named.Name)
			refusal.Exists = read.Exists(api, refusal.Object)
		}
	case facts.WebhookUnreachable:
		readWebhook(api, r, named, attempt)
	case facts.StrategyLeftOver:
		readStrategy(api, r, locate(api, r, named, attempt))
	case facts.NotOwned:
		readOwner(api, r, named)
	case facts.DriftNotCorrectable:
		refusal.Object = api.Ref(kindNamed(nameable, named.Kind), named.Namespace, named.Name)
	default:
		if len(r.Failure.Named) > 0 {
			readRefused(api, r, attempt)
		}
		readRefusingRule(api, r, attempt)
	}
}

// readRefusingRule takes it as the cure that the policy, limit or webhook which refused an object has gone.
func readRefusingRule(api read.API, r *Release, attempt facts.Fact[*record]) {
	// The error does not say in which namespace the object is.
	attempted, namespace := attempt.OrZero(), r.TargetNamespace
	if attempted == nil || slices.ContainsFunc(attempted.manifest, func(o helm.Object) bool { return cmp.Or(o.Namespace, namespace) != namespace }) {
		namespace = ""
	}
	if lifted := kube.Lifted(api, namespace, r.Failure.Message); lifted != "" {
		cure(r, time.Time{}, "%s", lifted)
	} else if denial := webhookDenial.FindStringSubmatch(r.Failure.Message); denial != nil {
		readConfiguration(api, r, denial[1])
	}
}

// readLeftOverHook finds the object among the attempt's hooks, since the error may give its resource and not its kind.
func readLeftOverHook(api read.API, r *Release, named facts.Ref, attempt facts.Fact[*record]) {
	refusal := &r.Failure.Refusal
	refusal.Object = resolveNamed(api, r, named)
	if attempted, recorded := attempt.Get(); recorded {
		for _, hook := range attempted.Hooks {
			if hook.Ref.Name == named.Name && strings.HasPrefix(strings.ToLower(named.Kind), strings.ToLower(hook.Ref.Kind)) {
				refusal.Object = hook.Ref
			}
		}
	}
	if kube.HasPods(refusal.Object) && read.Exists(api, refusal.Object).IsAbsent() {
		cure(r, time.Time{}, "%s is no longer in the way", refusal.Object.Full())
	}
}

// cure records what negates the error. The time is zero if the cure left none behind.
func cure(r *Release, at time.Time, format string, arguments ...any) {
	refusal := &r.Failure.Refusal
	refusal.Cure, refusal.CuredAt = fmt.Sprintf(format, arguments...), facts.Latest(at, r.Failure.Since)
}

// untouchedSince reports whether an object is known to be as it was at that time.
func untouchedSince(object *metav1.ObjectMeta, since time.Time) bool {
	return read.LastWritten(object).Before(since) && (object.Generation == 1 || !read.SpecWritten(object).IsZero())
}

// member finds what an error names in the attempt's manifest, which has the group and namespace that the error lacks.
func member(named facts.Ref, attempt facts.Fact[*record]) (helm.Object, bool) {
	attempted, recorded := attempt.Get()
	if !recorded {
		return helm.Object{}, false
	}
	namesakes := slices.DeleteFunc(slices.Clone(attempted.manifest), func(o helm.Object) bool { return o.Kind != named.Kind || o.Name != named.Name })
	if len(namesakes) != 1 {
		return helm.Object{}, false
	}
	return namesakes[0], true
}

func locate(api read.API, r *Release, named facts.Ref, attempt facts.Fact[*record]) facts.Ref {
	listed, _ := member(named, attempt)
	named.Namespace = cmp.Or(named.Namespace, listed.Namespace)
	return resolveNamed(api, r, named)
}

// readRefused takes it as the cure of an immutable field that its workload has been deleted.
func readRefused(api read.API, r *Release, attempt facts.Fact[*record]) {
	object := locate(api, r, r.Failure.Named[0], attempt)
	r.Failure.Refusal.Object = object
	listed, isListed := member(object, attempt)
	// After a rollback it may be Flux that removed the object.
	checkable := isListed && among(kube.PodOwners, kindIn(listed)) && r.Remediated.Status == ""
	if !r.Failure.Is(facts.FailedOnImmutableField) || !checkable {
		return
	}
	found := read.Get[metav1.PartialObjectMetadata](api, object)
	switch live, exists := found.Get(); {
	case found.IsAbsent():
		cure(r, time.Time{}, "%s has been deleted, so Helm can create it anew", object.Full())
	case exists && r.Running != "" && !live.CreationTimestamp.Time.Before(r.Ready.Since):
		cure(r, live.CreationTimestamp.Time, "the attempt that is running has created %s anew", object.Full())
	}
}

func readNamespace(api read.API, r *Release, name string) {
	refusal := &r.Failure.Refusal
	refusal.Object = api.Ref(source.Namespace, "", name)
	found := read.Get[metav1.PartialObjectMetadata](api, refusal.Object)
	switch namespace, exists := found.Get(); {
	case found.IsAbsent():
		refusal.Kind = facts.MissingNamespace
	case !exists:
	case namespace.DeletionTimestamp != nil:
		refusal.Kind = facts.TerminatingNamespace
	default:
		cure(r, namespace.CreationTimestamp.Time, "%s exists now", refusal.Object)
	}
}

func readStrategy(api read.API, r *Release, ref facts.Ref) {
	type strategic struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			Strategy       appsv1.DeploymentStrategy        `json:"strategy"`
			UpdateStrategy appsv1.StatefulSetUpdateStrategy `json:"updateStrategy"`
		} `json:"spec"`
	}
	refusal := &r.Failure.Refusal
	refusal.Object = ref
	found := read.Get[strategic](api, ref)
	switch live, exists := found.Get(); {
	case found.IsUnknown():
	case exists && live.Spec.Strategy.RollingUpdate != nil:
		rolling := live.Spec.Strategy.RollingUpdate
		refusal.Detail = fmt.Sprintf("maxSurge: %v, maxUnavailable: %v", rolling.MaxSurge, rolling.MaxUnavailable)
	case exists && live.Spec.UpdateStrategy.RollingUpdate != nil:
	// The live object had no such block to leave over, so it is the chart that sets both.
	case !exists || untouchedSince(&live.Metadata, r.Failure.Since):
		refusal.Kind = facts.RefusedOtherwise
	default:
		cure(r, read.LastWritten(&live.Metadata), "%s has no rollingUpdate block now", ref.Full())
	}
}

// ownable are the kinds that Helm's error names well enough without their group, and that the role may read.
var ownable = []source.Kind{
	source.ConfigMap, source.Secret, source.Service, source.ServiceAccount, source.PersistentVolumeClaim,
	source.Deployment, source.StatefulSet, source.DaemonSet, source.Job, source.CustomResourceDefinition, source.Namespace, source.StorageClass,
}

func readOwner(api read.API, r *Release, named facts.Ref) {
	refusal := &r.Failure.Refusal
	kind := kindNamed(ownable, named.Kind)
	if refusal.Object = api.Ref(kind, named.Namespace, named.Name); kind.Resource == "" {
		refusal.Object = api.Ref(kindNamed(nameable, named.Kind), named.Namespace, named.Name)
		return
	}
	found := read.Get[metav1.PartialObjectMetadata](api, refusal.Object)
	switch live, exists := found.Get(); {
	case found.IsAbsent():
		cure(r, time.Time{}, "%s is no longer in the way", refusal.Object.Full())
	case exists && live.Labels["app.kubernetes.io/managed-by"] == "Helm" &&
		live.Annotations["meta.helm.sh/release-name"] == r.HelmName && live.Annotations["meta.helm.sh/release-namespace"] == r.TargetNamespace:
		cure(r, read.LastWritten(&live.ObjectMeta), "%s belongs to this release now", refusal.Object.Full())
	}
}
