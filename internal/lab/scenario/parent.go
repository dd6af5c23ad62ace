package scenario

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var (
	kindPackage       = kind{"cozystack.io/v1alpha1", "Package"}
	kindKustomization = kind{"kustomize.toolkit.fluxcd.io/v1", "Kustomization"}
	kindGitRepository = kind{"source.toolkit.fluxcd.io/v1", "GitRepository"}
)

// Readiness is a Ready condition. The zero value is an object that its controller has not seen.
type Readiness struct {
	Status          metav1.ConditionStatus
	Reason, Message string
	Age             time.Duration
}

func reconciled(age time.Duration) Readiness {
	return Readiness{metav1.ConditionTrue, "ReconciliationSucceeded", "reconciliation succeeded", age}
}

// NotReady is a Ready condition that turned False at that age.
func NotReady(reason, message string, age time.Duration) Readiness {
	return Readiness{metav1.ConditionFalse, reason, message, age}
}

func (w *World) readyConditions(r Readiness) []metav1.Condition {
	if r.Status == "" {
		return nil
	}
	return []metav1.Condition{w.condition("Ready", r.Status, r.Reason, r.Message, r.Age)}
}

// Package is a Cozystack Package.
type Package struct {
	Name  string
	Ready Readiness
	// Unready are the dependencies that its status calls not ready.
	Unready []string
}

// AddPackage adds a Package that is Ready.
func (w *World) AddPackage(name string) *Package {
	type dependency struct {
		Ready bool `json:"ready"`
	}
	type status struct {
		Conditions   []metav1.Condition    `json:"conditions,omitempty"`
		Dependencies map[string]dependency `json:"dependencies,omitempty"`
	}
	p := &Package{Name: name, Ready: reconciled(settled)}
	w.extend(ManagementServer, func(o *objects) {
		dependencies := map[string]dependency{}
		for _, name := range p.Unready {
			dependencies[name] = dependency{}
		}
		o.add(kindPackage, &custom[none, status]{ObjectMeta: w.metaIn("", name, settled, nil), Status: status{w.readyConditions(p.Ready), dependencies}})
	})
	return p
}

// Await makes the Package wait for others.
func (p *Package) Await(age time.Duration, names ...string) *Package {
	p.Ready, p.Unready = NotReady("DependenciesNotReady", "One or more dependencies are not ready", age), names
	return p
}

// Kustomization is a Flux Kustomization whose source is the GitRepository "fleet".
type Kustomization struct {
	Namespace, Name    string
	Ready              Readiness
	Suspended, Stalled bool
	DependsOn          []metav1.ObjectMeta
	// Applied and Attempted are revisions.
	Applied, Attempted string
	// History has the newest first.
	History []Attempts
	// SubstituteFrom names a Secret.
	SubstituteFrom string
}

// Attempts is an entry of a Kustomization's history.
type Attempts struct {
	Revision, Outcome string
	First, Last       time.Duration
}

// AddKustomization adds a Kustomization that is Ready.
func (w *World) AddKustomization(name string) *Kustomization {
	k := &Kustomization{Namespace: w.Namespace, Name: name, Ready: reconciled(young), Applied: "main@sha1:aaaa", Attempted: "main@sha1:aaaa"}
	w.extend(ManagementServer, func(o *objects) { o.addKustomization(k) })
	return k
}

// Fail is a new revision whose last attempt failed at that age.
func (k *Kustomization) Fail(reason, message string, age time.Duration) *Kustomization {
	k.Ready, k.Attempted = NotReady(reason, message, age), "main@sha1:bbbb"
	return k
}

// Run is an attempt that began at that age.
func (k *Kustomization) Run(age time.Duration) *Kustomization {
	k.Ready = Readiness{metav1.ConditionUnknown, "Progressing", "Reconciliation in progress", age}
	return k
}

// Await makes the Kustomization wait for another.
func (k *Kustomization) Await(other *Kustomization, age time.Duration) *Kustomization {
	k.DependsOn = append(k.DependsOn, metav1.ObjectMeta{Namespace: other.Namespace, Name: other.Name})
	k.Ready = NotReady("DependencyNotReady", "dependency '"+other.Namespace+"/"+other.Name+"' is not ready", age)
	return k
}

func (o *objects) addKustomization(k *Kustomization) {
	type reference struct {
		Kind      string `json:"kind,omitempty"`
		Namespace string `json:"namespace,omitempty"`
		Name      string `json:"name"`
	}
	type spec struct {
		Interval  string                 `json:"interval"`
		Timeout   string                 `json:"timeout"`
		Suspend   bool                   `json:"suspend,omitempty"`
		SourceRef reference              `json:"sourceRef"`
		DependsOn []reference            `json:"dependsOn,omitempty"`
		PostBuild map[string][]reference `json:"postBuild,omitempty"`
	}
	type attempts struct {
		First    metav1.Time       `json:"firstReconciled"`
		Last     metav1.Time       `json:"lastReconciled"`
		Outcome  string            `json:"lastReconciledStatus"`
		Metadata map[string]string `json:"metadata"`
	}
	type status struct {
		ObservedGeneration int64              `json:"observedGeneration"`
		Applied            string             `json:"lastAppliedRevision,omitempty"`
		Attempted          string             `json:"lastAttemptedRevision,omitempty"`
		Conditions         []metav1.Condition `json:"conditions,omitempty"`
		History            []attempts         `json:"history,omitempty"`
	}
	object := &custom[spec, status]{
		ObjectMeta: o.metaIn(k.Namespace, k.Name, settled, nil),
		Spec:       spec{Interval: "5m", Timeout: "15m", Suspend: k.Suspended, SourceRef: reference{Kind: kindGitRepository.name, Name: "fleet"}},
		Status:     status{ObservedGeneration: 1, Applied: k.Applied, Attempted: k.Attempted, Conditions: o.readyConditions(k.Ready)},
	}
	for _, other := range k.DependsOn {
		object.Spec.DependsOn = append(object.Spec.DependsOn, reference{Namespace: other.Namespace, Name: other.Name})
	}
	if k.SubstituteFrom != "" {
		object.Spec.PostBuild = map[string][]reference{"substituteFrom": {{Kind: kindSecret.name, Name: k.SubstituteFrom}}}
	}
	for _, a := range k.History {
		object.Status.History = append(object.Status.History, attempts{o.ago(a.First), o.ago(a.Last), a.Outcome, map[string]string{"revision": a.Revision}})
	}
	if k.Stalled {
		object.Status.Conditions = append(object.Status.Conditions, o.condition("Stalled", metav1.ConditionTrue, k.Ready.Reason, k.Ready.Message, k.Ready.Age))
	}
	o.add(kindKustomization, object)
}

// AddGitRepository adds the Kustomizations' source.
func (w *World) AddGitRepository(ready Readiness, hasArtifact bool) {
	type status struct {
		Conditions []metav1.Condition `json:"conditions"`
		Artifact   *none              `json:"artifact,omitempty"`
	}
	object := &custom[none, status]{ObjectMeta: w.meta("fleet", settled, nil), Status: status{Conditions: w.readyConditions(ready)}}
	if hasArtifact {
		object.Status.Artifact = &none{}
	}
	w.Add(ManagementServer, kindGitRepository.apiVersion, kindGitRepository.name, object)
}
